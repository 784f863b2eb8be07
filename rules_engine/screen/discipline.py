"""Builds what the tablet shows of time, lateness and warnings."""

from rules_engine.board import Button
from rules_engine.entries import Entry
from rules_engine.errors import Refusal
from rules_engine.match import State, after_tap, apply
from rules_engine.screen.copies import Copy, Json, in_brief
from rules_engine.sides import Side
from rules_engine.words import Words


def outcome_at_time(state: State, words: Words) -> Json:
    """Returns who would win if time were called now, or why it cannot be."""
    try:
        return {"text": words.standing(apply(state, Entry("tiempo"))), "is_live": True}
    except Refusal as refusal:
        return {"text": words.refusal(refusal), "is_live": False}


def lateness_lines(side: Side, words: Words) -> tuple[str, str]:
    """Returns the taps that take a game from a late pair, and the match."""
    reason = words.gettext("Late")
    return f"sancion {side} {reason}", f"no-llega {side}"


def lateness_buttons(state: State, side: Side, words: Words) -> list[Button]:
    _, game = words.gettext, words.numbered_game(len(state.results) + 1)
    labels = _("Loses %(game)s") % {"game": game}, _("Loses the match")
    return [
        Button(label, line, live=bool(after_tap(state, line)), who=words.names[side])
        for label, line in zip(labels, lateness_lines(side, words), strict=True)
    ]


def warnings_of(copy: Copy, state: State, side: Side) -> list[str]:
    """Returns a pair's warnings in its other matches, and then in this one."""
    return [*_elsewhere(copy, side), *(entry.text for entry in state.warnings if entry.side is side)]


def warned_before(copy: Copy, words: Words) -> str:
    """Returns a sentence that names the pairs who come to this match with a warning."""
    pairs = [in_brief(words).names[side] for side in Side if _elsewhere(copy, side)]
    return words.gettext("Already warned: %(pairs)s.") % {"pairs": " · ".join(pairs)} if pairs else ""


def _elsewhere(copy: Copy, side: Side) -> list[str]:
    return list(copy.get("warnings", {}).get(side, ()))  # a friendly that a tablet began has none
