"""Replays a tablet's copy of a sheet, and then its unsent taps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import LaterEntryRefused, Ledger, Row, steps_of
from rules_engine.match import State, start
from rules_engine.options import Rules
from rules_engine.queued import Doubt, QueuedTap, game_of, take
from rules_engine.sides import Side
from rules_engine.taps import StoredRow
from rules_engine.vocabulary import Translator
from rules_engine.words import Words

Json = dict[str, Any]
Copy = Mapping[str, Any]  # the server's facts of a sheet, and its log as `rows`
Objection = Refusal | LaterEntryRefused | Doubt

MAX_TRAILS = 16
BRIEF_NAME = 26
MIN_SHARED_START = 8  # with less, even a phone shows where two names part
_BETWEEN_PLAYERS = re.compile(r"( / | & | y | i )")


@dataclass(frozen=True, slots=True)
class Log:
    ledger: Ledger
    rows: tuple[StoredRow, ...] = ()

    @property
    def state(self) -> State:
        return self.ledger.state

    def with_rows(self, rows: Sequence[Row]) -> "Log":
        return Log(self.ledger.following(rows), (*self.rows, *(StoredRow(*row) for row in rows)))

    def with_tap(self, tap: QueuedTap, first_game: int) -> "Log":
        ledger, rows = take(self.ledger, tap, lambda: self.rows, first_game)
        return Log(ledger, (*self.rows, *(StoredRow(*row, tap.id) for row in rows)))


@dataclass(frozen=True, slots=True)
class ReplayedTaps:
    """Holds a copy's log, and then the log after each of its taps, up to the first that cannot be taken."""

    logs: list[Log]
    objection: Objection | None = None

    @property
    def log(self) -> Log:
        return self.logs[-1]

    @property
    def taken(self) -> int:
        return len(self.logs) - 1


class Replayer:
    """Remembers the steps that it last took on each sheet, so that the 400th tap costs what the first did."""

    def __init__(self) -> None:
        self.trails: dict[str, list[tuple[object, Log]]] = {}

    def play(self, copy: Copy, taps: Sequence[Json] = ()) -> ReplayedTaps:
        rules, rows = rules_in(copy), list(steps_of(copy["rows"]))
        steps = [rules, *rows, *taps]
        trail = self.trails.pop(copy["key"], [])
        pairs = enumerate(zip(steps, trail, strict=False))
        del trail[next((place for place, (step, (old, _log)) in pairs if step != old), len(steps)) :]
        self.trails = dict([*self.trails.items(), (copy["key"], trail)][-MAX_TRAILS:])
        if not trail:
            trail.append((rules, Log(Ledger(start(rules)))))
        for step in rows[len(trail) - 1 :]:
            trail.append((step, trail[-1][1].with_rows(step)))
        first_game, objection = game_of(trail[len(rows)][1].state), None
        try:
            for tap in taps[len(trail) - 1 - len(rows) :]:
                trail.append((tap, trail[-1][1].with_tap(QueuedTap.of(tap), first_game)))
        except (Refusal, LaterEntryRefused, Doubt) as error:
            objection = error
        return ReplayedTaps([log for _step, log in trail[len(rows) :]], objection)


def rules_in(copy: Copy) -> Rules:
    return GAMES[copy["game"]].rules(options=copy["options"], version=copy["version"])


def words_for(copy: Copy, translator: Translator) -> Words:
    players = {f"{side}{place}": name for side in Side for place, name in enumerate(copy["players"][side], 1)}
    names = {side: copy["names"][side] for side in Side}
    return Words(GAMES[copy["game"]].vocabulary, translator, names, _shortened(players))


def in_brief(words: Words) -> Words:
    """Shortens the pairs' names for lists and prompts, where a long one would push out what matters.

    A name's end stays, as that may be "B".
    """
    brief = {side: _in_brief(name) for side, name in words.names.items()}
    return replace(words, names=brief) if len(set(brief.values())) == len(brief) else words


def in_two_parts(words: Words, side: Side) -> Json:
    """Splits a name for a heading, so that the words that both names start with are cut before those that tell them
    apart.
    """
    ours, theirs = (words.names[each].split(" ") for each in (side, side.rival))
    shared = len(list(takewhile(lambda both: both[0] == both[1], zip(ours[:-1], theirs[:-1], strict=False))))
    start = " ".join(ours[:shared])
    start = f"{start} " if len(start) >= MIN_SHARED_START else ""
    return {"start": start, "rest": words.names[side].removeprefix(start)}


def _in_brief(name: str) -> str:
    """Shortens a name by whole words, and never from one player's name into the other's."""
    if len(name) <= BRIEF_NAME:
        return name
    one, *rest = _BETWEEN_PLAYERS.split(name)
    if len(rest) == 2:
        return _first_words(one, BRIEF_NAME // 2) + rest[0] + _first_words(rest[1], BRIEF_NAME // 2)
    start, _space, last = name.rpartition(" ")
    return f"{_first_words(start, BRIEF_NAME - len(last))} {last}" if start else _first_words(name, BRIEF_NAME)


def _first_words(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    return (text[: max(room, 0) + 1].rpartition(" ")[0] or text.split()[0][: BRIEF_NAME // 2]) + "…"


def _shortened(players: dict[str, str]) -> dict[str, str]:
    """Cuts each name to the fewest words that tell it from the others."""

    def shortest(name: str) -> str:
        words, others = name.split(), [other.split() for other in players.values() if other != name]
        enough = (count for count in range(1, len(words)) if all(other[:count] != words[:count] for other in others))
        return " ".join(words[: next(enough, None)])

    return {seat: shortest(name) for seat, name in players.items()}
