"""Records who played a match. Unlike a substitution, that changes neither the pair nor its other matches."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rules_engine.sides import Side
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.matches.selectors.matches import summary_of
from tournament.models import Entrant, Match, Slot
from tournament.rosters.names import search_key

PLAYERS_A_SIDE = 2


def record_lineups(match: Match, players: Mapping[Side, Sequence[str]], actor: str) -> None:
    """Stores the two players of each side given, or with none takes its record away. Call it inside `as_seated`."""
    with tournament_lock(match.tournament):
        slots = {Side(slot.side): slot for slot in Slot.objects.filter(match=match).select_related("entrant")}
        seated = {side: slot.entrant for side, slot in slots.items() if slot.entrant}
        if len(seated) < len(Side):
            raise Conflict("not_seated", _("That match does not have its two pairs yet."))
        for side, names in players.items():
            slot, entrant = slots[side], seated[side]
            lineup = _lineup(slot.lineup, entrant, names)
            if lineup != slot.lineup:
                slot.lineup = lineup
                slot.save(update_fields=["lineup"])
                details = {"match": str(summary_of(match)), "pair": entrant.name, "players": ", ".join(names) or "–"}
                audit(match.tournament, actor, "lineup_recorded", **details)
        _check_nobody_plays_both_sides(slots, seated)


def _lineup(before: dict[str, Any] | None, entrant: Entrant, names: Sequence[str]) -> dict[str, Any] | None:
    before = before or {"name": "", "players": []}
    if not names:
        return {"name": before["name"], "players": []} if before["name"] else None
    if len(names) != PLAYERS_A_SIDE or len({search_key(name) for name in names if name}) != PLAYERS_A_SIDE:
        raise Problem("bad_lineup", _("Name two different players for %(pair)s.") % {"pair": entrant.name})
    # One who has been substituted since was the pair's own when the match was played, and the reverse.
    stood_in = {search_key(name): place in before.get("stood_in", ()) for place, name in enumerate(before["players"])}
    own = set(map(search_key, entrant.known_players))
    spelt = {search_key(name): name for name in (*entrant.known_players, *entrant.substitutes)}
    keys = list(map(search_key, names))
    return {
        "name": before["name"],
        "players": [spelt.get(key, name) for key, name in zip(keys, names, strict=True)],
        "stood_in": [place for place, key in enumerate(keys) if stood_in.get(key, bool(own) and key not in own)],
    }


def _check_nobody_plays_both_sides(slots: Mapping[Side, Slot], seated: Mapping[Side, Entrant]) -> None:
    """Refuses a name that is given for both sides, unless each pair lists a player of that name."""
    a, b = ({search_key(name): name for name in (slots[side].lineup or {}).get("players", ())} for side in Side)
    listed = [set(map(search_key, (*each.known_players, *each.substitutes))) for each in seated.values()]
    for key in a.keys() & b.keys():
        if not all(key in keys for keys in listed):
            message = _("%(name)s is named for both pairs. If they are two people, add a surname.")
            raise Problem("bad_lineup", message % {"name": a[key]})
