import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts.selectors import user_called
from tournament.accounts.services.accounts import change_password, ensure_site_owner, lift_lockouts
from tournament.backups.commands import DatabaseCommand
from tournament.core.errors import Problem


class Command(DatabaseCommand):
    help = gettext_lazy("Sets a new password for an organizer, and lifts any lock on logging in.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help=_("by default, the site's owner"))
        tokens = parser.add_mutually_exclusive_group()
        tokens.add_argument("--revoke-tokens", action="store_true", help=_("revokes their API tokens, as by default"))
        tokens.add_argument("--keep-tokens", action="store_true", help=_("leaves their API tokens working"))

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["username"]
        user = user_called(name) if name else ensure_site_owner()
        if user is None:
            known = ", ".join(User.objects.values_list("username", flat=True))
            raise Problem(
                "no_such_user",
                _("There is no organizer “%(name)s”. There are: %(known)s.") % {"name": name, "known": known},
            )
        password = self.ask(user)
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise Problem("bad_password", " ".join(error.messages)) from error
        is_the_first, tokens = not user.has_usable_password(), user.api_tokens.count()
        change_password(
            user, password, keep_tokens=options["keep_tokens"] or (is_the_first and not options["revoke_tokens"])
        )
        lift_lockouts(user)
        self.stdout.write(_("%(name)s can log in with the new password.") % {"name": user.username})
        if tokens and not user.api_tokens.exists():
            self.stdout.write(_("Their API tokens are revoked: %(count)s.") % {"count": tokens})

    def ask(self, user: User) -> str:
        if not sys.stdin.isatty():
            return sys.stdin.readline().rstrip("\r\n")
        password = getpass(_("New password for %(name)s:") % {"name": user.username} + " ")
        if getpass(_("The password again") + ": ") != password:
            raise Problem("bad_password", _("The two passwords differ. Nothing was changed."))
        return password
