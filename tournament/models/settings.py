"""Declares a setting: a model's field, with all that its form, the API, the audit trail and a copy need."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.db import models
from django_stubs_ext import StrOrPromise

from tournament.rosters.roster import MAX_PAIRS

AnyField = TypeVar("AnyField", bound=models.Field[Any, Any])
# The form that shows it. One that is `by_hand` has a field that depends on the game, or several fields.
Form = Literal["settings", "event", "signup", "desk", "draw", "late", "pair_links", "by_hand"]


@dataclass(frozen=True, slots=True)
class Setting:
    field: models.Field[Any, Any]
    label: StrOrPromise
    hint: StrOrPromise = ""
    form: Form = "settings"
    offers: Callable[[], Iterable[tuple[Any, Any]]] | None = None  # choices that need no migration when they change
    as_radio: bool = False
    least: int = 0
    most: int = MAX_PAIRS
    api_name: str = ""  # where it is not the field's
    is_copied: bool = True
    is_in_api: bool = True
    shapes_the_draw: bool = False  # of a stage's: it cannot change once that is drawn

    @property
    def name_in_api(self) -> str:
        return self.api_name or self.field.name

    @property
    def choices(self) -> list[tuple[Any, Any]]:
        return list(self.offers() if self.offers else self.field.flatchoices)


def setting(field: AnyField, label: StrOrPromise, hint: StrOrPromise = "", **details: Any) -> AnyField:
    """Marks a field as a setting, with `details` as in `Setting`. None of them is stored, so none needs a migration."""
    vars(field)["setting"] = Setting(field, label, hint, **details)
    return field


def setting_of(field: models.Field[Any, Any]) -> Setting | None:
    return getattr(field, "setting", None)


def settings_of(model: type[models.Model], form: Form | None = None) -> dict[str, Setting]:
    """Returns a model's settings by name, in the order declared: all of them, or those of one form."""
    found = ((field.name, setting_of(field)) for field in model._meta.concrete_fields)
    return {name: each for name, each in found if each and form in (None, each.form)}


def copied_settings(row: models.Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name, each in settings_of(type(row)).items() if each.is_copied}
