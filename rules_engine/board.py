"""Defines what a tablet shows, as plain values, and what a game makes them from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from rules_engine.entries import Entry
from rules_engine.sides import Side
from rules_engine.state import MatchState
from rules_engine.words import Words


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    line: str = ""  # what a tap sends
    opens: str = ""  # or the dialog that it opens
    live: bool = True
    works_offline: bool = True  # it needs no knowledge of the state, so it can be queued
    opens_offline: str = ""  # a dialog that asks what the state would have told
    hint: str = ""
    who: str = ""  # the pair, for the list of queued taps
    style: str = ""
    stands_for: str = ""  # in that list, where its label only answers a question


@dataclass(frozen=True, slots=True)
class FigureRow:
    """Describes the numbers that a pair can win for one thing, under that thing's name."""

    title: str
    buttons: list[Button]


@dataclass(frozen=True, slots=True)
class Half:
    side: Side
    name: str
    score: int
    games: int
    role: str  # dealer or mano
    warning: str
    buttons: list[Button]
    dialogs: dict[str, list[Button]] = field(default_factory=dict)
    figure_rows: list[FigureRow] = field(default_factory=list)  # above its buttons


@dataclass(frozen=True, slots=True)
class Board:
    halves: list[Half]
    prompt: str
    shared: list[Button]  # beside undo
    menu: list[Button]  # the game's own part of it
    is_new_hand: bool
    reminder: str = ""  # of what the open hand has on the sheet already
    appeals: list[Button] = field(default_factory=list)  # against the play that ended the match

    @property
    def rows(self) -> int:
        """Returns how many rows a half's buttons take, two abreast unless they are wide.

        Five rows fit, and the count must not change during a match.
        """
        return ceil(sum(2 if "wide" in button.style else 1 for button in self.halves[0].buttons) / 2)


@dataclass(frozen=True, slots=True)
class FollowUp:
    """Describes an entry that a form offers to send together with its own."""

    label: str
    line: str
    both: str  # the form's line for the two, with its blanks


@dataclass(frozen=True, slots=True)
class Blank:
    """Describes an entry as a correction asks for it, so that nobody has to know the acta's notation."""

    label: str
    line: str  # with "{}" for each number, and then for the text
    figures: tuple[str, ...] = ()  # what each is called
    text: str = ""  # what the free text is called, if it takes any


@dataclass(frozen=True, slots=True)
class HandChoice:
    label: str
    answers: list[Button]  # the `line` of each is a piece of its form's
    chosen: str = ""


@dataclass(frozen=True, slots=True)
class HandForm:
    """Describes a whole hand as a correction asks for it."""

    line: str  # with "{}" for each choice
    choices: list[HandChoice]


@dataclass(frozen=True, slots=True)
class ScoreCard:
    """Describes a card that stands for points."""

    x: int
    worth: int
    style: str = ""


@dataclass(frozen=True, slots=True)
class Stroke:
    path: str  # as SVG writes it
    style: str = ""


@dataclass(frozen=True, slots=True)
class ScorePicture:
    """Describes a score as it lies on the table.

    It is 38 high and, for a set of rules, always as wide, so that nothing moves.
    """

    caption: str = ""  # as the players say it
    width: int = 0
    counters: tuple[ScoreCard, ...] = ()
    strokes: tuple[Stroke, ...] = ()


@dataclass(frozen=True, slots=True)
class Situation:
    """Holds what a game needs to draw its board.

    Whether a button is live is always the engine's answer, which `after` gives.
    """

    state: MatchState[Any]
    words: Words
    after: Callable[[str], MatchState[Any] | None]  # the state that a line would lead to, or None if it is refused
    buttons: Sequence[Entry]


def plain_board(now: Situation) -> Board:
    """Returns a board with a button for each entry that needs no number, under its side."""
    state, words = now.state, now.words

    def buttons(side: Side | None) -> list[Button]:
        own = (entry for entry in now.buttons if words.vocabulary.side_of(entry) is side)
        who = words.names[side] if side else ""
        return [Button(words.entry_title(each), str(each), live=bool(now.after(str(each))), who=who) for each in own]

    halves = [
        Half(side, words.names[side], state.score[side.place], state.games[side.place], "", "", buttons(side))
        for side in Side
    ]
    return Board(halves, "", [], buttons(None), state.effect.closed_hand)
