"""Only the formats know which one a stage has."""

from tests.test_layout import found
from tournament.formats.registry import FORMATS


def test_only_the_formats_ask_which_format_a_stage_has():
    source = ("tournament/**/*.py", "scoring/**/*.py", "templates/**/*.html", "[st]*/**/static/tanteo/**/*.js")
    exempt = ("formats", "migrations", "demo")
    names = "|".join(name for name in FORMATS if name != "groups")  # which is also a route, and a key of many things
    classes = "|".join(type(each).__name__ for each in FORMATS.values())
    compared = r"""(\.format|\["format"\]|\.system(\.name)?) *([!=]=|(not )?in |is )"""
    named = rf"""["']({names})["']|format(__in)?=[\[(]?["']|data-is="({names}|groups)|import .*\b({classes})\b"""
    assert sorted(found(f"{compared}|{named}", *source, unless=exempt)) == [
        ("archive.py", '["format"] !='),  # a backup's file format
        ("stage.py", ".system is "),  # whether it is still the default, whichever that is
    ]
