"""A match as the public reads it."""

from django.utils.translation import gettext as _

from rules_engine.match import State
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.words import Words
from scoring.sheets.words import walkover_text
from tournament.matches.selectors.summary import MatchSummary


def plays(state: State, words: Words) -> list[tuple[int, NarratedEntry]]:
    """Each entry with its number, the newest first."""
    return list(enumerate(narrate(state, words), 1))[::-1]


def score_line(summary: MatchSummary, state: State, words: Words) -> str:
    """The whole situation in one sentence, for a screen reader and a link's preview."""
    if summary.is_given_up(log_is_over=state.is_over):
        return walkover_text(summary)
    if state.is_over:
        return words.match_won(state)
    if not state.has_play:
        return _("Not begun yet")
    figures = " · ".join(f"{seat}: {state.score[seat.side.place]}" for seat in summary.seats)
    return f"{words.numbered_game(len(state.results) + 1)} ({state.games[0]}-{state.games[1]}) · {figures}"
