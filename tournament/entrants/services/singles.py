"""Enters single players, and makes pairs of them.

Each is an `Entrant` with a status of its own, so that it is wiped, erased and exported as a pair is.
"""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournament.accounts.services.quotas import check_room_in
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen, fingerprint
from tournament.entrants.selectors.numbers import MAX_NUMBER
from tournament.entrants.services.entrants import CONTACT_DETAILS, add_pairs, remove
from tournament.models import Entrant, Tournament
from tournament.rosters.names import search_key
from tournament.rosters.partners import partnered, partners_by_lot
from tournament.rosters.roster import MAX_NAME, MAX_PAIRS, Pair

_KEPT = ("name", "club", "group", *CONTACT_DETAILS)


def singles_of(tournament: Tournament) -> QuerySet[Entrant]:
    """Returns those who wait, in the order in which they came."""
    return tournament.entrants.filter(status=Entrant.Status.SINGLE).order_by("number")


def stamp_of(singles: Sequence[Entrant]) -> str:
    return fingerprint([(each.pk, each.name) for each in singles])


def add_singles(
    tournament: Tournament, players: Sequence[Pair], actor: str, *, allow_namesakes: bool = True
) -> list[Entrant]:
    """Puts players in the pool. Their numbers are above any pair's, so that the pairs still count from 1."""
    with tournament_lock(tournament):
        if tournament.is_historical:
            raise Conflict("historical", _("This past edition has only its final places, and nothing to draw."))
        if tournament.entrants.count() + len(players) > MAX_PAIRS:
            raise Problem("too_many_pairs", _("A tournament holds at most %(limit)s pairs.") % {"limit": MAX_PAIRS})
        check_room_in(tournament, pairs=len(players))
        if not allow_namesakes:
            _refuse_namesakes(tournament, players)
        last = singles_of(tournament).aggregate(last=Max("number"))["last"] or 2 * MAX_NUMBER
        singles = Entrant.objects.bulk_create(
            Entrant(
                **{"tournament": tournament, "number": number, "seed": 0, "status": Entrant.Status.SINGLE},
                **{name: getattr(player, name) for name in _KEPT},
            )
            for number, player in enumerate(players, last + 1)
        )
        audit(tournament, actor, "singles_added", count=len(players))
    return singles


def pair_by_hand(tournament: Tournament, ids: Collection[int], actor: str) -> Entrant:
    with tournament_lock(tournament):
        if len(set(ids)) != 2:
            raise Problem("not_two", _("Tick two players to make a pair."))
        chosen = list(singles_of(tournament).filter(pk__in=ids))
        check_seen(2, len(chosen), _("One of those players no longer waits for a partner, so nothing was done."))
        return _enter(tournament, [(chosen[0], chosen[1])], actor)[0]


def pair_by_lot(tournament: Tournament, actor: str, seen: str | None = None) -> list[Entrant]:
    """Pairs everybody in the pool. Of an odd number, the last to come stays there."""
    with tournament_lock(tournament):
        singles = list(singles_of(tournament))
        check_seen(seen, stamp_of(singles), _("The list of players has changed, so nothing was drawn. Look again."))
        if len(singles) < 2:
            raise Conflict("too_few_singles", _("At least two players must be waiting."))
        even = singles[: len(singles) // 2 * 2]
        return _enter(tournament, partners_by_lot([(each.group, each) for each in even], secrets.randbits(32)), actor)


def unpair(entrant: Entrant, actor: str) -> None:
    """Sends both players of a pair that has not been drawn back to the pool, each with what they have paid."""
    with tournament_lock(entrant.tournament):
        entrant.refresh_from_db()
        if len(entrant.players) != 2:
            raise Conflict("not_two", _("That pair does not list two players."))
        details: dict[str, Any] = {name: _each_ones(getattr(entrant, name)) for name in CONTACT_DETAILS}
        players = [
            Pair(name, club=entrant.club, group=entrant.group, **{key: two[place] for key, two in details.items()})
            for place, name in enumerate(entrant.players)
        ]
        paid = entrant.players_paid
        remove(entrant, actor)
        for single, has_paid in zip(add_singles(entrant.tournament, players, actor), paid, strict=True):
            single.paid, single.checked_in = has_paid, entrant.checked_in
            single.save(update_fields=["paid", "checked_in"])


def _enter(tournament: Tournament, couples: Sequence[tuple[Entrant, Entrant]], actor: str) -> list[Entrant]:
    pairs = [partnered(*(Pair(**{name: getattr(each, name) for name in _KEPT}) for each in two)) for two in couples]
    singles_of(tournament).filter(pk__in=[each.pk for two in couples for each in two]).delete()
    entrants = add_pairs(tournament, pairs, actor)
    for entrant, two in zip(entrants, couples, strict=True):
        entrant.players_paid = [each.paid for each in two]
        entrant.checked_in = all(each.checked_in for each in two)
    Entrant.objects.bulk_update(entrants, ["paid", "paid_alone", "checked_in"], batch_size=500)
    return entrants


def _each_ones(detail: str) -> list[str]:
    """Parts two players' phones, say. Nothing says whose a lone one is, so both keep it."""
    parts = detail.split(" / ")
    return parts if len(parts) == 2 else [detail, detail]


def _refuse_namesakes(tournament: Tournament, players: Sequence[Pair]) -> None:
    taken = {search_key(name) for each in tournament.entrants.all() for name in (*each.known_players, each.name)}
    for player in (each for each in players if search_key(each.name) in taken):
        message = _("“%(name)s” is signed up already. If you are somebody else, add a surname.")
        raise Conflict("name_taken", message % {"name": player.name[:MAX_NAME]})
