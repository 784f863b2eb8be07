"""The forms here sign a pair up, and open or close sign-up."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.settings import SettingsForm
from tournament.entrants.forms.pairs import PairForm
from tournament.models import Tournament
from tournament.models.settings import settings_of
from tournament.rosters.names import is_a_nickname, players_of, search_key
from tournament.rosters.private import is_phone
from tournament.rosters.roster import MAX_NAME


class SignupSettingsForm(SettingsForm[Tournament]):
    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = list(settings_of(Tournament, "signup"))


class SignupForm(PairForm):
    needs_a_partner = forms.BooleanField(
        label=gettext_lazy("I need a partner"),
        required=False,
        help_text=gettext_lazy("The organizer will find you one."),
    )
    field_order = ["player_1", "player_2", "needs_a_partner", "name"]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["phone"].widget.input_type = "tel"
        self.fields["email"].widget.attrs["inputmode"] = "email"

    def clean(self) -> None:
        """Takes two players, or one who needs a partner. A pair's name will do if it is plainly not one person's."""
        super().clean()
        if self.errors:
            return
        people = dict.fromkeys(map(search_key, players_of(self.pair.name, self.pair.players)))
        if self.cleaned_data["needs_a_partner"]:
            if len(people) > 1 or len(self.pair.name) > MAX_NAME:
                raise forms.ValidationError(_("Give one player's name, or untick “I need a partner”."))
            self.pair = replace(self.pair, name=next(iter(self.pair.players), self.pair.name), players=())
        elif len(people) < 2 and (people or not is_a_nickname(self.pair.name)):
            raise forms.ValidationError(_("Give both players' names, or tick “I need a partner”."))

    def clean_phone(self) -> str:
        phone: str = self.cleaned_data["phone"]
        if phone and not is_phone(phone):
            raise forms.ValidationError(_("That is not a phone number. Write all its figures, or leave it empty."))
        return phone
