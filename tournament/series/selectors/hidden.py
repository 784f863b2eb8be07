"""Finds a series' hidden players in one of its tournaments."""

from collections.abc import Collection, Iterator

from tournament.models import Player, Slot, Tournament
from tournament.rosters.names import players_of
from tournament.series.selectors.people import People


def depends_on_hiding(tournament: Tournament) -> bool:
    """Returns whether its public pages would name a hidden player if it had no series."""
    return (tournament.is_public or tournament.was_public) and has_hidden_player(tournament)


def has_hidden_player(tournament: Tournament, among: Collection[int] | None = None) -> bool:
    """Returns whether its series hides a player of any of its pairs, or of the pairs with those ids."""
    series = tournament.series
    if not (series and Player.objects.filter(series=series, is_hidden=True).exists()):
        return False
    people = People(series)
    hidden = {pk for pk in people.players.hidden if not people.players.rows[pk].is_erased}
    return any(
        people.player(entrant, each) in hidden
        for entrant, name, players, substitutes in teams_in(tournament)
        if among is None or entrant in among
        for each in (*(players or [name]), *substitutes)
    )


def teams_in(tournament: Tournament) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """Yields each pair's id, name, players and substitutes: as they are now, and as each match recorded them."""
    names = {}
    for pk, name, players, substitutes in tournament.entrants.values_list("pk", "name", "players", "substitutes"):
        names[pk] = name
        yield pk, name, list(players_of(name, players)), substitutes
    recorded = Slot.objects.filter(stage__tournament=tournament, lineup__isnull=False, entrant__in=names)
    for pk, lineup in recorded.values_list("entrant", "lineup"):
        yield pk, lineup["name"], lineup["players"], []
