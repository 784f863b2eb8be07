"""An elimination stage laid out in columns, and cut into parts that fit a screen or a sheet of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from tournament.formats.plan import Section
from tournament.models import Stage
from tournament.selectors.matches import MatchCard, match_cards

TALLEST_ON_SCREEN = 32  # matches in a part's first column
TALLEST_CLOSING_PART = 8

Columns = list[list[int]]  # match numbers


@dataclass(frozen=True, slots=True)
class Part:
    key: str
    title: str
    columns: Columns


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    cards: list[MatchCard]  # byes too, so that each match lines up with the one that it feeds
    joins: str  # how it leads to the next column: "two" matches into one, "one" into one, or "" at the end


@dataclass(frozen=True, slots=True)
class DrawnPart:
    key: str
    title: str
    columns: list[Column]


def bracket_parts(stage: Stage, tallest: int = TALLEST_ON_SCREEN) -> list[Part]:
    """In playing order within each section, so a large section's closing rounds come after its sectors."""
    rounds: dict[str, dict[int, list[int]]] = {}
    matches = stage.matches.order_by("number").values_list("section", "round__number", "number", "state")
    for section, round_number, number, state in matches:
        if section == Section.SECOND_FINAL and state == "bye":
            continue
        section = Section.GRAND_FINAL if section == Section.SECOND_FINAL else section
        rounds.setdefault(section, {}).setdefault(round_number, []).append(number)
    titles = {
        Section.MAIN: _("Winners' side") if stage.format == Stage.Format.DOUBLE_ELIMINATION else "",
        Section.LOSERS: _("Losers' side"),
    }
    return [
        part
        for section, columns in rounds.items()
        for part in _cut(str(section), titles.get(Section(section), ""), list(columns.values()), tallest)
    ]


def draw_parts(stage: Stage, parts: Sequence[Part]) -> list[DrawnPart]:
    """Reads only the matches of these parts."""
    numbers = [number for part in parts for column in part.columns for number in column]
    matches = stage.matches.filter(number__in=numbers) if len(numbers) < 900 else stage.matches.all()
    cards = {card.number: card for card in match_cards(matches, [stage])}
    drawn = []
    for part in parts:
        columns = [[cards[number] for number in column] for column in part.columns]
        while columns and all(card.state == "bye" for card in columns[0]):
            columns.pop(0)
        joins = ["one" if len(column) == len(after) else "two" for column, after in pairwise(columns)]
        shown = [
            Column(column[0].round_name, column, join) for column, join in zip(columns, [*joins, ""], strict=False)
        ]
        if shown:
            drawn.append(DrawnPart(part.key, part.title, shown))
    return drawn


def _cut(key: str, title: str, columns: Columns, tallest: int) -> list[Part]:
    parts: list[Part] = []
    while columns and len(columns[0]) > tallest:
        count = len(columns[0]) // tallest
        shared_out = [column for column in columns if len(column) >= count]
        for sector in range(count):
            pieces = [
                column[sector * len(column) // count : (sector + 1) * len(column) // count] for column in shared_out
            ]
            name = _("Sector %(number)s") % {"number": len(parts) + 1}
            parts.append(Part(f"{key}-{len(parts) + 1}", f"{title} · {name}" if title else name, pieces))
        columns = [
            column for column in columns if len(column) < count or len(column) <= min(tallest, TALLEST_CLOSING_PART)
        ]
    if parts:
        title = f"{title} · {_('Closing rounds')}" if title else _("Closing rounds")
    return [*parts, Part(key, title, columns)] if columns else parts
