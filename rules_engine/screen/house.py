"""Adds a house's awards to a game's board, or puts the plus buttons of a free tally in its place."""

from dataclasses import replace

from rules_engine.board import Board, Button, Half, Situation
from rules_engine.games import GAMES
from rules_engine.house import awards_in
from rules_engine.narration import signed


def with_house_rules(board: Board, now: Situation) -> Board:
    rules = now.state.rules
    if rules.is_on("free_tally"):
        board = Board([_tallied(half, now) for half in board.halves], "", [], [], is_new_hand=False)
    if awards_in(rules["awards"]):
        board = replace(board, halves=[_with_awards(half, now) for half in board.halves])
    return board


def _tallied(half: Half, now: Situation) -> Half:
    lines = {signed(points): f"suma {half.side} {points}" for points in GAMES[now.state.rules.game].tally_steps}
    buttons = [
        Button(label, line, live=bool(now.after(line)), who=half.name, style="plus") for label, line in lines.items()
    ]
    return Half(half.side, half.name, half.score, half.games, "", "", buttons)


def _with_awards(half: Half, now: Situation) -> Half:
    """Adds one button to a half: its only award, or one that opens them all. A wide last button makes room for it."""
    words, awards = now.words, []
    for award in awards_in(now.state.rules["awards"]).values():
        line = f"premio {half.side} {award.name}"
        hint = signed(award.points) if award.points else words.gettext(words.vocabulary.whole_game)
        awards.append(Button(words.award_name(award.name), line, live=bool(now.after(line)), hint=hint, who=half.name))
    opener = Button(words.gettext("Awards…"), opens=f"awards-{half.side}", live=awards[0].live, who=half.name)
    added, buttons = opener if awards[1:] else awards[0], list(half.buttons)
    if buttons and "wide" in buttons[-1].style:
        buttons[-1] = replace(buttons[-1], style=buttons[-1].style.replace("wide", "").strip())
    else:
        added = replace(added, style="wide")
    return replace(half, buttons=[*buttons, added], dialogs=half.dialogs | {"awards": awards})
