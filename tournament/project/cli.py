"""Runs the `tanteo` command, which offers Tanteo's own management commands under their short names."""

import gc
import io
import os
import sys
from importlib.metadata import version

import django
from django.core.management import get_commands, load_command_class
from django.utils.translation import gettext as _

from tournament.child_process import OBJECTS_BETWEEN_COLLECTIONS

OWN_APPS = ("scoring.", "tournament.")
RENAMED = {"check_acta": "check"}  # Django has a `check` of its own


def main() -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)  # an old console lacks some characters
    gc.disable()  # importing leaves next to nothing to collect
    django.setup()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()
    gc.enable()
    commands = {
        RENAMED.get(name, name): (app, name) for name, app in get_commands().items() if app.startswith(OWN_APPS)
    }
    asked = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if asked in commands:
        load_command_class(*commands[asked]).run_from_argv(["tanteo", *sys.argv[1:]])
        return 0
    if asked == "--version":
        print(version("tanteo"))
        return 0
    wants_help = asked in ("-h", "--help", "help")
    lines = [] if wants_help else [_("There is no command “%(name)s”.") % {"name": asked}]
    lines.append(_("Usage: tanteo COMMAND [--help]"))
    lines += [f"  {name:10} {load_command_class(*commands[name]).help}" for name in sorted(commands)]
    print("\n".join(lines), file=sys.stdout if wants_help else sys.stderr)
    return 0 if wants_help else 2
