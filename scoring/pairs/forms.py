"""The forms here take what a pair says of its match, and whether pairs have a say."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import LocalDateTimeField, NameField
from tournament.core.forms.settings import SettingsForm
from tournament.models import Tournament
from tournament.models.settings import settings_of


class PairLinksForm(SettingsForm[Tournament]):
    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = ("players_keep_score", *settings_of(Tournament, "pair_links"))


class DisputeForm(forms.Form):
    reason = NameField(label=_("What is wrong? Give the result as you have it"), max_length=300)


class ProposalForm(forms.Form):
    starts_at = LocalDateTimeField(label=_("Date and time"))
    venue = NameField(label=_("Another venue, if it changes"), max_length=120, required=False)


class PairEmailForm(forms.Form):
    email = forms.EmailField(
        label=_("Your e-mail address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
