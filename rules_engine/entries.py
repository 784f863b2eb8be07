"""Defines an entry of a match, and reads its line of text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules_engine.errors import Code, Refusal
from rules_engine.sides import Score, Side

SIDE = "[ab]"
NUMBER = "[0-9]{1,12}"
SCORE = f"{NUMBER}-{NUMBER}"

_VERB = re.compile(r"([^\s#=]*) ?(.*)")
_LEADING_WORD = re.compile(r"([0-9]+ ?[-–] ?[0-9]+|[^\s#]+)(.*)")
_STATED = re.compile(rf"(.*?) ?= ?({NUMBER})")
_SIDE_OR_SEAT = re.compile(f"{SIDE}[12]?")
_NOT_ON_ONE_LINE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Syntax:
    """Describes what may follow a verb: words that fit `pattern`, then perhaps free text."""

    pattern: str
    example: str
    takes_text: bool = False
    needs_text: bool = False
    is_valued: bool = False  # like a game's own entries, it can end in "= N" and a comment


@dataclass(frozen=True, slots=True)
class Entry:
    verb: str
    words: tuple[str, ...] = ()
    text: str = ""
    stated: int | None = None  # the "= N" that the judge wrote down

    @property
    def side(self) -> Side:
        return Side(self.words[0][0])

    @property
    def names_a_side(self) -> bool:
        return bool(self.words) and self.words[0][0] in "AB"

    @property
    def score(self) -> Score:
        first, second = self.words[0].split("-")
        return int(first), int(second)

    def __str__(self) -> str:
        stated = "" if self.stated is None else f"= {self.stated}"
        return " ".join(part for part in (self.verb, *self.words, self.text, stated) if part)


COMMON_SYNTAX = {
    "marcador": Syntax(SCORE, "marcador 20-16", takes_text=True),
    "parcial": Syntax(SCORE, "parcial 40-22"),
    "resultado": Syntax(SCORE, "resultado 2-1"),
    "ausente": Syntax(f"{SIDE}|ambos", "ausente A"),
    "abandona": Syntax(SIDE, "abandona A"),
    "decide": Syntax(SIDE, "decide A …", takes_text=True, needs_text=True),
    "tiempo": Syntax("", "tiempo"),
    "sancion": Syntax(SIDE, "sancion A …", takes_text=True, needs_text=True),
    "amonesta": Syntax(SIDE, "amonesta A …", takes_text=True, needs_text=True),
    "premio": Syntax(SIDE, "premio A flor", takes_text=True, needs_text=True, is_valued=True),
    "suma": Syntax(f"{SIDE} {NUMBER}", "suma A 2"),
    "suspende": Syntax("", "suspende …", takes_text=True, needs_text=True),
    "reanuda": Syntax("", "reanuda"),
    "nota": Syntax("", "nota …", takes_text=True, needs_text=True),
    "deshacer": Syntax("", "deshacer"),
}
UNDO = Entry("deshacer")


def folded(text: str) -> str:
    """Returns the text in lower case, without accents or invisible marks."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def one_line(text: str) -> str:
    """Returns free text with its spaces tidied. It refuses a line break, which would start a new entry of the acta."""
    if _NOT_ON_ONE_LINE.search(text):
        raise Refusal(Code.MALFORMED, case="line_break")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def without_comment(text: str) -> str:
    return text.partition("#")[0].strip()


def read_entry(line: str, game_syntax: Mapping[str, Syntax]) -> Entry:
    line = one_line(line.strip("\r\n"))
    head, rest = _split(_VERB, line)
    verb = folded(head)
    syntax = game_syntax.get(verb) or COMMON_SYNTAX.get(verb)
    if syntax is None:
        raise Refusal(Code.MALFORMED, case="verb", word=head[:40])
    text, stated = "", None
    if syntax.is_valued or not syntax.takes_text:
        rest = without_comment(rest)
        if (syntax.is_valued or verb in game_syntax) and (found := _STATED.fullmatch(rest)):
            rest, stated = found[1], int(found[2])
    if syntax.takes_text:
        rest, text = _split(_LEADING_WORD, rest) if syntax.pattern else ("", rest)
    words = _tidied(rest)
    if not re.fullmatch(syntax.pattern, words):
        raise Refusal(Code.MALFORMED, case="words", example=syntax.example)
    if syntax.needs_text and not text:
        raise Refusal(Code.MALFORMED, case="text", example=syntax.example)
    return Entry(
        verb, tuple(word.upper() if _SIDE_OR_SEAT.fullmatch(word) else word for word in words.split()), text, stated
    )


def _split(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    found = pattern.fullmatch(text)
    return (found[1], found[2].strip()) if found else ("", text)


def _tidied(words: str) -> str:
    words = re.sub(r" ?\+ ?", "+", folded(words).replace("–", "-"))
    return re.sub(r"^([0-9]+) ?- ?([0-9]+)$", r"\1-\2", words)


def with_sides_swapped(entry: Entry) -> Entry:
    """Returns the entry with each side's letter changed for its rival's, and its score reversed."""

    def swapped(word: str) -> str:
        if re.fullmatch(SCORE, word):
            return "-".join(reversed(word.split("-")))
        return Side(word).rival.value if word in tuple(Side) else word

    return replace(entry, words=tuple(map(swapped, entry.words)))


def with_numbers(entry: Entry, text: str, game_syntax: Mapping[str, Syntax]) -> str | None:
    """Returns the entry's line with the numbers of `text` in place of its own, or None if the entry is not made of
    numbers.
    """
    syntax = game_syntax.get(entry.verb) or COMMON_SYNTAX[entry.verb]
    between = {SCORE: "-", f"{NUMBER} {NUMBER}": " "}.get(syntax.pattern)
    if not (between and re.fullmatch(r"[0-9\s–-]+", text)):
        return None
    return f"{entry.verb} {between.join(re.findall('[0-9]+', text))} {entry.text}".strip()
