from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts.selectors import TYPED_AT_LOGIN, user_called
from tournament.accounts.services.accounts import check_own_password, check_username
from tournament.core.errors import Problem
from tournament.core.forms.fields import NameField
from tournament.core.selectors.site import has_mail_server


class LoginForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.named: User | None = None
        name = self.fields["username"]
        name.widget.attrs["maxlength"] = 254
        if has_mail_server():
            name.label = _("Name or e-mail address")

    def clean_username(self) -> str:
        """Returns the stored name, and leaves what was typed for `lockout_key`."""
        typed: str = self.cleaned_data["username"]
        assert self.request
        self.request.META[TYPED_AT_LOGIN], self.named = typed, user_called(typed)
        return self.named.get_username() if self.named else typed

    def get_invalid_login_error(self) -> forms.ValidationError:
        if not self.named or self.named.is_active:
            make_password(self.cleaned_data["password"])  # or only a suspended account's reply would take this long
        elif self.named.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(_("The site's owner has suspended this account."))
        return forms.ValidationError(_("The name or the password is wrong."))


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("E-mail"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class PasswordForm(forms.Form):
    """Asks for the user's password, before a step that a borrowed phone must not allow."""

    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        _check_own_password(self.user, self.cleaned_data["password"])


def _check_own_password(user: User, password: str) -> None:
    try:
        check_own_password(user, password)
    except Problem as problem:
        raise forms.ValidationError(problem.message) from problem


class AddressForm(PasswordForm, EmailForm):
    pass


class UsernameForm(forms.Form):
    username = UsernameField(
        label=gettext_lazy("The account's name"), max_length=150, validators=[User.username_validator]
    )


class ChosenPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _("At least 8 characters.")


class AccountForm(BaseUserCreationForm[User]):
    """Asks for a name and a password, for a new organizer or for the site's owner."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word, with no spaces. You log in with it.")
        self.fields["username"].error_messages["invalid"] = _("Write one word, of letters and numbers, with no spaces.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].label = _("The password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        self.instance.username_validator(username)  # here, the field's message replaces Django's
        try:
            check_username(username, self.instance.pk)
        except Problem as problem:
            raise forms.ValidationError(problem.message) from problem
        return username


class RegistrationForm(AccountForm, EmailForm):
    field_order = ["username", "email", "password1", "password2"]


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

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        _check_own_password(self.user, password)
        return password


class TokenForm(forms.Form):
    name = NameField(label=gettext_lazy("What the token is for"), max_length=60)
