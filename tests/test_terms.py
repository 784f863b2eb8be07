"""Holds the catalogs and the guides to the table of terms in the glossary."""

import re
from functools import cache

import pytest

from tests.servers import ROOT
from tests.test_translations import LANGUAGES, catalog

# What a game that names no parts of its own falls back on. Cuarenta and Truc name theirs.
FOR_OTHER_GAMES = {"Games", "games", "It is the match's result, in games"}
NOT_WORDS = re.compile(r"%\(\w+\)s|\{\w+\}|--\w+|`[^`]*`|\]\([^)]*\)")


def terms():
    section = (ROOT / "docs/glossary.md").read_text(encoding="utf-8").split("## On screen")[1].split("\n## ")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line.startswith("| ")]
    return [dict(zip(["en", "es", "ca", "not es", "not ca"], row, strict=True)) for row in rows[1:]]


def any_of(cell):
    words = (re.escape(word).replace(r"\*", r"\w*") for word in cell.split(", "))
    return re.compile(rf"(?<!\w)(?:{'|'.join(words)})(?!\w)", re.IGNORECASE)


@cache
def strings(language):
    """Returns each string's context, English and translation, with no placeholders or flags."""
    return [
        (entry.msgctxt, NOT_WORDS.sub("", entry.msgid), NOT_WORDS.sub("", text))
        for entry in catalog(language)
        for text in entry.msgstr_plural.values() or [entry.msgstr]
    ]


def banned_in(texts, language):
    banned = any_of(", ".join(filter(None, (term[f"not {language}"] for term in terms()))))
    return [(found[0], text) for text in texts if (found := banned.search(text))]


def lacking(term, among, language):
    word, _, context = term["en"].partition(", in a ")
    english, wanted = any_of(f"{word}, {word}s" if context else word), any_of(term[language])
    using = [text for within, source, text in among if english.search(source) and context in ("", within)]
    assert using, f"No string has “{term['en']}”"
    return [text for text in using if not wanted.search(text)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_string_has_a_banned_word(language):
    texts = [text for _, source, text in strings(language) if source not in FOR_OTHER_GAMES]
    assert banned_in(texts, language) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_guide_has_a_banned_word(language):
    guides = [path.read_text(encoding="utf-8") for path in (ROOT / "docs/guides").glob(f"*.{language}.md")]
    assert len(guides) > 1
    assert banned_in(NOT_WORDS.sub("", "\n".join(guides)).splitlines(), language) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_has_its_translation(language):
    assert [(term["en"], text) for term in terms() for text in lacking(term, strings(language), language)] == []


def test_a_wrong_word_is_caught():
    texts = ["Próximos encuentros", "Cabezas de serie", "Mañana jugáis", "Próximas partidas"]
    assert [word for word, _ in banned_in(texts, "es")] == ["encuentros", "Cabezas de serie", "jugáis"]
    (jornada,) = (term for term in terms() if term["es"] == "jornada*")
    assert lacking(jornada, [("league", "Round 2", "Ronda 2"), (None, "Round 3", "Ronda 3")], "es") == ["Ronda 2"]
