"""Holds the only list of the formats."""

from collections.abc import Callable

from tournament.formats.base import Format, FormatOption
from tournament.formats.double_elimination import DoubleElimination
from tournament.formats.knockout import Knockout
from tournament.formats.lives import Lives
from tournament.formats.round_robin import RoundRobin
from tournament.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    each.name: each for each in (Knockout(), DoubleElimination(), RoundRobin(), Swiss(), Lives())
}

DEFAULT_FORMAT = Knockout.name
ALL_PLAY_ALL = RoundRobin.name  # for the stages that Tanteo sets up itself: a play-off, and a list's own groups


def formats_where(test: Callable[[Format], object]) -> list[str]:
    """Returns the names of the formats that pass a test, for use in a query or a form."""
    return [name for name, each in FORMATS.items() if test(each)]


def format_options() -> dict[str, FormatOption]:
    """Returns the options of all the formats, by name."""
    return {option.name: option for each in FORMATS.values() for option in each.options}
