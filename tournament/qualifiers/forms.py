"""The forms here ask which places to bring in, and what an organizer adds on the preview."""

import re
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.accounts.selectors import tournaments_of
from tournament.core.forms.fields import NameField, suggest
from tournament.models import Tournament
from tournament.qualifiers.selectors.asks import MAX_SOURCES, PlacesRequest
from tournament.qualifiers.selectors.holdings import group_names
from tournament.qualifiers.selectors.places import Place
from tournament.qualifiers.selectors.sources import source_called
from tournament.qualifiers.selectors.tables import table_called
from tournament.rosters.roster import MAX_GROUP_NAME, MAX_PAIRS
from tournament.stages.selectors.given_groups import named_groups

_RANGE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")
_ADDRESS = re.compile(r"(?:.*/[to]/)?([-a-zA-Z0-9_]{1,60})(?:/.*)?")
_ORDER = re.compile(r"order:(.+):([0-9]{1,9})")


class QualifierPlacesForm(forms.Form):
    sources = forms.MultipleChoiceField(
        label=_("From these tournaments"), required=False, widget=forms.CheckboxSelectMultiple({"class": "ticks"})
    )
    places = NameField(label=_("Which places, from each"), help_text=_("As 1, or 1-4, or 1, 3."), max_length=200)
    end = forms.ChoiceField(
        label=_("Counted from"), choices=[("top", _("The top")), ("foot", _("The foot: 1 is the last"))], required=False
    )
    group = NameField(
        label=_("In their group"),
        help_text=_("Leave it empty for the final ranking."),
        max_length=MAX_GROUP_NAME,
        required=False,
    )
    into = NameField(
        label=_("Into this tournament's group"),
        help_text=_("For promotion and relegation. It may be a new one."),
        max_length=MAX_GROUP_NAME,
        required=False,
    )
    others = forms.CharField(
        label=_("From other organizers' public tournaments"),
        help_text=_("Their addresses, one a line."),
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )

    def __init__(self, data: Any, tournament: Tournament, user: User) -> None:
        super().__init__(data)
        self.tournament, self.user = tournament, user
        own = list(tournaments_of(user).filter(game=tournament.game).exclude(pk=tournament.pk).order_by("-created_at"))
        names = [each.name for each in own]
        ticks = self.fields["sources"]
        assert isinstance(ticks, forms.MultipleChoiceField)
        ticks.choices = [
            (each.slug, f"{each} ({each.slug})" if names.count(each.name) > 1 else each.name) for each in own
        ]
        suggest(self.fields["group"], dict.fromkeys(group_names(own).values()))
        suggest(self.fields["into"], named_groups(tournament))

    def clean_places(self) -> list[int]:
        places: list[int] = []
        for part in re.split("[ ,;]+", re.sub(" ?[-–] ?", "-", self.cleaned_data["places"]).strip(" ,;")):
            found = _RANGE.fullmatch(part)
            first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not 0 < first <= last <= MAX_PAIRS:
                raise forms.ValidationError(_("Write the places in figures, as 1, or 1-4, or 1, 3."))
            places += range(first, last + 1)
        return sorted(set(places))

    def clean_others(self) -> list[str]:
        found = {text: _ADDRESS.fullmatch(text) for text in self.cleaned_data["others"].replace(",", " ").split()}
        return [address[1] if address else text[:60] for text, address in found.items()]

    def clean(self) -> None:
        data = self.cleaned_data
        data["slugs"] = list(dict.fromkeys([*data.get("sources", ()), *data.get("others", ())]))
        if not 0 < len(data["slugs"]) <= MAX_SOURCES and "sources" not in self.errors:
            self.add_error("sources", _("Choose from 1 to %(limit)s tournaments.") % {"limit": MAX_SOURCES})

    def asks(self) -> list[PlacesRequest]:
        """Sources that were made first come first, whatever order they are offered in."""
        data, asks = self.cleaned_data, []
        sources = [source_called(self.tournament, slug, self.user) for slug in data["slugs"]]
        for source in sorted(sources, key=lambda each: each.created_at):
            table, sign = table_called(source, data["group"]), -1 if data["end"] == "foot" else 1
            asks.append(PlacesRequest(source, [Place(table, sign * place, data["into"]) for place in data["places"]]))
        return asks


def amend(ask: PlacesRequest, data: QueryDict) -> PlacesRequest:
    """Adds what the preview's own fields say of that source's pairs."""
    slug = ask.source.slug
    for name in ("declined", "accepted", "apart"):
        getattr(ask, name).update(_numbers(data.getlist(f"{name}:{slug}")))
    for name in data:
        if (found := _ORDER.fullmatch(name)) and found[1] == slug:
            ask.order.update({int(found[2]): order for order in _numbers(data.getlist(name))})
    return ask


def _numbers(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if re.fullmatch("[0-9]{1,9}", text)]
