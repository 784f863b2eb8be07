"""Builds the API's schemas for the settings that a model declares."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import models
from django.utils import translation
from ninja import Field, Schema
from pydantic import AfterValidator, create_model

from tournament.core.api.types import DateTimeOrDate, Options, Strict, Tidied, TidiedLines
from tournament.models.privacy import is_private
from tournament.models.settings import Setting, settings_of
from tournament.models.stage import MAX_TABLE_POINTS

MAX_CHOICES_LISTED = 20
MAX_LISTED_TEXT = 120

TablePoints = Annotated[int, Field(ge=-MAX_TABLE_POINTS, le=MAX_TABLE_POINTS, strict=True)]
GamePoints = Annotated[int, Field(ge=0, le=MAX_TABLE_POINTS, strict=True)]


class LeaguePoints(Strict):
    win: TablePoints
    loss: TablePoints = 0
    absent: TablePoints = 0


# The settings whose fields do not say what they hold.
_SHAPES: dict[str, Any] = {
    "league_points": LeaguePoints,
    "walkover_score": Annotated[list[GamePoints], Field(min_length=2, max_length=2)],
}


def settings_in(model: type[models.Model], *, takes_null: bool = False) -> Any:
    """Returns a schema in which each setting may be left out.

    With `takes_null`, a null counts as left out where none can be stored.
    """
    fields: dict[str, Any] = {}
    for each in _in_api(model):
        kind = _type_of(each) | None if takes_null or each.field.null else _type_of(each)
        default = each.field.get_default() if each.field.has_default() or each.field.blank else None
        fields[each.name_in_api] = kind, Field(getattr(default, "value", default), description=_in_english(each))
    return create_model(f"{model.__name__}SettingsIn", __base__=Strict, **fields)


def settings_out(model: type[models.Model]) -> Any:
    """Returns the schema of what `stored_settings` gives."""
    fields: dict[str, Any] = {
        each.name_in_api: (_plain_type_of(each.field), Field(..., description=_in_english(each)))
        for each in _in_api(model)
    }
    for each in _in_api(model):
        if is_private(each.field):
            description = f"{_in_english(each)} Null for anybody else."
            fields[each.name_in_api] = _plain_type_of(each.field) | None, Field(None, description=description)
    return create_model(f"{model.__name__}SettingsOut", __base__=Schema, **fields)


def stored_settings(row: models.Model, *, for_owner: bool = False) -> dict[str, Any]:
    """Returns its settings, by their names in the API. The private ones are for its organizers alone."""
    shown = (each for each in _in_api(type(row)) if for_owner or not is_private(each.field))
    return {each.name_in_api: getattr(row, each.field.name) for each in shown}


def given_settings(model: type[models.Model], body: Schema) -> dict[str, Any]:
    """Returns the settings that a call names, by their fields' names."""
    sent = body.model_dump(mode="json", include=body.model_fields_set)
    return {
        each.field.name: sent[each.name_in_api]
        for each in _in_api(model)
        if each.name_in_api in sent and (each.field.null or sent[each.name_in_api] is not None)
    }


def _in_api(model: type[models.Model]) -> list[Setting]:
    return [each for each in settings_of(model).values() if each.is_in_api]


def _type_of(setting: Setting) -> Any:
    field, values = setting.field, tuple(value for value, _label in setting.choices)
    if field.name in _SHAPES:
        return _SHAPES[field.name]
    if isinstance(field, models.JSONField):
        if field.default is dict:
            return Options
        if values:
            return Annotated[list[_one_of(values)], Field(max_length=len(values))]  # type: ignore[misc]
        return Annotated[
            list[Annotated[str, Field(max_length=MAX_LISTED_TEXT), Tidied]], Field(max_length=setting.most)
        ]
    if values:
        return _one_of((*values, "") if field.get_default() == "" and "" not in values and field.blank else values)
    if isinstance(field, models.IntegerField):
        return Annotated[int, Field(ge=setting.least, le=setting.most)]
    if isinstance(field, models.CharField):
        return Annotated[str, Field(min_length=0 if field.blank else 1, max_length=field.max_length), Tidied]
    if isinstance(field, models.TextField):
        return Annotated[str, Field(max_length=field.max_length), TidiedLines]
    return DateTimeOrDate if isinstance(field, models.DateTimeField) else _plain_type_of(field)


def _plain_type_of(field: models.Field[Any, Any]) -> Any:
    kinds: dict[type, type] = {models.BooleanField: bool, models.IntegerField: int, models.CharField: str}
    kinds |= {models.TextField: str, models.DateTimeField: datetime}
    kind: Any = next((kind for field_class, kind in kinds.items() if isinstance(field, field_class)), None)
    kind = kind or _SHAPES.get(field.name) or {dict: dict[str, str], list: list[str]}[field.default]
    return kind | None if field.null else kind


def _one_of(values: tuple[Any, ...]) -> Any:
    def check(value: str) -> str:
        if value not in values:
            raise ValueError("not one of its known values")
        return value

    return Literal[values] if len(values) <= MAX_CHOICES_LISTED else Annotated[str, AfterValidator(check)]


def _in_english(setting: Setting) -> str:
    with translation.override(None):
        return f"{setting.label}. {setting.hint}".strip()
