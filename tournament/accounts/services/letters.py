"""Writes the mails about an account, as each leaves."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from tournament.accounts.selectors import open_registrations, user_with_email
from tournament.core.services.mail import Letter


def confirmation(registration_id: int) -> Letter | None:
    """Returns the link that confirms an address. It leaves out the name, which a stranger may have typed."""
    registration = open_registrations().filter(pk=registration_id).first()
    if registration is None:
        return None
    if user_with_email(registration.email):
        text = _("This address has an account already. If you have forgotten its password, choose a new one here:")
        return _letter(registration.email, _("Your account in Tanteo"), text, reverse("password_reset"))
    text = _("To confirm that this address is yours, open this link within two days:")
    return _letter(registration.email, _("Confirm your address for Tanteo"), text, registration.get_absolute_url())


def new_password(user_id: int | None) -> Letter | None:
    user = User.objects.filter(pk=user_id or 0, is_active=True).exclude(email="").first()
    if user is None:
        return None
    secret = [urlsafe_base64_encode(force_bytes(user.pk)), default_token_generator.make_token(user)]
    text = _("Your name is %(name)s. To choose a new password, open this link within two hours:")
    path = reverse("password_reset_confirm", args=secret)
    return _letter(user.email, _("A new password for Tanteo"), text % {"name": user.username}, path)


def _letter(to: str, subject: str, text: str, path: str) -> Letter:
    ending = _("If you did not ask for this, you need do nothing.")
    return Letter(to, subject, f"{text}\n\n{settings.PUBLIC_URL}{path}\n\n{ending}\n")
