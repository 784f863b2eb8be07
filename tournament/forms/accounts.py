from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.forms.fields import NameField


class AccountForm(BaseUserCreationForm[User]):
    """A name and a password, for a new organizer or for the site's owner."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word, with no spaces. You log in with it.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].label = _("The password again")
        self.fields["password2"].help_text = ""


class TokenForm(forms.Form):
    name = NameField(label=gettext_lazy("What the token is for"), max_length=60)
