"""The public's form, and the organizer's for opening it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.entrants.forms import PairForm
from tournament.models import Tournament
from tournament.rosters.private import is_phone
from tournament.rosters.roster import MAX_PAIRS


class SignupSettingsForm(forms.ModelForm[Tournament]):
    signup_cap = forms.IntegerField(
        label=_("Places"),
        min_value=2,
        max_value=MAX_PAIRS,
        required=False,
        help_text=_("Pairs past this number go on a waiting list. Leave it empty for no limit."),
    )

    class Meta:
        model = Tournament
        fields = ["signup_is_open", "signup_cap"]
        labels = {"signup_is_open": _("Pairs can sign up on the public page")}


class SignupForm(PairForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["phone"].widget.input_type = "tel"

    def clean_phone(self) -> str:
        phone: str = self.cleaned_data["phone"]
        if phone and not is_phone(phone):
            raise forms.ValidationError(_("That is not a phone number. Write all its figures, or leave it empty."))
        return phone
