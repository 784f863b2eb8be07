import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.acta import ActaReading, read_acta
from rules_engine.narration import narrate
from rules_engine.sides import Side
from rules_engine.words import Names
from scoring.actas.forms import NOT_TEXT
from tournament.core.commands import TanteoCommand, unreadable
from tournament.core.words.games import game_words, refusal_message
from tournament.text_files import decode_text

REFUSED, UNREADABLE = 1, 2


class Command(TanteoCommand):
    help = gettext_lazy("Replays actas and checks every entry against the rules.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help=_("one JSON object for each file"))

    def handle(self, *args: Any, **options: Any) -> None:
        status = max(self.check_file(file, as_json=options["json"]) for file in options["files"])
        if status:
            sys.exit(status)

    def refuse_file(self, file: str, message: str, *, as_json: bool) -> int:
        self.stderr.write(message)
        if as_json:
            self.stdout.write(_as_json(file, ActaReading(), {"line": None, "code": "unreadable", "message": message}))
        return UNREADABLE

    def check_file(self, file: str, *, as_json: bool) -> int:
        try:
            text = decode_text(Path(file).read_bytes())
        except OSError as error:
            return self.refuse_file(file, unreadable(file, error), as_json=as_json)
        if text is None:
            return self.refuse_file(file, f"{file}: {NOT_TEXT}", as_json=as_json)
        reading = read_acta(text)
        names = {side: reading.details.get(side) or side.value for side in Side}
        refusal, problem = reading.refusal, None
        if refusal:
            message = refusal_message(refusal, names)
            problem = {"line": reading.line, "code": refusal.code, "message": message, "rule": refusal.rule}
        self.stdout.write(_as_json(file, reading, problem) if as_json else "\n".join(_sheet(file, reading, names)))
        return REFUSED if refusal else 0


def _as_json(file: str, reading: ActaReading, error: dict[str, Any] | None) -> str:
    result = {"file": file, "ok": not error, "score": (0, 0), "games": (0, 0), "winner": None, "ending": None}
    if state := reading.state:
        result |= {"score": state.score, "games": state.games, "winner": state.winner, "ending": state.ending}
    return json.dumps({**result, "error": error})


def _sheet(file: str, reading: ActaReading, names: Names) -> Iterator[str]:
    yield f"{file}: {names[Side.A]} – {names[Side.B]}"
    if state := reading.state:
        words = game_words(state.rules.game, names)
        for line in narrate(state, words):
            yield "  {:>2}-{:<2}  ".format(*line.score) + " ".join([str(line), *(f"({text})" for text in line.notices)])
            if line.game_won:
                yield f"  == {line.game_won}"
        running = "{}: {}-{} ({}-{})".format(words.numbered_game(sum(state.games) + 1), *state.score, *state.games)
        yield words.match_won(state) if state.is_over else running
    if reading.refusal:
        yield _("Line %(line)s: %(message)s") % {
            "line": reading.line,
            "message": refusal_message(reading.refusal, names),
        }
