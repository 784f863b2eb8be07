"""The pieces that every game's board is made of."""

from dataclasses import dataclass, field

from rules_engine.errors import Refusal
from rules_engine.match import State, expand, replay
from rules_engine.sides import Side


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


@dataclass(frozen=True, slots=True)
class Board:
    halves: list[Half]
    prompt: str
    shared: list[Button]  # beside undo
    menu: list[Button]  # the game's own part of it
    is_new_hand: bool
    reminder: str = ""  # of what the open hand has on the sheet already


def after_tap(state: State, line: str) -> State | None:
    """The state that a tap would lead to, or None if the rules would refuse it."""
    try:
        return replay(state, expand(state, line))
    except Refusal:
        return None
