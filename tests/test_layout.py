"""The rules of the layout that import-linter cannot see."""

import re
from importlib import import_module

from django.conf import settings
from django.urls import URLResolver

from tests.servers import ROOT
from tournament.project.urls import FEATURES

LAYERS = {"views", "api", "forms", "services", "selectors", "words", "urls", "management", "static"}
# The parts of a feature that are none of those: pure readers and writers of files, and what `core` gives to all.
OTHER_PARTS = {
    "tournament/backups": {"archive", "commands", "databases", "rotation", "schedule", "servers", "uploads"},
    "tournament/core": {
        "addresses",
        "commands",
        "consent",
        "errors",
        "files",
        "languages",
        "runs",
        "spreadsheets",
        "staleness",
    },
    "tournament/event": {"images", "redrawing"},
    "tournament/fixtures": {"calendar_text", "date_text", "moments"},
    "tournament/public": {"ics"},
    "scoring/sharing": {"drawing"},
    "scoring/tablet": {"answers", "assets"},
    "scoring/transfer": {"exports"},
}


def found(pattern, *globs, unless="project"):
    files = [file for glob in globs for file in ROOT.glob(glob) if unless not in file.relative_to(ROOT).parts]
    assert files
    return [(file.name, hit[0]) for file in files for hit in re.finditer(pattern, file.read_text(encoding="utf-8"))]


def route_names(patterns):
    for each in patterns:
        yield from route_names(each.url_patterns) if isinstance(each, URLResolver) else [each.name]


def test_every_feature_has_the_same_file_names():
    for folder in (feature.replace(".", "/") for feature in FEATURES):
        parts = {path.stem for path in (ROOT / folder).iterdir() if not path.name.startswith("_")}
        assert parts - LAYERS == OTHER_PARTS.get(folder, set()), folder


def test_tournament_reaches_scoring_only_by_what_the_project_hands_in():
    modules = (import_module(f"{feature}.urls") for feature in FEATURES if feature.startswith("scoring."))
    names = {name for module in modules for name in route_names(module.urlpatterns)}
    assert set(settings.PAGES_HANDED_IN.values()) <= names
    by_name = rf"""(reverse\(|redirect\(|% url |% tab |post_button \S+ )["']({"|".join(names)})["']"""
    own = ("tournament/**/*.py", "templates/tournament/**/*.html", "templates/*.html", "templates/forms/*.html")
    assert found(rf"""{by_name}|\.sheets\b|sheets__|["']scoring/""", *own) == []


def test_only_a_games_own_package_and_the_demo_name_it():
    assert found(r"""["'](cuarenta|truc)["']""", "scoring/**/*.py", "tournament/**/*.py", unless="demo") == []
    assert found(r"""["'-](cuarenta|truc)\b""", "templates/**/*.html", "[st]*/**/static/**/*.css", unless="games") == []


def test_no_template_branches_on_a_games_or_a_states_name():
    assert found(r"""\.(game|state|status|format|role|kind|step|action|verb) *[!=]=""", "templates/**/*.html") == []
