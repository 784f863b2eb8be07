from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournament.core.errors import Problem
from tournament.pages.publishing.selectors.details import Details
from tournament.pages.publishing.selectors.publication import folder_address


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

    keep = forms.MultipleChoiceField(
        label=_("Phones and home venues that may go out"),
        help_text=_(
            "They are on the public pages, but files are kept for good. Those that you do not tick are left out."
        ),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, details: Details, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["keep"].choices = [(each, each) for each in (*details.phones, *details.venues)]  # type: ignore[attr-defined]
        if not any(details):
            del self.fields["keep"]

    def clean_address(self) -> str:
        try:
            return folder_address(self.cleaned_data["address"])
        except Problem as problem:
            raise forms.ValidationError(problem.message) from problem
