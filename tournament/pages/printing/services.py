"""Stores the links that printed QR codes hold, and the address that they were printed for."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournament.core.services.lock import tournament_lock
from tournament.hall.services.judge_links import create_link
from tournament.models import JudgeLink, Tournament


def note_printed(tournament: Tournament, page: str, origin: str) -> None:
    """Records the address in a page's codes, if it has any, so that the desk can warn when the laptop's changes."""
    origin = origin[: Tournament._meta.get_field("printed_origin").max_length]
    if tournament.printed_origins.get(page, "") != origin:
        with tournament_lock(tournament, even_archived=True):
            tournament.refresh_from_db(fields=["printed_origins"])
            tournament.printed_origins[page] = origin
            tournament.printed_origin = origin or tournament.printed_origin
            tournament.save(update_fields=["printed_origin", "printed_origins"])


def table_links(tournament: Tournament, numbers: Sequence[int], actor: str) -> dict[int, JudgeLink]:
    """Returns each table's own link for its players. It is made once, so that cards printed before still work."""
    if set(numbers) - _links_by_table(tournament).keys():
        with tournament_lock(tournament):
            for number in sorted(set(numbers) - _links_by_table(tournament).keys()):
                link = create_link(tournament, _("Players of table %(number)s") % {"number": number}, [number], actor)
                link.for_players = True
                link.save(update_fields=["for_players"])
    return _links_by_table(tournament)


def _links_by_table(tournament: Tournament) -> dict[int, JudgeLink]:
    links = tournament.judge_links.filter(for_players=True, is_revoked=False)
    return {link.tables[0]: link for link in links if len(link.tables) == 1}
