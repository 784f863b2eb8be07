from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts.services.accounts import check_username
from tournament.core.errors import Problem
from tournament.core.forms.fields import NameField


class AccountForm(BaseUserCreationForm[User]):
    """Asks for a name and a password, for a new organizer or for the site's owner."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word, with no spaces. You log in with it.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].label = _("The password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        try:
            check_username(username, self.instance.pk)
        except Problem as problem:
            raise forms.ValidationError(problem.message) from problem
        return username


class NewPasswordForm(PasswordChangeForm):
    keep_tokens = forms.BooleanField(
        label=gettext_lazy("Keep my API tokens"),
        help_text=gettext_lazy("They are revoked otherwise. Tick it only if nobody else knew the old password."),
        required=False,
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = _("At least 8 characters.")
        if not user.api_tokens.exists():
            del self.fields["keep_tokens"]


class TokenForm(forms.Form):
    name = NameField(label=gettext_lazy("What the token is for"), max_length=60)
