"""Lists, sets and removes a tournament's logo, sponsors and crests."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from pydantic import Base64Bytes, ValidationInfo, field_validator

from tournament.accounts.api import caller_name, owned, readable
from tournament.core.api.types import Strict, Tidied
from tournament.event import services
from tournament.event.selectors.money import Fees, fees_of, winnings_of
from tournament.models import Entrant, Picture

router = Router(tags=["pictures"])

PICTURES = "/tournaments/{slug}/pictures"


class PictureIn(Strict):
    kind: Picture.Kind
    name: Annotated[str, Field(max_length=80), Tidied] = Field("", validate_default=True, description="Not for a logo")
    data: Base64Bytes | None = Field(None, validate_default=True, description="The file, in base 64")

    @field_validator("name")
    @classmethod
    def is_named_unless_a_logo(cls, name: str, others: ValidationInfo) -> str:
        if bool(name) == (others.data.get("kind") == Picture.Kind.LOGO):
            raise ValueError("a sponsor or a crest has a name, and a logo has none")
        return name

    @field_validator("data")
    @classmethod
    def is_given_unless_a_sponsor(cls, data: bytes | None, others: ValidationInfo) -> bytes | None:
        if data is None and others.data.get("kind") != Picture.Kind.SPONSOR:
            raise ValueError("a logo or a crest needs its file")
        return data


class PictureOut(Schema):
    id: int
    kind: str
    name: str
    digest: str = Field(description="It changes with the picture, and is empty for a sponsor that has none")
    url: str | None


@router.get(PICTURES, response=list[PictureOut], auth=None)
def list_pictures(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    return [_fields(each) for each in readable(request, slug).pictures.all()]


@router.put(PICTURES, response=PictureOut)
def set_picture(request: HttpRequest, slug: str, body: PictureIn) -> dict[str, Any]:
    """Sets a picture, in place of any of that kind and name."""
    return _fields(services.set_picture(owned(request, slug), body.kind, body.name, body.data, caller_name(request)))


@router.delete(f"{PICTURES}/{{picture_id}}", response={204: None})
def remove_picture(request: HttpRequest, slug: str, picture_id: int, seen: str | None = None) -> Status[None]:
    """Removes a picture. With its `digest` as `seen`, it is refused as `stale` if it has been replaced."""
    tournament = owned(request, slug)
    picture = get_object_or_404(tournament.pictures, pk=picture_id)
    services.remove_picture(tournament, picture.pk, picture.digest if seen is None else seen, caller_name(request))
    return Status(204, None)


def _fields(picture: Picture) -> dict[str, Any]:
    url = picture.get_absolute_url() if picture.digest else None
    return {"id": picture.pk, "kind": picture.kind, "name": picture.name, "digest": picture.digest, "url": url}


class PayerOut(Schema):
    entrant: int | None = Field(description="Its pair's number. None for a player with no partner")
    name: str
    cents: int
    has_paid: bool


class WinningOut(Schema):
    place: int
    entrant: int
    cents: int


class AccountsOut(Schema):
    paid: int
    owed: int
    pot: int
    payers: list[PayerOut]
    winnings: list[WinningOut]


@router.get("/tournaments/{slug}/accounts", response=AccountsOut)
def read_accounts(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Lists who has paid, who owes, and who is owed a prize. Sums are in cents."""
    tournament = owned(request, slug)
    fees = fees_of(tournament) or Fees([])
    payers = [
        each._asdict() | {"entrant": None if each.entrant.status == Entrant.Status.SINGLE else each.entrant.number}
        for each in fees.payers
    ]
    winnings = [each._asdict() | {"entrant": each.member.number} for each in winnings_of(tournament, fees.pot)]
    return {"paid": fees.paid, "owed": fees.owed, "pot": fees.pot, "payers": payers, "winnings": winnings}
