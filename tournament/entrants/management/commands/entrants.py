import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.commands import TanteoCommand, unreadable
from tournament.core.errors import Problem
from tournament.entrants.services.entrants import LEAGUE_DETAILS
from tournament.entrants.words import league_details, notice_message
from tournament.rosters.reader import read_file
from tournament.rosters.roster import MAX_BYTES, Pair, RosterError


class Command(TanteoCommand):
    help = gettext_lazy("Shows how a list of pairs would be read, and stores nothing.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--json", action="store_true", help=_("the pairs as JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with Path(options["file"]).open("rb") as file:
                roster = read_file(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise Problem("unreadable", unreadable(options["file"], error)) from error
        except RosterError as error:
            raise Problem(error.notice.code, notice_message(error.notice)) from error
        if options["json"]:
            self.stdout.write(json.dumps([_fields(pair) for pair in roster.pairs]))
        else:
            for place, pair in enumerate(roster.pairs, 1):
                details = " · ".join(
                    filter(None, [pair.name, ", ".join(pair.players), pair.club, league_details(pair)])
                )
                self.stdout.write(f"{pair.number or place:>4}. {details}")
        for notice in roster.notices:
            self.stderr.write(notice_message(notice))


def _fields(pair: Pair) -> dict[str, object]:
    """Returns a pair as it is printed. A league's details are there only where the list gives them."""
    given = {name: value for name in LEAGUE_DETAILS if (value := getattr(pair, name)) not in ("", None)}
    return {"name": pair.name, "players": pair.players, "club": pair.club or None, **given}
