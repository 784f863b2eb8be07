"""Defines what a game supplies: its rules first, and then how it is shown."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from rules_engine.board import Blank, Board, FollowUp, HandForm, ScorePicture, Situation, plain_board
from rules_engine.entries import Entry, Syntax, folded, with_sides_swapped
from rules_engine.errors import Code, Refusal
from rules_engine.house import checked_awards
from rules_engine.measures import Measure, Moves, common_tally
from rules_engine.options import AWARDS, HOUSE_OPTIONS, RULES_VERSION, Option, Rules
from rules_engine.race import Race
from rules_engine.rulebook import Rulebook
from rules_engine.sides import Side
from rules_engine.state import HandT, MatchState
from rules_engine.vocabulary import Translator, Vocabulary
from rules_engine.words import LETTERS, Names, Words


def _any_entry(_state: MatchState[HandT], live: Sequence[Entry], chance: random.Random) -> Entry:
    return chance.choice(live)


@dataclass(frozen=True)
class Game(Generic[HandT]):
    name: str
    options: tuple[Option, ...]
    presets: Mapping[str, Mapping[str, str]]  # the default first
    play_all_needs: tuple[str, str]  # the option and value without which a match could end early
    target: Callable[[Mapping[str, str]], int]
    score_step: int  # every score is a multiple of it
    target_rule: str
    match_rule: str
    first_hand: HandT
    syntax: Mapping[str, Syntax]
    play: Callable[[MatchState[HandT], Entry], MatchState[HandT]]
    win_game: Callable[[MatchState[HandT], Side], MatchState[HandT]]
    buttons: tuple[Entry, ...]  # the entries that need no number, card or text
    expand: Callable[[MatchState[HandT], str], list[Entry] | None]  # a tablet's shorthand, as entries
    reopens: Callable[[Entry], bool] = lambda _entry: False  # may be entered once the match has ended
    next_hand: Callable[[HandT], HandT] = lambda hand: hand.dropped()  # after one that has won a game
    # Gives a house's award of so many points, where the game has limits of its own on them.
    give_award: Callable[[MatchState[HandT], Side, int], MatchState[HandT]] | None = None

    time_zone: str = "UTC"  # of where it is played, for a tournament that names none
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    board: Callable[[Situation], Board] = plain_board
    simple_board: Callable[[Situation], Board] | None = None  # for players, if `board` asks too much of them
    tally_steps: tuple[int, ...] = (1, 2, 3, 4)  # the buttons of a free tally
    form_values: Callable[[Situation], Mapping[str, object]] = lambda _now: {}  # for its own forms on the tablet
    follow_ups: Callable[[Entry, Words], Sequence[FollowUp]] = lambda _entry, _words: ()
    blanks: Callable[[Rules, Words], Sequence[Blank]] = lambda _rules, _words: ()  # its entries that take numbers
    # Who wins by what an entry shows, whether or not it can be entered now. Raises `Refusal` for what cannot be shown.
    verdict: Callable[[MatchState[HandT], Entry, Words], str] = lambda _state, _entry, _words: ""
    score_picture: Callable[[Rules, int, Translator], ScorePicture] = lambda _rules, _score, _language: ScorePicture()
    rulebook: Callable[[Rules, Words], Rulebook] = lambda _rules, _words: Rulebook()
    tally: Callable[[Moves, Side], dict[str, int]] = common_tally
    measures: Sequence[Measure] = ()
    # Given the buttons that are live.
    random_entry: Callable[[MatchState[HandT], Sequence[Entry], random.Random], Entry] = _any_entry
    race: Race | None = None  # for winning chances. With none, points are taken to come a step at a time
    # Given the state before a hand, and the plays that it has now. With none, no page offers to correct whole hands.
    hand_form: Callable[[MatchState[HandT], Moves, Words], HandForm] | None = None
    # The same play on a sheet that has the pairs the other way round.
    mirrored: Callable[[Sequence[Entry]], list[Entry]] = lambda entries: [with_sides_swapped(each) for each in entries]

    def __post_init__(self) -> None:
        with_the_houses = dict.fromkeys((*self.options, *HOUSE_OPTIONS))  # every game has them
        object.__setattr__(self, "options", tuple(with_the_houses))

    @property
    def title(self) -> str:
        return self.vocabulary.title or self.name

    def words(self, translator: Translator, names: Names = LETTERS) -> Words:
        return Words(self.vocabulary, translator, names)

    @property
    def default_preset(self) -> str:
        return next(iter(self.presets))

    def option(self, name: str) -> Option:
        for option in self.options:
            if option.name == name:
                return option
        raise Refusal(Code.BAD_OPTION, case="name", name=name[:40], allowed=", ".join(o.name for o in self.options))

    def value(self, name: str, given: object) -> str:
        """Returns an option's value as it is stored, from text, a number or a boolean."""
        option = self.option(name)
        if option is AWARDS:
            return checked_awards(str(given), self.score_step)
        value = ("yes" if given else "no") if isinstance(given, bool) else folded(str(given)).strip()
        if value not in option.values:
            raise Refusal(Code.BAD_OPTION, case="value", name=name, value=value[:40], allowed=", ".join(option.values))
        return value

    def rules(
        self, preset: str | None = None, options: Mapping[str, object] | None = None, version: int = RULES_VERSION
    ) -> Rules:
        """Returns the default rules, with the preset over them and `options` over both."""
        preset = preset or self.default_preset
        if preset not in self.presets:
            raise Refusal(
                Code.BAD_OPTION, case="value", name="preset", value=preset[:40], allowed=", ".join(self.presets)
            )
        values = {option.name: option.default for option in self.options} | dict(self.presets[preset])
        values |= {name: self.value(name, given) for name, given in (options or {}).items()}
        name, needed = self.play_all_needs
        if values["play_all"] == "yes" and values[name] != needed:
            raise Refusal(Code.BAD_OPTION, case="play_all", name=name, value=needed).in_game(self.name)
        return Rules(self.name, values, self.target(values), version)

    def stamped_options(self, rules: Rules) -> dict[str, str]:
        """Returns the options that go into the digest by which a tap names its rules."""
        stamped = (each for each in self.options if not each.is_variant or rules[each.name] != each.default)
        return {option.name: rules[option.name] for option in stamped}

    def changed_options(self, rules: Rules) -> dict[str, str]:
        return {option.name: rules[option.name] for option in self.options if rules[option.name] != option.default}
