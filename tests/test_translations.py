import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from datetime import date

import polib
import pytest
from django.utils import translation
from django.utils.formats import date_format

from rules_engine import common_words
from rules_engine.entries import COMMON_SYNTAX
from rules_engine.errors import Code, Notice, Refusal
from rules_engine.games import GAMES
from rules_engine.state import Ending
from tests.servers import ROOT
from tournament.core.words.games import game_words
from tournament.entrants.words import MESSAGES
from tournament.formats.tiebreaks import Tiebreak
from tournament.rosters.roster import NoticeCode
from tournament.setup.words.audit import ACTIONS
from tournament.stages.words.standings import TIEBREAKS

LANGUAGES = ["es", "ca"]
PACKAGES = ["rules_engine", "scoring", "tournament"]
PLACEHOLDER = re.compile(r"%\(\w+\)s|\{\w+\}")


def catalog(language, root=ROOT):
    return polib.pofile(str(root / "tournament/locale" / language / "LC_MESSAGES/django.po"))


def nodes(packages, kind):
    for package in packages:
        for file in (ROOT / package).rglob("*.py"):
            yield from (
                node for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))) if isinstance(node, kind)
            )


def calls(packages, name):
    return [node for node in nodes(packages, ast.Call) if getattr(node.func, "id", None) == name]


def test_every_marked_string_is_in_the_catalogs(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("No gettext, which finds the marked strings: install it (Debian: apt-get install gettext)")
    for folder in (*PACKAGES, "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "*.po"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "tournament.project.settings"}
    subprocess.run([sys.executable, "manage.py", "makemessages", "-l", "es"], cwd=tmp_path, env=environment, check=True)
    marked = {(entry.msgctxt, entry.msgid) for entry in catalog("es", tmp_path)}
    assert len(marked) > 500
    for language in LANGUAGES:
        assert marked ^ {(entry.msgctxt, entry.msgid) for entry in catalog(language)} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_with_its_placeholders(language):
    for entry in catalog(language):
        assert entry.translated(), entry.msgid
        found = set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
        assert set(PLACEHOLDER.findall(entry.msgstr + "".join(entry.msgstr_plural.values()))) == found, entry.msgid


def test_no_string_is_marked_inside_an_f_string_where_extraction_misses_it():
    inside = [
        node for string in nodes(PACKAGES, ast.JoinedStr) for node in ast.walk(string) if isinstance(node, ast.Call)
    ]
    marked = [call for call in inside if ast.unparse(call.func).endswith(("_", "gettext"))]
    assert [ast.unparse(call) for call in marked if isinstance(call.args[0], ast.Constant)] == []


def refusals_raised(*packages):
    for call in calls(packages, "Refusal"):
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        case = keywords.pop("case", call.args[2] if len(call.args) > 2 else None)
        params = {name: {"side": "A", "verb": "truc"}.get(name, "7o") for name in keywords}
        yield Refusal(Code[call.args[0].attr], "6a", case.value if case else "", **params)


@pytest.mark.parametrize("language", [*LANGUAGES, "en"])
@pytest.mark.parametrize("name", ["cuarenta", "truc"])
def test_every_refusal_that_a_game_raises_has_a_message_in_its_own_words(name, language):
    others = [refusal for other in GAMES if other != name for refusal in refusals_raised(f"rules_engine/{other}")]
    raised = Counter((each.code, each.case) for each in refusals_raised("rules_engine", "scoring", "tournament"))
    raised -= Counter((each.code, each.case) for each in others)
    assert set(raised) == {*common_words.REFUSALS, *GAMES[name].vocabulary.refusals}
    with translation.override(language):
        for refusal in refusals_raised("rules_engine", "scoring"):
            if (refusal.code, refusal.case) in raised:
                assert game_words(name).refusal(refusal).endswith(" 6a")


def test_every_other_code_has_words():
    vocabularies = [game.vocabulary for game in GAMES.values()]
    assert {code for each in vocabularies for code, _ in (*each.refusals, *common_words.REFUSALS)} == set(Code)
    assert {notice for each in vocabularies for notice in each.notices} == set(Notice)
    assert {ending for each in vocabularies for ending in (*each.endings, *common_words.ENDINGS)} == set(Ending)
    assert set(MESSAGES) == set(NoticeCode)
    assert set(TIEBREAKS) == set(Tiebreak)
    for game in GAMES.values():
        assert {*game.syntax, *COMMON_SYNTAX} <= {*game.vocabulary.verbs, *common_words.VERBS}
        assert set(game.presets) == set(game.vocabulary.presets)
        questions = {**common_words.OPTIONS, **game.vocabulary.options}
        for option in game.options:
            assert all(value.isdigit() or value in questions[option.name].answers for value in option.values)
    actions = {call.args[2].value for call in calls(PACKAGES, "audit") if isinstance(call.args[2], ast.Constant)}
    assert actions <= set(ACTIONS)


@pytest.mark.parametrize(
    ("language", "dates"),
    [("ca", ["3 de gener de 2027", "3 d'abril de 2027"]), ("es", ["3 de enero de 2027", "3 de abril de 2027"])],
)
def test_a_long_date_has_its_prepositions(language, dates):
    with translation.override(language):
        assert [date_format(date(2027, month, 3)) for month in (1, 4)] == dates
