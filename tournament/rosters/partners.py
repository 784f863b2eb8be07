"""Makes pairs by lot from a list of single players."""

import csv
import io
from collections.abc import Sequence

from tournament.formats.seeding import shuffled
from tournament.rosters.roster import Pair

HEADER = ("Jugador 1", "Jugador 2", "Club", "Teléfono", "Documento")


def draw_partners(singles: Sequence[Pair], random_seed: int) -> tuple[str, Pair | None]:
    """The pairs as a table that `read_text` reads, and whoever is left over."""
    drawn = [singles[place] for place in shuffled(range(len(singles)), random_seed)]
    text = io.StringIO()
    table = csv.writer(text, delimiter=";", lineterminator="\n")
    table.writerow(HEADER)
    for one, other in zip(drawn[::2], drawn[1::2], strict=False):
        phones, documents = (
            " / ".join(filter(None, both)) for both in ((one.phone, other.phone), (one.document, other.document))
        )
        table.writerow([one.name, other.name, one.club if one.club == other.club else "", phones, documents])
    return text.getvalue(), drawn[-1] if len(drawn) % 2 else None
