"""Defines the form that uploads an export."""

from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(label=_("The exported file"), widget=forms.FileInput({"accept": ".json,.zip"}))
