"""The desk's own forms."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import MomentField, NameField
from tournament.models import Tournament


class AnnouncementForm(forms.ModelForm[Tournament]):
    announcement = NameField(
        label=_("Announcement on the hall's screen and the public page"), max_length=300, required=False
    )

    class Meta:
        model = Tournament
        fields = ["announcement"]


class PostponeForm(forms.Form):
    until = MomentField(label=_("New date and time, if known"), required=False)
