"""Holds the desk's own forms."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import LocalDateTimeField
from tournament.core.forms.settings import SettingsForm
from tournament.models import Tournament
from tournament.models.settings import settings_of


class AnnouncementForm(SettingsForm[Tournament]):
    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = list(settings_of(Tournament, "desk"))


class PostponeForm(forms.Form):
    until = LocalDateTimeField(label=_("New date and time, if known"), required=False)
