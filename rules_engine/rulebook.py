"""Defines the parts of a game's rules as people read them, written out for one set of options."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.errors import HOUSE_RULE
from rules_engine.house import awards_in
from rules_engine.options import Rules
from rules_engine.words import Words


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    rule: str = ""  # as refusals cite it


@dataclass(frozen=True, slots=True)
class PointTable:
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    holds_figures: bool = False


@dataclass(frozen=True, slots=True)
class RulebookSection:
    title: str
    rule: str
    paragraphs: Sequence[Paragraph]
    table: PointTable | None = None
    closing: str = ""  # under the table
    cards: Sequence[Sequence[str]] = ()  # of the Spanish deck, equals together and the strongest first


@dataclass(frozen=True, slots=True)
class Rulebook:
    source: str = ""
    sections: Sequence[RulebookSection] = ()


def sentences(*texts: str) -> str:
    """Joins the texts that are not empty."""
    return " ".join(filter(None, texts))


def house_sections(rules: Rules, words: Words, how_awards_count: str) -> list[RulebookSection]:
    """Returns a section on the house's awards and free tally, if the match has either."""
    _, awards = words.gettext, awards_in(rules["awards"]).values()
    free = _("This match is a free tally. Points are added as they are given, and nothing checks what they are for.")
    texts = [free] * rules.is_on("free_tally") + [how_awards_count] * bool(awards and how_awards_count)
    rows = [(words.award_name(each.name), each.points or _(words.vocabulary.whole_game)) for each in awards]
    table = PointTable((words.verb("premio"), _("Points")), rows) if rows else None
    return [RulebookSection(_("Rules of the house"), HOUSE_RULE, list(map(Paragraph, texts)), table)] if texts else []


def length_of_a_match(rules: Rules, words: Words) -> str:
    every_game = words.gettext("All the %(games)s are played, and each counts.") % words.terms()
    return sentences(words.answer("games_to_win", rules["games_to_win"]) + ".", every_game * rules.is_on("play_all"))
