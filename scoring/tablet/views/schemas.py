"""Defines what a tablet's script sends. The views import it when they are called, since pydantic is slow to load."""

from typing import Annotated, Literal, TypeVar
from uuid import UUID

from django.http import HttpRequest
from pydantic import BaseModel, Field, ValidationError

from rules_engine.ledger import Action
from scoring.models import MAX_CLIENT_ID, MAX_ENTRIES
from scoring.tablet.views.messages import body_of, unreadable

Position = Annotated[int, Field(ge=0, le=MAX_ENTRIES)]
Message = TypeVar("Message", bound=BaseModel)


class HeldCopy(BaseModel):
    """Describes the copy of a sheet that the tablet has."""

    length: Position = 0
    head: str = ""
    stamp: str = ""


class WaitingTap(BaseModel):
    id: Annotated[str, Field(max_length=MAX_CLIENT_ID, pattern=r"^[!-~]+$")]
    after: str
    line: str = ""
    lines: list[str] = []
    action: Action = Action.ENTER
    target: Position = 0
    was: str = ""
    game: Position = 0
    seen: Annotated[str, Field(max_length=40)] = ""
    whole_hand: bool = False
    drops_spill: bool = False
    terms: str = ""
    waited: Annotated[int, Field(lt=10**12)] = 0  # milliseconds since it was made


class Sync(BaseModel):
    held: HeldCopy = HeldCopy()
    taps: list[WaitingTap] = []
    takes_over: bool = False
    board: Literal["", "simple", "full"] = ""
    wants_view: bool = False  # its own engine is not ready


class TablesQuery(BaseModel):
    """Describes what a tablet holds when it asks about its other tables."""

    held: dict[str, HeldCopy] = {}
    table: Position | None = None
    engine: Literal["ready", "fragile", "loading", "none", "stopped"] | None = None


class BegunFriendly(BaseModel):
    key: UUID
    game: str = ""
    options: dict[str, str] = {}
    preset: str = ""  # a friendly that waits on a tablet of 0.2.0 has this alone
    name_a: str
    name_b: str


def read(request: HttpRequest, kind: type[Message]) -> Message:
    try:
        return kind.model_validate_json(body_of(request))
    except ValidationError as error:
        raise unreadable() from error
