"""What each field of an export may hold."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Any

from django.db import models

from rules_engine.common_words import ENDINGS
from rules_engine.games import GAMES
from rules_engine.sides import Side
from scoring.models import MAX_LINE
from scoring.transfer.exports.layout import Part
from tournament.formats.plan import Origin, Section
from tournament.formats.resolve import Gap, State
from tournament.formats.tiebreaks import Tiebreak
from tournament.models.settings import setting_of
from tournament.rosters.roster import MAX_GROUP_NAME

Check = Callable[[Any], bool]

MAX_FIGURE = 2**31 - 1  # PostgreSQL's, so that a file is good for both databases or for neither
MAX_TEXT = 2 * MAX_LINE  # an entry grows a little when it is tidied
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x01-\x1f\x7f-\x9f\u2028\u2029]")


def is_figure(value: Any) -> bool:
    return type(value) is int and 0 <= value <= MAX_FIGURE


def is_text(value: Any) -> bool:
    return isinstance(value, str) and not _UNSTORABLE.search(value)


def is_moment(value: Any) -> bool:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    return moment.tzinfo is not None and datetime.min.year < moment.year < datetime.max.year


def _is_count(value: Any) -> bool:
    return is_figure(value) and value > 0


def _is_name(value: Any) -> bool:
    """An acta's headers hold it, and they take no line break or control character."""
    return bool(value.strip()) and not _CONTROL.search(value)


def _one_of(values: Iterable[str]) -> Check:
    allowed = frozenset(values)
    return lambda value: isinstance(value, str) and value in allowed


def _list_of(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def _map_of(check: Check) -> Check:
    return lambda value: isinstance(value, dict) and all(map(is_text, value)) and all(map(check, value.values()))


def _is_detail(value: Any) -> bool:
    return value is None or isinstance(value, int) or is_text(value)


def _is_decision(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys() != {"order", "method", "reason"}:
        return False
    return _list_of(is_figure)(value["order"]) and is_text(value["method"]) and is_text(value["reason"])


def _is_lineup(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys() - {"stood_in"} != {"name", "players"}:
        return False
    if not _list_of(is_figure)(value.get("stood_in", [])):
        return False
    return is_text(value["name"]) and not _CONTROL.search(value["name"]) and _list_of(is_text)(value["players"])


def _record_of(**checks: Check) -> Check:
    return lambda value: (
        isinstance(value, dict) and value.keys() == checks.keys() and all(checks[key](value[key]) for key in checks)
    )


def _is_table(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("final|[0-9]{1,9}/[0-9]{1,9}", value))


def _is_group_name(value: Any) -> bool:
    return is_text(value) and len(value) <= MAX_GROUP_NAME


_is_levels = _list_of(_list_of(is_figure))
_is_place = _record_of(
    table=_is_table,
    place=lambda value: type(value) is int and _is_count(abs(value)),
    into=_is_group_name,
)


def _is_day(value: Any) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False


def _is_hour(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("(([01][0-9]|2[0-3]):[0-5][0-9])?", value))


def _is_link(value: Any) -> bool:
    is_whole = _record_of(
        pair=is_figure, entrant=is_figure, is_added=lambda flag: type(flag) is bool, moved_from=_is_group_name
    )
    return isinstance(value, dict) and is_whole({"moved_from": "", **value})


def _is_ending(value: str) -> bool:
    return not value or value in ENDINGS or any(value in game.vocabulary.endings for game in GAMES.values())


# Where a field's type does not say enough. Every JSON field is here.
SHAPES: dict[str, Check] = {
    "tournament.slug": lambda value: bool(re.fullmatch("[-a-zA-Z0-9_]+", value)),
    "tournament.name": _is_name,
    "tournament.game": GAMES.__contains__,
    "tournament.options": _map_of(is_text),
    "tournament.open_options": _list_of(is_text),
    "tables.number": _is_count,
    "entrants.name": _is_name,
    "entrants.players": _list_of(is_text),
    "entrants.substitutes": _list_of(is_text),
    "entrants.home_day": lambda value: value < 7,
    "entrants.home_hour": _is_hour,
    "stages.number": _is_count,
    "stages.group_count": _is_count,
    "stages.group_order": _list_of(is_text),
    "stages.legs": _is_count,
    "stages.proposed": _list_of(is_figure),
    "stages.left_before": _list_of(is_figure),
    "stages.drawn_from": _list_of(is_figure),
    "stages.tiebreaks": _list_of(_one_of(Tiebreak)),
    "stages.tie_decisions": _list_of(_is_decision),
    "stages.season": _record_of(
        first_day=_is_day,
        weekday=lambda value: value is None or (is_figure(value) and value < 7),
        hour=_is_hour,
        skipped=_list_of(_is_day),
        weeks_apart=_is_count,
    ),
    "stages.format_options": _map_of(is_figure),
    "stages.options": _map_of(is_text),
    "stages.final_options": _map_of(is_text),
    "groups.number": _is_count,
    "rounds.number": _is_count,
    "rounds.paired_from": _list_of(lambda value: _list_of(is_figure)(value) and len(value) == 2),
    "matches.section": _one_of(Section),
    "matches.state": _one_of(State),
    "matches.winner": _one_of(["", *Side]),
    "matches.ending": _is_ending,
    "slots.side": _one_of(Side),
    "slots.origin": _one_of(Origin),
    "slots.gap": _one_of(["", *Gap]),
    "slots.lineup": _is_lineup,
    "sheets.game": GAMES.__contains__,
    "sheets.rules_version": _is_count,
    "sheets.options": _map_of(is_text),
    "sheets.agreed_options": _map_of(is_text),
    "sheets.tallies": _map_of(_map_of(is_figure)),
    "sheets.vouched_by": _one_of(["", "A", "B", "AB", "BA"]),
    "judge_links.tables": _list_of(is_figure),
    "sources.slug": lambda value: bool(re.fullmatch("[-a-zA-Z0-9_]+", value)),
    "sources.places": _list_of(_is_place),
    "sources.tables": _map_of(_is_levels),
    "sources.declined": _list_of(is_figure),
    "sources.rulings": _list_of(_is_levels),
    "sources.entered": _list_of(_is_link),
    "audit.details": _map_of(lambda value: _is_detail(value) or _list_of(_is_detail)(value)),
}


def check_for(part: Part, column: str) -> Check:
    field = part.model_field(column)
    has_type, has_shape = _check_by_type(field), SHAPES.get(f"{part.name}.{column}")
    return lambda value: field.null if value is None else has_type(value) and (not has_shape or has_shape(value))


def _check_by_type(field: models.Field[Any, Any]) -> Check:
    if isinstance(field, models.JSONField):
        return lambda value: isinstance(value, list | dict)
    if field.choices:
        return _one_of([*(value for value, _label in field.flatchoices), *([""] if field.blank else [])])
    if isinstance(field, models.CharField) and (setting := setting_of(field)) and setting.choices:
        return _one_of(value for value, _label in setting.choices)
    if isinstance(field, models.BooleanField):
        return lambda value: isinstance(value, bool)
    if isinstance(field, models.DateTimeField):
        return is_moment
    if isinstance(field, models.CharField | models.TextField):
        longest = field.max_length or MAX_TEXT
        return lambda value: is_text(value) and len(value) <= longest
    assert isinstance(field, models.IntegerField | models.ForeignKey), field
    may_be_negative = type(field) is models.IntegerField
    return (lambda value: type(value) is int and abs(value) <= MAX_FIGURE) if may_be_negative else is_figure
