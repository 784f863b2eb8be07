"""Defines the forms that enter pairs, one at a time or as a list."""

from dataclasses import replace
from datetime import time
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, suggest, validate_public_name
from tournament.entrants.selectors.numbers import MAX_NUMBER, has_fixed_number
from tournament.entrants.services.entrants import CONTACT_DETAILS, DETAILS, LEAGUE_DETAILS
from tournament.models import Entrant, Tournament
from tournament.rosters.groups import by_group
from tournament.rosters.names import MAX_PAIR_NAME, clean, named_after
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_EMAIL, MAX_GROUP_NAME, MAX_NAME, MAX_PAIRS, MAX_VENUE, Pair, RosterNotice


class PairForm(forms.Form):
    name = NameField(
        label=_("Pair's name"),
        max_length=MAX_PAIR_NAME,
        required=False,
        help_text=_("Leave it empty to use the players' names."),
    )
    player_1 = NameField(label=_("First player"), max_length=MAX_NAME, required=False)
    player_2 = NameField(label=_("Second player"), max_length=MAX_NAME, required=False)
    club = NameField(label=_("Club"), max_length=MAX_NAME, required=False)
    phone = NameField(label=_("Phone"), max_length=MAX_NAME, required=False, help_text=_("Only the organizers see it."))
    email = NameField(
        label=_("E-mail"), max_length=MAX_EMAIL, required=False, help_text=_("Only the organizers see it.")
    )
    document = NameField(
        label=_("Identity document"), max_length=MAX_NAME, required=False, help_text=_("Only the organizers see it.")
    )

    pair: Pair  # once it is valid
    notices: list[RosterNotice]  # of what was moved from its names to its private details

    def clean(self) -> None:
        if self.errors:
            return
        sieve = Sieve()
        pair = sieve.pair(self._as_typed())
        self.pair = replace(pair, name=pair.name or named_after(pair.players))
        self.notices = sieve.notices(self.pair)
        if not self.pair.name:
            raise forms.ValidationError(_("Give the pair's name, or its players' names."))
        if not pair.has_room_for_its_details:
            raise forms.ValidationError(_("Names are public. Write phones and identity documents in their own boxes."))

    def _as_typed(self) -> Pair:
        data = self.cleaned_data
        substitutes = tuple(map(clean, data.get("substitutes", "").split(";")))
        players = data["player_1"], data["player_2"]
        return Pair(data["name"], players, data["club"], substitutes, **{name: data[name] for name in CONTACT_DETAILS})


class OrganizersPairForm(PairForm):
    """Adds a league's details to a pair's form. They are folded away until some pair has them."""

    template_name = "tournament/entrants/pair_fields.html"

    group = NameField(label=_("Group"), max_length=MAX_GROUP_NAME, required=False, help_text=_("Or its division."))
    venue = NameField(label=_("Home venue"), max_length=MAX_VENUE, required=False, help_text=_("The public sees it."))
    home_day = forms.TypedChoiceField(
        label=_("Home day"), choices=[("", "—"), *WEEKDAYS.items()], coerce=int, empty_value=None, required=False
    )
    home_hour = forms.TimeField(label=_("Home hour"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, data: Any, tournament: Tournament, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        rows = list(tournament.entrants.values_list(*LEAGUE_DETAILS))
        self.is_a_league = any(value not in ("", None) for row in rows for value in row)
        for place, name in enumerate(("group", "venue")):
            suggest(self.fields[name], by_group((row[place], row) for row in rows))
        self.known_players = reverse("known_players", args=[tournament.slug]) if tournament.series_id else ""
        for name, names in (
            (("player_1", "players"), ("player_2", "players"), ("club", "clubs")) if self.known_players else ()
        ):
            self.fields[name].widget.attrs |= {"list": f"known-{names}", "autocomplete": "off"}

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in LEAGUE_DETAILS]

    @property
    def league_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in LEAGUE_DETAILS]

    @property
    def shows_league_fields(self) -> bool:
        return self.is_a_league or any(field.value() not in ("", None) for field in self.league_fields)

    def clean_home_hour(self) -> str:
        hour = self.cleaned_data["home_hour"]
        return "" if hour is None else f"{hour:%H:%M}"

    def _as_typed(self) -> Pair:
        return replace(super()._as_typed(), **{name: self.cleaned_data[name] for name in LEAGUE_DETAILS})


class EntrantForm(OrganizersPairForm):
    substitutes = NameField(
        label=_("Substitutes"), max_length=400, required=False, help_text=_("With “;” between two names.")
    )
    seed = forms.IntegerField(label=_("Place among the favourites"), min_value=1, max_value=MAX_PAIRS, required=False)
    number = forms.IntegerField(
        label=_("Number"),
        min_value=1,
        max_value=MAX_NUMBER,
        required=False,
        help_text=_("It can change until the pair is in a published draw."),
    )

    field_order = ["name", "player_1", "player_2", "substitutes", "club", "number", "seed"]

    def __init__(self, data: Any, entrant: Entrant) -> None:
        first, second = [*entrant.players, "", ""][:2]
        initial = {name: getattr(entrant, name) for name in ("name", "club", *CONTACT_DETAILS, "number", "seed")}
        initial |= {name: getattr(entrant, name) for name in ("group", "venue", "home_day")}
        initial["home_hour"] = time.fromisoformat(entrant.home_hour) if entrant.home_hour else None
        initial |= {"player_1": first, "player_2": second, "substitutes": "; ".join(entrant.substitutes)}
        super().__init__(data, entrant.tournament, initial)
        self.fields["number"].disabled = has_fixed_number(entrant)

    @property
    def details_sent(self) -> list[str]:
        """Returns the names of the details to store.

        A script that knows nothing of e-mails or a league's details leaves them as they are.
        """
        details = (name for name in DETAILS if name != "email" or name in self.data or self.pair.email)
        return [*details, *(name for name in LEAGUE_DETAILS if name in self.data)]

    def fill(self, entrant: Entrant) -> Entrant:
        pair = self.pair
        entrant.players = [*pair.players, *entrant.players[2:]]
        entrant.substitutes = list(pair.substitutes)
        for name in ("name", "club", *CONTACT_DETAILS, *LEAGUE_DETAILS):
            setattr(entrant, name, getattr(pair, name))
        return entrant


class SubstitutionForm(forms.Form):
    leaving = forms.ChoiceField(label=_("Who leaves"))
    joining = NameField(label=_("Who comes in"), max_length=MAX_NAME, validators=[validate_public_name])

    def __init__(self, data: Any, entrant: Entrant) -> None:
        super().__init__(data, initial={"joining": next(iter(entrant.substitutes), "")})
        self.fields["leaving"].choices = [(player, player) for player in entrant.known_players]  # type: ignore[attr-defined]
