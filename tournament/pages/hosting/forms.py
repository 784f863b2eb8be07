from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import LinesField, NameField
from tournament.pages.hosting.services import MAX_TEXT

MARKDOWN = _(
    "For **bold**, put two asterisks on each side. For a list, begin each line with a dash. "
    "A link goes like this: [its text](https://example.org)."
)


class TextsForm(forms.Form):
    terms = LinesField(label=_("Terms of use"), help_text=MARKDOWN, max_length=MAX_TEXT, required=False)
    privacy_notice = LinesField(
        label=_("Privacy notice"),
        help_text=_("Say who runs the site, and how to reach them. What Tanteo stores is listed below your text."),
        max_length=MAX_TEXT,
        required=False,
    )


class ReportForm(forms.Form):
    page = NameField(label=_("The page's address"), max_length=200, required=False)
    reason = LinesField(label=_("What is wrong with it"), max_length=2000)
    contact = NameField(label=_("Your e-mail or phone, if you want an answer"), max_length=254, required=False)
