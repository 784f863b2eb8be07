import os
import secrets
import socket
import sys
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.db import connection, connections
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.transfer.services.staging import sweep_unfinished_imports
from tournament.accounts.selectors import setup_secret
from tournament.accounts.services.accounts import ensure_site_owner
from tournament.backups.commands import DatabaseCommand, claim_sqlite_file
from tournament.backups.services.backups import remove_expired_exports
from tournament.backups.services.ordering import drop_waiting_backups
from tournament.core import runs
from tournament.core.addresses import network_hosts, origin
from tournament.core.errors import Problem
from tournament.core.selectors.site import prints_a_password_link
from tournament.models import Series
from tournament.server.ports import is_free, own_host
from tournament.server.supervisor import ServeOptions, supervise
from tournament.server.terminal_code import terminal_code


class Command(DatabaseCommand):
    help = gettext_lazy("Runs the site.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        networks = _("by default, every network that this computer is on; with an https TANTEO_URL, only this computer")
        parser.add_argument("--host", default=settings.DEFAULT_HOST, help=networks)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help=_("more than one needs PostgreSQL"))
        parser.add_argument("--demo", action="store_true", help=_("adds example championships, part played"))
        parser.add_argument("--no-browser", action="store_true", help=_("does not open a browser"))
        parser.add_argument("--backup-minutes", type=float, default=10, help=_("between automatic backups; 0 for none"))

    def handle(self, *args: Any, **options: Any) -> None:
        if self.has_migrated and sys.platform != "win32":  # Windows would give the new process another id
            connections.close_all()
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])  # or it would hold 30 MB more all night
        host, port, workers = _address(options["host"]), options["port"], max(options["workers"], 1)
        _check_registration()
        if workers > 1 and connection.vendor == "sqlite":
            self.stderr.write(_("SQLite is served by one worker. For more, set DATABASE_URL to a PostgreSQL database."))
            workers = 1
        only_server = claim_sqlite_file(_("Tanteo is already running on this data. Use that one, or stop it first."))
        _check_port(host, port)
        sweep_unfinished_imports()
        remove_expired_exports()
        os.environ["TANTEO_HOST"] = settings.LISTEN_HOST = host
        here = settings.PUBLIC_URL or origin(own_host(host), port)
        if only_server:
            key = os.environ[runs.KEY_VARIABLE] = settings.RUN_KEY = secrets.token_urlsafe(32)
            runs.begin(settings.DATA_DIR, runs.Run(origin(own_host(host), port), port, key))
            drop_waiting_backups()
        first_page = self.announce(here, host, port, demo=options["demo"])
        connections.close_all()
        page_to_open = first_page if not options["no_browser"] and sys.stdout.isatty() else ""
        data_folder = str(settings.DATA_DIR) if only_server else ""
        self.stdout.flush()  # or a forked worker would print it again
        minutes = options["backup_minutes"]
        supervise(ServeOptions(host, port, workers, minutes, own_host(host), page_to_open, data_folder))

    def announce(self, here: str, host: str, port: int, *, demo: bool) -> str:
        """Prints every address that somebody needs, and returns the organizer's."""
        owner = ensure_site_owner()
        network = [settings.PUBLIC_URL] if settings.PUBLIC_URL else [origin(each, port) for each in network_hosts(host)]
        self.stdout.write(_("Tanteo is at %(address)s") % {"address": f"{here}/"})
        self.stdout.write(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
        for address in network:
            self.stdout.write(_("Tablets and phones: %(address)s") % {"address": f"{address}/"})
        if not network:
            self.stdout.write(_("Only this computer can reach it. For tablets, join a network and leave out --host."))
        shared = network[0] if network else here
        if sys.stdout.isatty() or not settings.PUBLIC_URL:  # a service's journal has no use for it
            self.stdout.write(terminal_code(f"{shared}/", sys.stdout.encoding))
        if demo:
            self.add_demo(owner, here, shared)
        secret = setup_secret(owner)
        # The root URLconf would load every view into the supervisor.
        first_page = here + (reverse("setup", "tournament.accounts.urls", args=[secret]) if secret else "/")
        if secret:
            self.stdout.write(
                _("Organizer, choose your password here (it works once): %(address)s") % {"address": first_page}
            )
        if prints_a_password_link():
            path = reverse("launcher_password", "tournament.laptop.urls", args=[settings.RUN_KEY])
            address = origin(own_host(host), port) + path
            self.stdout.write(_("If you forget your password: %(address)s") % {"address": address})
        self.stdout.write(_("Press Ctrl+C to stop."))
        return first_page

    def add_demo(self, owner: User, here: str, shared: str) -> None:
        """Adds the examples, and prints their addresses. Their code is imported here, since most starts need none."""
        from scoring.demo.series import SLUG as DEMO_SERIES  # noqa: PLC0415
        from scoring.demo.services import add_demo  # noqa: PLC0415

        for tournament, link in add_demo(owner):
            self.stdout.write(f"{tournament.name}")
            self.stdout.write("  " + _("Public: %(address)s") % {"address": shared + tournament.get_absolute_url()})
            self.stdout.write("  " + _("Judge: %(address)s") % {"address": shared + link.get_absolute_url()})
            self.stdout.write(
                "  " + _("Organizer: %(address)s") % {"address": here + reverse("desk", args=[tournament.slug])}
            )
        for series in Series.objects.filter(slug=DEMO_SERIES):
            self.stdout.write(
                f"{series.name}\n  " + _("Public: %(address)s") % {"address": shared + series.get_absolute_url()}
            )


def _address(host: str) -> str:
    """Returns a host's IP address, which is all that the server takes.

    It prefers IPv4, which tablets are likeliest to reach.
    """
    try:
        found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        message = _("There is no computer called “%(host)s”. Give --host an address of this one, or leave it out.")
        raise Problem("host", message % {"host": host}) from error
    *_kind, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return str(address[0])


def _check_port(host: str, port: int) -> None:
    if not is_free(host, port):
        message = _(
            "Port %(port)s of %(host)s is in use or not allowed. Choose another with --port, or another --host."
        )
        raise Problem("port", message % {"port": port, "host": host})


def _check_registration() -> None:
    if settings.REGISTRATION not in ("", "closed", "open"):
        raise Problem("registration", _("TANTEO_REGISTRATION can be “open” or “closed”."))
    if settings.HAS_BAD_EMAIL_URL:
        message = _("TANTEO_EMAIL_URL cannot be read. Its password can have no accents, and needs these: %(escapes)s")
        raise Problem("registration", message % {"escapes": "/ → %2F, ? → %3F, # → %23"})
    if settings.REGISTRATION == "open" and not settings.EMAIL_URL:
        message = _("An open site confirms addresses by e-mail. Name its mail server in TANTEO_EMAIL_URL: %(example)s")
        raise Problem("registration", message % {"example": "smtp://user:password@host:587?from=tanteo@example.org"})
    if settings.EMAIL_URL and not settings.PUBLIC_URL:
        raise Problem("registration", _("The links in e-mails need the site's public address. Give it in TANTEO_URL."))
    if settings.EMAIL_URL and not settings.EMAIL_URL.startswith(("smtp://", "smtps://", "submission://")):
        raise Problem("registration", _("TANTEO_EMAIL_URL must begin with smtp://."))
