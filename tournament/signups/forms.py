"""The forms here sign a pair up, and open or close sign-up."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.settings import SettingsForm
from tournament.entrants.forms.pairs import PairForm
from tournament.models import Tournament
from tournament.models.settings import settings_of
from tournament.rosters.private import is_phone


class SignupSettingsForm(SettingsForm[Tournament]):
    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = list(settings_of(Tournament, "signup"))


class SignupForm(PairForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["phone"].widget.input_type = "tel"
        self.fields["email"].widget.attrs["inputmode"] = "email"

    def clean_phone(self) -> str:
        phone: str = self.cleaned_data["phone"]
        if phone and not is_phone(phone):
            raise forms.ValidationError(_("That is not a phone number. Write all its figures, or leave it empty."))
        return phone
