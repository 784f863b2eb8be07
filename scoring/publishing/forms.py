from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from scoring.publishing.selectors.publication import folder_address
from tournament.core.errors import Problem


class PublishForm(forms.Form):
    language = forms.ChoiceField(label=_("Language of the pages"), choices=settings.LANGUAGES)
    address = forms.CharField(
        label=_("Where the files will be on the web"),
        help_text=_(
            "Optional. With it, a link sent by WhatsApp shows a picture. For example, https://example.org/2027/"
        ),
        required=False,
        max_length=500,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )

    def clean_address(self) -> str:
        try:
            return folder_address(self.cleaned_data["address"])
        except Problem as problem:
            raise forms.ValidationError(problem.message) from problem
