"""The forms here start a series from its history, and change a past edition's places."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules_engine.games import GAMES
from tournament.core.forms.fields import NameField
from tournament.history.selectors import FinalTable
from tournament.models import Entrant, Series
from tournament.rosters.history import MAX_IN_A_RECORD, MAX_PLACES


def _games() -> list[tuple[str, str]]:
    return [(name, game.title) for name, game in GAMES.items()]


class NewSeriesForm(forms.Form):
    name = NameField(label=_("Name of the championship"), max_length=120, help_text=_("Leave the year out."))
    game = forms.ChoiceField(
        label=_("Card game"),
        choices=_games,
        widget=forms.RadioSelect,
    )


class HistoryForm(forms.Form):
    """Takes what a sheet of past editions may not say."""

    season = forms.RegexField(
        r"^(18|19|20)[0-9]{2}([-/][0-9]{2,4})?$",
        label=_("Year, if the sheet does not say it"),
        required=False,
        strip=True,
        error_messages={"invalid": _("Write it whole, as 1995 or 1995-96.")},
    )
    nicknames = forms.BooleanField(label=_("These are pairs' nicknames, and not their players' names"), required=False)
    game = forms.ChoiceField(label=_("Card game"), choices=_games, widget=forms.RadioSelect)

    def __init__(self, data: Any, series: Series) -> None:
        super().__init__(data)
        if series.present_game():
            del self.fields["game"]


class PlacesForm(forms.Form):
    """Has a box for each pair's place, and for each column that the edition's table has."""

    def __init__(self, data: Any, table: FinalTable) -> None:
        super().__init__(data)
        self.table = table
        for entrant in table.entrants:
            self._add(entrant, "place", _("Final place"), entrant.final_place, 1, MAX_PLACES)
            for column, title in zip(table.columns, table.titles, strict=True):
                least = -MAX_IN_A_RECORD if column == "league_points" else 0
                self._add(entrant, column, title, entrant.final_record.get(column), least)

    def _add(
        self, entrant: Entrant, column: str, title: object, value: int | None, least: int, most: int = MAX_IN_A_RECORD
    ) -> None:
        label = f"{title}: {entrant.name}"
        field = forms.IntegerField(label=label, initial=value, required=False, min_value=least, max_value=most)
        field.widget.attrs["aria-label"] = label
        self.fields[f"{column}-{entrant.number}"] = field

    @property
    def rows(self) -> list[tuple[Entrant, list[forms.BoundField]]]:
        columns = ["place", *self.table.columns]
        return [(each, [self[f"{column}-{each.number}"] for column in columns]) for each in self.table.entrants]

    @property
    def places(self) -> dict[int, tuple[int | None, dict[str, int]]]:
        """Returns the place and the record of each pair that the sender's page had."""
        return {
            number: (
                self.cleaned_data[f"place-{number}"],
                {name: n for name in self.table.columns if (n := self.cleaned_data[f"{name}-{number}"]) is not None},
            )
            for number in (each.number for each in self.table.entrants)
            if f"place-{number}" in self.data
        }
