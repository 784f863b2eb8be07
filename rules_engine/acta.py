"""Reads and writes a match as text: headers, then one entry a line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules_engine.entries import Entry, folded, one_line, without_comment
from rules_engine.errors import Code, Refusal
from rules_engine.games import GAMES, game_named
from rules_engine.match import State, apply, parse, start
from rules_engine.options import RULES_VERSION, RULES_VERSIONS, Rules

FREE_TEXT_HEADERS = ("A", "B", "event", "judge", "date", "agreed")

_HEADER = re.compile(r"\s*([^\s:#]+)\s*:(.*)", re.DOTALL)
_LINE_END = re.compile(r"\r\n|\n|\r")


@dataclass
class ActaReading:
    """Holds an acta replayed up to its first refusal. `state` is None if the headers were refused."""

    details: dict[str, str] = field(default_factory=dict)
    state: State | None = None
    refusal: Refusal | None = None
    line: int = 1  # the last one read, so the refused one


def read_acta(text: str) -> ActaReading:
    reading = ActaReading()
    lines = list(_meaningful_lines(text))
    header_count = next((count for count, (_, line) in enumerate(lines) if not _HEADER.match(line)), len(lines))
    try:
        reading.state = start(_read_headers(lines[:header_count], reading))
        for reading.line, line in lines[header_count:]:
            if _HEADER.match(line):
                raise Refusal(Code.MALFORMED, case="late_header")
            reading.state = apply(reading.state, parse(reading.state.rules, line))
    except Refusal as refusal:
        reading.refusal = refusal
    return reading


def write_acta(state: State, details: Mapping[str, str] | None = None) -> str:
    """Returns the entries in force, under headers that make them replay the same anywhere."""
    rules = state.rules
    headers = {"game": rules.game, "rules_version": str(rules.version)}
    headers |= {key: one_line(details[key]) for key in FREE_TEXT_HEADERS if details and details.get(key)}
    headers |= GAMES[rules.game].changed_options(rules)
    if rules.is_on("free_tally"):
        headers["free_tally"] += "  # the points were not checked"
    lines = [*(f"{key}: {value}" for key, value in headers.items()), "", *map(str, entries_in_force(state))]
    return "\n".join(lines) + "\n"


def entries_in_force(state: State) -> list[Entry]:
    return [entry for entry, _ in state.history()][::-1]


def _meaningful_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        if folded(without_comment(line)).strip():
            yield number, line


def _read_headers(lines: list[tuple[int, str]], reading: ActaReading) -> Rules:
    settings: dict[str, tuple[int, str]] = {}
    for reading.line, line in lines:
        name, _, value = line.partition(":")
        key = folded(name).strip()
        key = key.upper() if key in ("a", "b") else key
        if key in settings or key in reading.details:
            raise Refusal(Code.MALFORMED, case="repeated_header", name=key[:40])
        if key in FREE_TEXT_HEADERS:
            reading.details[key] = one_line(without_comment(value) if key == "date" else value)
        else:
            settings[key] = (reading.line, without_comment(value))
    if "game" not in settings:
        reading.line = lines[0][0] if lines else 1
        raise Refusal(Code.MALFORMED, case="no_game")
    return _rules(settings, reading)


def _rules(settings: dict[str, tuple[int, str]], reading: ActaReading) -> Rules:
    """Checks a header at a time, so that a refusal points at its own line."""

    def take(header: str, default: str = "") -> str:
        reading.line, value = settings.pop(header, (reading.line, default))
        return folded(value)

    game = game_named(take("game"))
    version = take("rules_version", str(RULES_VERSION))
    known = [str(each) for each in RULES_VERSIONS]
    if version not in known:
        raise Refusal(Code.BAD_OPTION, case="value", name="rules_version", value=version[:40], allowed=", ".join(known))
    preset = take("preset")
    game.rules(preset)
    options = {}
    for key, (reading.line, value) in settings.items():
        options[key] = game.value(key, value)
    return game.rules(preset, options, int(version))
