"""Gives the type of each field of an export, for pydantic to check."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Any, Literal, NotRequired, TypeVar

from django.db import models
from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter
from typing_extensions import TypedDict

from rules_engine.common_words import ENDINGS
from rules_engine.games import GAMES
from rules_engine.sides import Side
from scoring.models import MAX_LINE
from scoring.transfer.exports.layout import ExportPart, Row
from tournament.formats.plan import Origin, Section
from tournament.formats.resolve import Gap, State
from tournament.formats.tiebreaks import Tiebreak
from tournament.models.settings import setting_of
from tournament.rosters.history import RECORD_COLUMNS
from tournament.rosters.roster import MAX_GROUP_NAME

MAX_INTEGER = 2**31 - 1  # PostgreSQL's, so that a file is good for both databases or for neither
MAX_TEXT = 2 * MAX_LINE  # an entry grows a little when it is tidied

STORABLE = r"^[^\x00]*$"
_CONTROL = r"\x00-\x1f\x7f-\x9f\u2028\u2029"  # an acta's headers hold names, and take none of these
_NAME = rf"^[^{_CONTROL}]*[^{_CONTROL}\s][^{_CONTROL}]*$"
_SLUG = r"^[-a-zA-Z0-9_]+$"
_HOUR = r"^(([01][0-9]|2[0-3]):[0-5][0-9])?$"


def _as_datetime(text: str) -> datetime:
    found = datetime.fromisoformat(text)
    if found.tzinfo is None or not datetime.min.year < found.year < datetime.max.year:
        raise ValueError(text)
    return found


def _checked_day(text: str) -> str:
    if date.fromisoformat(text).isoformat() != text:
        raise ValueError(text)
    return text


def _one_of(values: Iterable[str]) -> Any:
    return Literal[tuple(map(str, values))]


Item = TypeVar("Item")
ListOf = Annotated[list[Item], Field(fail_fast=True)]
Text = Annotated[str, Field(pattern=STORABLE)]
Number = Annotated[int, Field(ge=0, le=MAX_INTEGER)]
Count = Annotated[int, Field(ge=1, le=MAX_INTEGER)]
SignedNumber = Annotated[int, Field(ge=-MAX_INTEGER, le=MAX_INTEGER)]
Weekday = Annotated[int, Field(ge=0, le=6)]
Day = Annotated[str, AfterValidator(_checked_day)]
GroupName = Annotated[Text, Field(max_length=MAX_GROUP_NAME)]
Levels = ListOf[ListOf[Number]]
Detail = Text | int | bool | None


class StoredTieDecision(TypedDict):
    order: ListOf[Number]
    method: Text
    reason: Text


class StoredLeaguePoints(TypedDict):
    win: SignedNumber
    loss: SignedNumber
    absent: SignedNumber


class StoredSeason(TypedDict):
    first_day: Day
    weekday: Weekday | None
    hour: Annotated[str, Field(pattern=_HOUR)]
    skipped: ListOf[Day]
    weeks_apart: Count


class StoredLineup(TypedDict):
    name: Annotated[str, Field(pattern=rf"^[^{_CONTROL}]*$")]
    players: ListOf[Text]
    stood_in: NotRequired[ListOf[Number]]


class AskedPlace(TypedDict):
    table: Annotated[str, Field(pattern=r"^(final|[0-9]{1,9}/[0-9]{1,9})$")]
    place: Count | Annotated[int, Field(ge=-MAX_INTEGER, le=-1)]
    into: GroupName


class EnteredPair(TypedDict):
    pair: Number
    entrant: Number
    is_added: bool
    moved_from: NotRequired[GroupName]


# The text fields that hold less than any text.
PATTERNS = {
    "tournament.slug": _SLUG,
    "tournament.name": _NAME,
    "entrants.name": _NAME,
    "entrants.home_hour": _HOUR,
    "sources.slug": _SLUG,
}


def shapes() -> dict[str, Any]:
    """Returns the types of the fields whose model does not say enough. Every JSON field is among them."""
    endings = ["", *ENDINGS, *(ending for game in GAMES.values() for ending in game.vocabulary.endings)]
    return {
        "tournament.game": _one_of(GAMES),
        "tournament.options": dict[Text, Text],
        "tournament.open_options": ListOf[Text],
        "tables.number": Count,
        "entrants.players": ListOf[Text],
        "entrants.substitutes": ListOf[Text],
        "entrants.home_day": Weekday,
        "entrants.paid_alone": Literal[0, 1, 2],
        "entrants.final_place": Count,
        "entrants.final_record": dict[_one_of(RECORD_COLUMNS), SignedNumber],  # type: ignore[misc]
        "stages.number": Count,
        "stages.group_count": Count,
        "stages.group_order": ListOf[Text],
        "stages.legs": Count,
        "stages.proposed": ListOf[Number],
        "stages.left_before": ListOf[Number],
        "stages.byes": ListOf[Number],
        "stages.drawn_from": ListOf[Number],
        "stages.tiebreaks": ListOf[_one_of(Tiebreak)],  # type: ignore[misc]
        "stages.tie_decisions": ListOf[StoredTieDecision],
        "stages.season": StoredSeason,
        "stages.format_options": dict[Text, Number],
        "stages.options": dict[Text, Text],
        "stages.league_points": StoredLeaguePoints,
        "stages.walkover_score": Annotated[list[Number], Field(min_length=2, max_length=2)],
        "stages.late_options": dict[Text, Text],
        "stages.late_from": Literal[1, 2],
        "stages.final_options": dict[Text, Text],
        "groups.number": Count,
        "rounds.number": Count,
        "rounds.paired_from": ListOf[Annotated[list[Number], Field(min_length=2, max_length=2)]],
        "matches.section": _one_of(Section),
        "matches.state": _one_of(State),
        "matches.winner": _one_of(["", *Side]),
        "matches.ending": _one_of(endings),
        "slots.side": _one_of(Side),
        "slots.origin": _one_of(Origin),
        "slots.gap": _one_of(["", *Gap]),
        "slots.lineup": StoredLineup,
        "sheets.game": _one_of(GAMES),
        "sheets.rules_version": Count,
        "sheets.options": dict[Text, Text],
        "sheets.agreed_options": dict[Text, Text],
        "sheets.tallies": dict[Text, dict[Text, Number]],
        "sheets.vouched_by": Literal["", "A", "B", "AB", "BA"],
        "judge_links.tables": ListOf[Number],
        "sources.places": ListOf[AskedPlace],
        "sources.tables": dict[Text, Levels],
        "sources.declined": ListOf[Number],
        "sources.rulings": ListOf[Levels],
        "sources.entered": ListOf[EnteredPair],
        "audit.details": dict[Text, Detail | ListOf[Detail]],
    }


def validator_of(part: ExportPart) -> TypeAdapter[list[Row]]:
    """Returns the validator of a part's rows. It converts nothing but datetimes, and stops at the first bad row."""
    known, columns = shapes(), {}
    for column in part.columns:
        field, key = part.model_field(column), f"{part.name}.{column}"
        kind = known.get(key) or _type_of(field, PATTERNS.get(key, STORABLE))
        columns[column] = kind | None if field.null else kind
    row = TypedDict("row", columns)  # type: ignore[misc]
    return TypeAdapter(ListOf[row], config=ConfigDict(strict=True, extra="forbid"))  # type: ignore[arg-type]


def _type_of(field: models.Field[Any, Any], pattern: str) -> Any:
    if field.choices:
        return _one_of([*(value for value, _label in field.flatchoices), *([""] if field.blank else [])])
    if isinstance(field, models.CharField) and (setting := setting_of(field)) and setting.choices:
        return _one_of([*(value for value, _label in setting.choices), *([""] if field.blank else [])])
    if isinstance(field, models.BooleanField):
        return bool
    if isinstance(field, models.DateTimeField):
        return Annotated[str, AfterValidator(_as_datetime)]
    if isinstance(field, models.CharField | models.TextField):
        return Annotated[str, Field(max_length=field.max_length or MAX_TEXT, pattern=pattern)]
    assert isinstance(field, models.IntegerField | models.ForeignKey), field
    may_be_negative = type(field) is models.IntegerField
    return Annotated[int, Field(ge=-MAX_INTEGER, le=MAX_INTEGER)] if may_be_negative else Number
