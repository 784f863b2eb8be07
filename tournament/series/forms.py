"""The forms here take a series' settings, and a tournament's place in one."""

import re
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField
from tournament.models import Series, Tournament
from tournament.rosters.names import MAX_PAIR_NAME
from tournament.series.selectors.people import IdentityRow
from tournament.series.selectors.seasons import season_of
from tournament.series.services.series import MAX_PLACES, MAX_POINTS


def season_field(**more: Any) -> NameField:
    return NameField(label=_("Season"), max_length=30, help_text=_("Such as 2027, or 2026-27."), **more)


class SeriesForm(forms.Form):
    name = NameField(label=_("Name"), max_length=120)
    points = forms.CharField(
        label=_("Points for each final place"),
        required=False,
        help_text=_("From the first place down, with spaces between. Pairs that share a place each get its points."),
    )
    best_of = forms.IntegerField(
        label=_("Tournaments that count in a season"),
        min_value=1,
        max_value=1000,
        required=False,
        help_text=_("Only each one's best count. Leave it empty to count them all."),
    )

    def __init__(self, data: Any, series: Series) -> None:
        points = " ".join(map(str, series.points))
        super().__init__(data, initial={"name": series.name, "points": points, "best_of": series.best_of})

    def clean_points(self) -> list[int]:
        typed = self.cleaned_data["points"].strip(" ,;")
        # In "10 7,5 5" the comma is a decimal one.
        numbers = [each for each in re.split(r"[\s;]+|,\s+" if " " in typed else "[,;]", typed) if each]
        if len(numbers) > MAX_PLACES or not all(
            re.fullmatch("[0-9]{1,7}", each) and int(each) <= MAX_POINTS for each in numbers
        ):
            raise forms.ValidationError(_("Write whole numbers, such as “100 70 50”."))
        points = list(map(int, numbers))
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("A place cannot give more points than the one above it."))
        return points

    def fill(self, series: Series) -> Series:
        for name, value in self.cleaned_data.items():
            setattr(series, name, value)
        return series


class IdentityNameForm(forms.Form):
    name = NameField(
        label=_("Name that the series shows"),
        max_length=MAX_PAIR_NAME,
        required=False,
        help_text=_("Leave it empty for the commonest spelling. Each tournament keeps the name that was typed in it."),
    )

    def __init__(self, data: Any, known: IdentityRow) -> None:
        super().__init__(data, initial={"name": known.chosen_name})
        self.fields["name"].widget.attrs["placeholder"] = known.name


class MembershipForm(forms.Form):
    series = forms.ModelChoiceField(
        Series.objects.none(), label=_("Series"), required=False, empty_label=_("No series")
    )
    new_series = NameField(label=_("Or start a new one, called"), max_length=120, required=False)
    season = season_field(required=False)

    def __init__(self, data: Any, tournament: Tournament, user: User) -> None:
        season = season_of(tournament)
        super().__init__(data, initial={"series": tournament.series_id or "", "season": season})
        offered = Series.objects.filter(Q(owners=user) | Q(pk=tournament.series_id)).distinct().order_by("name")
        of_another_game = Tournament.objects.exclude(game=tournament.game).exclude(series=None).values("series")
        self.fields["series"].queryset = offered.exclude(pk__in=of_another_game)  # type: ignore[attr-defined]
