"""Asks who played a match: for both its sides at the desk, or for one where a pair says so itself."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules_engine.sides import Side
from tournament.core.forms.fields import NameField, suggest, validate_public_name
from tournament.core.words.pairs import told_apart
from tournament.entrants.services.lineups import record_lineups
from tournament.models import Entrant, Match, Slot
from tournament.rosters.roster import MAX_NAME

LABELS = (_("First player"), _("Second player"))


class LineupForm(forms.Form):
    """Opens with the players on record, or else each pair's own. Its boxes are `player_A1` to `player_B2`."""

    template_name = "tournament/entrants/lineup_fields.html"

    def __init__(self, data: Any, match: Match, sides: Collection[Side] = tuple(Side)) -> None:
        super().__init__(data)
        self.match = match
        self.entrants: dict[Side, Entrant] = {}
        for slot in Slot.objects.filter(match=match, side__in=sides).select_related("entrant").order_by("side"):
            if slot.entrant:
                self._add_side(Side(slot.side), slot.entrant, slot.lineup)

    @property
    def by_pair(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (told_apart(entrant, self.match.tournament), [self[name] for name in _boxes(side)])
            for side, entrant in self.entrants.items()
        ]

    def save(self, actor: str) -> None:
        """Records who played. A side whose boxes were not sent stays as it was. Emptied, it has nobody on record."""
        sent = (side for side in self.entrants if any(name in self.data for name in _boxes(side)))
        players = {side: [each for name in _boxes(side) if (each := self.cleaned_data[name])] for side in sent}
        record_lineups(self.match, players, actor)

    def _add_side(self, side: Side, entrant: Entrant, lineup: dict[str, Any] | None) -> None:
        self.entrants[side] = entrant
        players = [*(lineup["players"] if lineup else entrant.known_players), "", ""]
        for name, label, player in zip(_boxes(side), LABELS, players, strict=False):
            self.fields[name] = NameField(
                label=label, max_length=MAX_NAME, required=False, initial=player, validators=[validate_public_name]
            )
            suggest(self.fields[name], [*entrant.known_players, *entrant.substitutes])


def boxes_filled_with(*sides: Sequence[str] | None) -> dict[str, str]:
    """Returns what the form would send for A's players and B's. None leaves a side out."""
    given = ((side, names) for side, names in zip(Side, sides, strict=True) if names is not None)
    return {box: name for side, names in given for box, name in zip_longest(_boxes(side), names, fillvalue="")}


def _boxes(side: Side) -> tuple[str, str]:
    return f"player_{side.value}1", f"player_{side.value}2"
