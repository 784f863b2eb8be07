"""Lets each field that stores text declare who may see it and what it can hold.

Erasing, wiping, hiding and publishing find their fields here, and list none themselves.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db import models

from tournament.models.settings import AnyField


class Audience(Enum):
    PUBLIC = auto()  # whoever can see its tournament or series
    PRIVATE = auto()  # its organizers, and the judges or pairs whom it concerns


class Holds(Enum):
    CODE = auto()  # what the program writes or offers, which names nobody
    NAMES = auto()  # who a pair or a player is
    TEXT = auto()  # what somebody typed, which can name a person or give a phone
    VENUE = auto()  # such a text, where a pair's home may be
    CONTACT = auto()  # phones, e-mail addresses and documents, which a wipe takes
    ADDRESS = auto()  # a part of a page's address, which is made from a name


@dataclass(frozen=True, slots=True)
class Privacy:
    audience: Audience
    holds: Holds


def public(field: AnyField, holds: Holds) -> AnyField:
    vars(field)["privacy"] = Privacy(Audience.PUBLIC, holds)
    return field


def private(field: AnyField, holds: Holds) -> AnyField:
    vars(field)["privacy"] = Privacy(Audience.PRIVATE, holds)
    return field


def privacy_of(field: models.Field[Any, Any]) -> Privacy | None:
    return getattr(field, "privacy", None)


def is_private(field: models.Field[Any, Any]) -> bool:
    declared = privacy_of(field)
    return declared is not None and declared.audience is Audience.PRIVATE


def no_contact(model: type[models.Model]) -> dict[str, str]:
    """Returns the values that leave a row with none of its phones, addresses and documents."""
    return dict.fromkeys(fields_holding(model, Holds.CONTACT), "")


def fields_holding(model: type[models.Model], *kinds: Holds, audience: Audience | None = None) -> list[str]:
    """Returns the names of a model's fields that hold one of these kinds, for any audience or for one."""
    declared = ((field.name, privacy_of(field)) for field in model._meta.concrete_fields)
    return [name for name, each in declared if each and each.holds in kinds and audience in (None, each.audience)]
