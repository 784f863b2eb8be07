"""Makes pairs by lot from a list of single players."""

import csv
import io
from collections.abc import Sequence

from tournament.formats.seeding import shuffled
from tournament.rosters.groups import by_group
from tournament.rosters.names import search_key
from tournament.rosters.roster import Pair

HEADER = ("Jugador 1", "Jugador 2", "Club", "Teléfono", "Documento")


def draw_partners(singles: Sequence[Pair], random_seed: int) -> tuple[str, Pair | None]:
    """Draws partners, within a group where it can.

    It returns the pairs as a table that `read_text` reads, and whoever is left over.
    """
    drawn = [singles[place] for place in shuffled(range(len(singles)), random_seed)]
    groups = by_group((each.group, each) for each in drawn).values()
    odd_ones = [*(members.pop() for members in groups if len(members) % 2), *(each for each in drawn if not each.group)]
    drawn = [*(each for members in groups for each in members), *odd_ones]
    text = io.StringIO()
    table = csv.writer(text, delimiter=";", lineterminator="\n")
    has_emails = any(each.email for each in drawn)
    table.writerow([*HEADER, *["Correo"] * has_emails, *["Grupo"] * bool(groups)])
    for one, other in zip(drawn[::2], drawn[1::2], strict=False):
        details = (one.phone, other.phone), (one.document, other.document), (one.email, other.email)
        phones, documents, emails = (" / ".join(filter(None, both)) for both in details)
        row = [one.name, other.name, one.club if one.club == other.club else "", phones, documents]
        row += [emails] * has_emails
        group = one.group if search_key(one.group) == search_key(other.group) else ""
        table.writerow([*row, group] if groups else row)
    return text.getvalue(), drawn[-1] if len(drawn) % 2 else None
