"""The rules of the layout that import-linter cannot see."""

import re
import subprocess
import sys
from collections import Counter

from tests.servers import ROOT
from tournament.project.urls import FEATURES

LAYERS = {"views", "api", "forms", "services", "selectors", "words", "urls", "management", "static"}
# The parts of a feature that are none of those: pure readers and writers of files, and what `core` gives to all.
OTHER_PARTS = {
    "tournament/backups": {"archive", "commands", "databases", "rotation", "schedule", "servers", "signals", "uploads"},
    "tournament/core": {
        "addresses",
        "cache",
        "commands",
        "consent",
        "errors",
        "files",
        "icons",
        "languages",
        "processes",
        "runs",
        "spreadsheets",
        "staleness",
        "xlsx",
    },
    "tournament/event": {"images", "redrawing"},
    "tournament/fixtures": {
        "calendar_columns",
        "calendar_lines",
        "calendar_text",
        "cross_tables",
        "date_text",
        "result_text",
        "start_times",
    },
    "tournament/pages/public": {"ics", "templatetags"},
    "tournament/matches": {"moves"},
    "scoring/pairs": {"apps", "letters"},
    "scoring/privacy": {"apps"},
    "tournament/pages/sharing": {"drawing"},
    "scoring/scorekeeper": {"files"},
    "scoring/tablet": {"answers", "assets"},
    "scoring/transfer": {"exports"},
}


def found(pattern, *globs, unless=("project",)):
    files = [file for glob in globs for file in ROOT.glob(glob) if not set(unless) & set(file.relative_to(ROOT).parts)]
    assert files
    return [(file.name, hit[0]) for file in files for hit in re.finditer(pattern, file.read_text(encoding="utf-8"))]


def test_every_feature_has_the_same_file_names():
    for folder in (feature.replace(".", "/") for feature in FEATURES):
        parts = {path.stem for path in (ROOT / folder).iterdir() if not path.name.startswith("_")}
        assert parts - LAYERS == OTHER_PARTS.get(folder, set()), folder


def test_only_the_pages_reach_the_tables_of_scoring():
    assert found(r"\.sheets|sheets__", "tournament/**/*.py", unless=("project", "server", "pages")) == []


def test_only_a_games_own_package_and_the_demo_name_it():
    assert found(r"""["'](cuarenta|truc)["']""", "scoring/**/*.py", "tournament/**/*.py", unless=["demo"]) == []
    assert (
        found(r"""["'-](cuarenta|truc)\b""", "templates/**/*.html", "[st]*/**/static/**/*.css", unless=["games"]) == []
    )


def test_no_template_shows_a_games_title_of_its_own_accord():
    assert found(r"Cuarenta|Truc\b", "templates/**/*.html", unless=["games"]) == []


def test_no_template_branches_on_a_games_or_a_states_name():
    assert found(r"""\.(game|state|status|format|role|kind|step|action|verb) *[!=]=""", "templates/**/*.html") == []


def test_the_first_page_does_not_wait_for_pydantic():
    script = "import sys, django; django.setup(); import tournament.project.urls, tournament.server.front"
    loaded = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"], cwd=ROOT, text=True)
    assert "scoring.tablet.views.sync" in loaded.split()
    assert "pydantic" not in loaded.split()


def test_no_two_classes_share_a_name():
    classes = found(
        r"(?m)^class (?!Command\b|Migration\b)\w+",
        "tournament/**/*.py",
        "scoring/**/*.py",
        "rules_engine/**/*.py",
        unless=(),
    )
    assert [name for name, count in Counter(name for _file, name in classes).items() if count > 1] == []
