"""Pairs: one at a time, or as a list."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField
from tournament.models import Entrant
from tournament.rosters.names import MAX_PAIR_NAME, clean, named_after
from tournament.rosters.private import Sieve, sift
from tournament.rosters.roster import MAX_NAME, MAX_PAIRS, Notice, Pair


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
    document = NameField(
        label=_("Identity document"), max_length=MAX_NAME, required=False, help_text=_("Only the organizers see it.")
    )

    pair: Pair  # once it is valid
    notices: list[Notice]  # of what was moved from its names to its private details

    def clean(self) -> None:
        if self.errors:
            return
        sieve = Sieve()
        pair = sieve.pair(self._as_typed())
        self.pair = replace(pair, name=pair.name or named_after(pair.players))
        self.notices = sieve.notices(self.pair)
        if not self.pair.name:
            raise forms.ValidationError(_("Give the pair's name, or its players' names."))
        if max(len(pair.phone), len(pair.document)) > MAX_NAME:
            raise forms.ValidationError(_("Names are public. Write phones and identity documents in their own boxes."))

    def _as_typed(self) -> Pair:
        data = self.cleaned_data
        substitutes = tuple(map(clean, data.get("substitutes", "").split(";")))
        players = data["player_1"], data["player_2"]
        return Pair(data["name"], players, data["club"], substitutes, phone=data["phone"], document=data["document"])


class EntrantForm(PairForm):
    substitutes = NameField(
        label=_("Substitutes"), max_length=400, required=False, help_text=_("With “;” between two names.")
    )
    seed = forms.IntegerField(label=_("Place in the seeding order"), min_value=1, max_value=MAX_PAIRS, required=False)

    field_order = ["name", "player_1", "player_2", "substitutes", "club", "seed"]

    def __init__(self, data: Any, entrant: Entrant) -> None:
        first, second = [*entrant.players, "", ""][:2]
        initial = {name: getattr(entrant, name) for name in ("name", "club", "phone", "document", "seed")}
        initial |= {"player_1": first, "player_2": second, "substitutes": "; ".join(entrant.substitutes)}
        super().__init__(data, initial=initial)

    def fill(self, entrant: Entrant) -> Entrant:
        pair = self.pair
        entrant.name, entrant.club, entrant.phone, entrant.document = pair.name, pair.club, pair.phone, pair.document
        entrant.players = [*pair.players, *entrant.players[2:]]
        entrant.substitutes = list(pair.substitutes)
        return entrant


class SubstitutionForm(forms.Form):
    leaving = forms.ChoiceField(label=_("Who leaves"))
    joining = NameField(label=_("Who comes in"), max_length=MAX_NAME)

    def __init__(self, data: Any, entrant: Entrant) -> None:
        super().__init__(data, initial={"joining": next(iter(entrant.substitutes), "")})
        self.fields["leaving"].choices = [(player, player) for player in entrant.known_players]  # type: ignore[attr-defined]

    def clean_joining(self) -> str:
        joining: str = self.cleaned_data["joining"]
        if sift(joining).public != joining:
            raise forms.ValidationError(_("Names are public. Leave the phone or identity document out of this one."))
        return joining
