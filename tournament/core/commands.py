"""Holds the base class and the file handling of Tanteo's commands."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from tournament.core.errors import Problem
from tournament.core.files import replacing


class TanteoCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        self.help = str(self.help)  # argparse cannot wrap a lazy translation
        return super().create_parser(prog_name, subcommand, **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except Problem as problem:
            self.stderr.write(problem.message)
            raise SystemExit(1) from problem


def open_input(file: str) -> IO[bytes]:
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise Problem("unreadable", unreadable(file, error)) from error


@contextmanager
def output_file(file: str) -> Iterator[IO[bytes]]:
    path = Path(file)
    if path.resolve() in (Path(connection.settings_dict["NAME"]).resolve(), settings.SECRET_KEY_FILE):
        raise Problem("own_file", _("%(file)s is Tanteo's own data. Choose another name.") % {"file": file})
    try:
        with replacing(path) as output:
            yield output
    except OSError as error:
        message = _("The file %(file)s cannot be written (%(reason)s).")
        raise Problem("unwritable", message % {"file": file, "reason": error.strerror}) from error


def unreadable(file: str, error: OSError) -> str:
    if error.errno == errno.ENOENT:
        return _("There is no file %(file)s.") % {"file": file}
    return _("The file %(file)s cannot be read (%(reason)s).") % {"file": file, "reason": error.strerror}
