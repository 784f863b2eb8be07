"""Puts one game's entries, results, options and refusals in one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules_engine import common_words
from rules_engine.entries import Entry
from rules_engine.errors import ACTA_RULE, Code, Refusal
from rules_engine.house import awards_in
from rules_engine.options import AWARDS, Option, Rules
from rules_engine.sides import Side
from rules_engine.state import GameResult, MatchState
from rules_engine.vocabulary import OptionQuestion, Translator, Vocabulary

Names = Mapping[Side, str]
LETTERS: Names = {Side.A: "A", Side.B: "B"}

_WITH_A_SCORE = ("marcador", "parcial", "resultado")


@dataclass(frozen=True, slots=True)
class Words:
    vocabulary: Vocabulary
    translator: Translator
    names: Names = field(default_factory=lambda: LETTERS)  # of the two pairs
    players: Mapping[str, str] = field(default_factory=dict)  # by seat as they are listed, those that are known
    turned: frozenset[Side] = frozenset()
    renamed: Mapping[str, str] = field(default_factory=dict)  # verbs, by the match's rules

    def gettext(self, message: str) -> str:
        return message and self.translator.gettext(message)  # to gettext, an empty message is the catalog's header

    def terms(self) -> dict[str, str]:
        """Returns what the game calls the parts of a match, as a message's "%(game)s" and "%(games)s"."""
        words = self.vocabulary
        return {"game": self.gettext(words.game_in_a_sentence), "games": self.gettext(words.games_in_a_sentence)}

    def verb(self, verb: str) -> str:
        return self.gettext(self.renamed.get(verb, "")) or self._look_up(
            verb, self.vocabulary.verbs, common_words.VERBS
        )

    def award_name(self, name: str) -> str:
        return name[:1].upper() + name[1:]

    def under(self, rules: Rules) -> "Words":
        """Returns these words with each call named as those rules name it."""
        renamed = self.vocabulary.verbs_under(rules)
        return self if renamed == self.renamed else replace(self, renamed=renamed)

    def notice(self, notice: str) -> str:
        return self._look_up(notice, self.vocabulary.notices, {})

    def preset(self, preset: str) -> str:
        return self._look_up(preset, self.vocabulary.presets, {})

    def ending(self, ending: str | None) -> str:
        return self._look_up(ending, self.vocabulary.endings, common_words.ENDINGS) if ending else ""

    def card(self, card: str) -> str:
        return self.vocabulary.card_name(card, self.translator)

    def seated(self, state: MatchState[Any]) -> "Words":
        """Returns these words with the players where they sat at that moment, and under the match's rules."""
        return (self if state.turned == self.turned else replace(self, turned=state.turned)).under(state.rules)

    def player(self, seat: str, *, names_the_pair: bool = True) -> str:
        """Returns the name of the player at a seat or, if that is not known, their place in their pair."""
        listed = f"{seat[0]}{3 - int(seat[1])}" if seat[0] in self.turned else seat
        if listed in self.players or self.names == LETTERS:
            return self.players.get(listed, seat)
        unnamed = self.gettext("player %(number)s of %(pair)s") if names_the_pair else self.gettext("player %(number)s")
        return unnamed % {"number": listed[1], "pair": self.names[Side(seat[0])]}

    def entry_title(self, entry: Entry) -> str:
        """Returns what an entry is, without the pair's name."""
        if entry.verb == "premio":
            return self.award_name(entry.text)
        own = self.vocabulary.title_of(entry, self.translator, self.player)
        if own and entry.verb == "nota":  # one that the game wrote, in its notation
            return own
        title = own or self.verb(entry.verb)
        if entry.verb in _WITH_A_SCORE:
            title = f"{title} {entry.words[0]}"
        elif entry.verb == "ausente" and not entry.names_a_side:
            title = self.gettext("Neither pair turned up")
        return f"{title}: {entry.text}" if entry.text else title

    def entry_label(self, entry: Entry) -> str:
        """Returns what an entry is and whose, for when its effect is not known."""
        title, side = self.entry_title(entry), self.vocabulary.side_of(entry)
        return f"{title}, {self.names[side]}" if side else title

    def numbered_game(self, number: int) -> str:
        return self.gettext(self.vocabulary.numbered_game) % {"number": number}

    def game_won(self, result: GameResult) -> str:
        if result.winner is None:
            return self.gettext("Level when time ran out, %(score)s") % {"score": "{}-{}".format(*result.score)}
        params = {"pair": self.names[result.winner], "score": f"{max(result.score)}-{min(result.score)}"}
        parts = self.gettext(self.vocabulary.game_won) % params, self.gettext(self.vocabulary.remark_on(result))
        return " · ".join(filter(None, parts))

    def match_won(self, state: MatchState[Any]) -> str:
        if state.winner is None:
            return self.gettext("Neither pair turned up")
        params = {"pair": self.names[state.winner], "games": f"{max(state.games)}-{min(state.games)}"}
        return " ".join([self.gettext("Match to %(pair)s, %(games)s") % params, self.ending(state.ending)]).strip()

    def standing(self, state: MatchState[Any]) -> str:
        """Returns each game's score, after the result if there is one."""
        scores = [game.score for game in state.results] + ([] if state.is_over else [state.score])
        games = [f"{self.numbered_game(number)}: {a}-{b}" for number, (a, b) in enumerate(scores, 1)]
        return " · ".join([self.match_won(state), *games] if state.is_over else games)

    def option(self, name: str) -> str:
        return self.gettext(self._question(name).label).replace("%(games)s", self.terms()["games"])

    def answer(self, name: str, value: str) -> str:
        if name == AWARDS.name and (awards := awards_in(value).values()):
            return ", ".join(
                f"{each.name}: {each.points or self.gettext(self.vocabulary.whole_game)}" for each in awards
            )
        return self._look_up(value, self._question(name).answers, {})

    def choices(self, option: Option) -> list[tuple[str, str]]:
        values = sorted(option.values, key=int) if all(map(str.isdigit, option.values)) else option.values
        return [(value, self.answer(option.name, value)) for value in values]

    def questions_and_answers(self, options: Mapping[str, str]) -> list[tuple[str, str]]:
        return [(self.option(name), self.answer(name, value)) for name, value in options.items()]

    def rule(self, rule: str) -> str:
        named = self.vocabulary.named_rules.get(rule) or common_words.NAMED_RULES.get(rule)
        return self.gettext(named) if named else self.gettext("rule %(number)s") % {"number": rule}

    def refusal(self, refusal: Refusal) -> str:
        """Returns what is wrong, what would be right, and the rule."""
        key = refusal.code, refusal.case
        message = self.gettext(self.vocabulary.refusals.get(key) or common_words.REFUSALS[key])
        params = self.terms() | {name: self._parameter(name, value) for name, value in refusal.params.items()}
        if key == (Code.MALFORMED, "verb") and refusal.rule == ACTA_RULE:  # a stray word breaks no rule
            return message % params
        return f"{message % params}: {self.rule(refusal.rule)}"

    def refusal_on_a_form(self, refusal: Refusal) -> str:
        """Does what `refusal` does, but calls options by their labels, not by their names in an acta."""
        if refusal.case != "play_all":
            return self.refusal(refusal)
        name, value = str(refusal.params["name"]), str(refusal.params["value"])
        message = self.gettext("To play all the %(games)s, “%(option)s” must be “%(value)s”.")
        return message % (self.terms() | {"option": self.option(name), "value": self.answer(name, value)})

    def _parameter(self, name: str, value: str | int) -> str | int:
        if name == "side":
            return self.names[Side(str(value))]
        return {"verb": self.verb, "card": self.card, "seat": self.player}.get(name, str)(str(value))

    def _question(self, name: str) -> OptionQuestion:
        return self.vocabulary.options.get(name) or common_words.OPTIONS.get(name) or OptionQuestion(name)

    def _look_up(self, key: str, own: Mapping[str, str], common: Mapping[str, str]) -> str:
        message = own.get(key, common.get(key))
        return key if message is None else self.gettext(message)
