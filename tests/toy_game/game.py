"""Defines Rayuela, a made-up game of coins thrown at a line, which the site knows only through `GAMES`."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules_engine.board import Button, ScorePicture, Stroke, plain_board
from rules_engine.entries import NUMBER, SIDE, Entry, Syntax
from rules_engine.errors import Refusal
from rules_engine.game import Game
from rules_engine.measures import Measure
from rules_engine.options import MATCH_OPTIONS, Option
from rules_engine.rulebook import Paragraph, PointTable, Rulebook, RulebookSection
from rules_engine.sides import Side
from rules_engine.state import GameResult
from rules_engine.vocabulary import OptionQuestion, Vocabulary

WORTH = {"punto": 1, "quemada": 2}


class Own(StrEnum):
    TWICE_RUNNING = "twice_running"
    WELL_THROWN = "well_thrown"
    WHITEWASH = "whitewash"


@dataclass(frozen=True)
class Hand:
    burner: Side | None = None

    def dropped(self):
        return Hand()


def play(state, entry):
    burns = entry.verb == "quemada"
    if burns and state.hand.burner is entry.side:
        raise Refusal(Own.TWICE_RUNNING, "line", side=entry.side)
    worth = WORTH.get(entry.verb) or int(entry.words[1])
    state = replace(state, hand=Hand(entry.side if burns else None)).valued(worth, "1")
    state = state.awarded(entry.side, worth, entry.verb)
    state = state.noting(Own.WELL_THROWN) if burns else state
    return win_raya(state, entry.side) if max(state.score) == state.rules.target else state


def win_raya(state, side):
    is_whitewash = not min(state.score) and state.rules["whitewash"] == "match"
    return state.with_game_won(GameResult(state.score, side), Own.WHITEWASH if is_whitewash else None)


def board(now):
    throw = Button("Several coins", opens="coins", live=not now.state.is_over)
    return replace(plain_board(now), prompt="Throw at the line.", shared=[throw])


def rulebook(rules, words):
    table = PointTable(("Throw", "Worth"), [(words.verb(verb), worth) for verb, worth in WORTH.items()])
    first = RulebookSection("The raya", "1", [Paragraph(f"A raya goes to {rules.target}.")], table)
    return Rulebook(
        "Made up.", [first, RulebookSection("The line", "line", [Paragraph("No pair burns twice running.")])]
    )


RAYUELA = Game(
    name="rayuela",
    options=(
        *MATCH_OPTIONS,
        Option("length", ("7", "5"), asked=True, agreeable=True),
        Option("whitewash", ("match", "raya")),
    ),
    presets={"plaza": {}, "liga": {"length": "5"}},
    play_all_needs=("whitewash", "raya"),
    target=lambda options: int(options["length"]),
    score_step=1,
    target_rule="1",
    match_rule="1",
    first_hand=Hand(),
    syntax={
        **{verb: Syntax(SIDE, f"{verb} A") for verb in WORTH},
        "monedas": Syntax(f"{SIDE} {NUMBER}", "monedas A 3"),
    },
    play=play,
    win_game=win_raya,
    buttons=tuple(Entry(verb, (side,)) for verb in WORTH for side in Side),
    expand=lambda _state, _line: None,
    vocabulary=Vocabulary(
        title="Rayuela",
        tagline="From nowhere: rayas to 7",
        rules_title="Rules of Rayuela",
        games="Rayas",
        games_in_a_sentence="rayas",
        numbered_game="Raya %(number)s",
        game_won="Raya to %(pair)s, %(score)s",
        halves=("Going", "Coming"),
        verbs={"punto": "Nearest coin", "quemada": "On the line", "monedas": "Several coins"},
        notices={Own.WELL_THROWN: "Well thrown."},
        refusals={(Own.TWICE_RUNNING, ""): "%(side)s has just burnt the line"},
        named_rules={"line": "rule of the line"},
        endings={Own.WHITEWASH: "by whitewash"},
        presets={"plaza": "Plaza: to 7", "liga": "Short: to 5"},
        options={
            "length": OptionQuestion("Points in a raya"),
            "whitewash": OptionQuestion("A raya to nil wins", {"match": "Everything", "raya": "That raya"}),
        },
    ),
    board=board,
    form_values=lambda _now: {"coins": range(2, 5)},
    score_picture=lambda rules, score, _: ScorePicture(f"{score} coins", rules.target, (), (Stroke(f"M0 9h{score}"),)),
    rulebook=rulebook,
    measures=[Measure("Most burns", "Coins on the line", ("quemada",))],
)
