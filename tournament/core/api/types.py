"""Defines the types that several calls of the API share."""

from datetime import date
from typing import Annotated, Any

from ninja import Field, Schema
from pydantic import AfterValidator, AwareDatetime, BeforeValidator, ConfigDict

from tournament.core.selectors.paging import Page
from tournament.core.staleness import Confirmed
from tournament.core.words.prose import tidy_lines
from tournament.rosters.names import clean
from tournament.rosters.roster import MAX_PAIRS


def _in_this_century(day: date) -> date:
    if day.year // 100 != 20:
        raise ValueError("its year must be from 2000 to 2099")
    return day


DateTimeOrDate = Annotated[AwareDatetime | date, AfterValidator(_in_this_century)]
TidiedLines = BeforeValidator(lambda text: tidy_lines(text) if isinstance(text, str) else text)
Tidied = BeforeValidator(lambda text: clean(text) if isinstance(text, str) else text)
NewSlug = Annotated[
    str,
    Field(pattern=r"^[-a-zA-Z0-9_]{1,60}$", description="On an open site it gets an ending: use the one in the reply"),
]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Count = Annotated[int, Field(ge=1, le=MAX_PAIRS)]
NumberPair = Annotated[list[int], Field(min_length=2, max_length=2)]  # a tuple's schema would lack `items`
Options = dict[str, bool | int | str]


Notices = Annotated[list[str], Field(description="What was moved from a public text to a private one")]


class Strict(Schema):
    """A misspelt key is refused rather than left out silently."""

    model_config = ConfigDict(extra="forbid")


Stamps = Annotated[
    list[Annotated[str, Field(max_length=40)]],
    Field(description="Those of the error that asked: go ahead only with what it listed, as it was then"),
]


class Confirming(Schema):
    confirm: bool = Field(False, description="Go ahead with the changes that an `outcome_changes` error listed")
    stamps: Stamps = []

    @property
    def confirmed(self) -> Confirmed:
        return self.stamps or self.confirm


class Search(Schema):
    q: Annotated[str, Field(max_length=200), Tidied] = ""
    page: Number = 1


class PageOut(Schema):
    page: int
    pages: int
    total: int = Field(..., description="On all pages")


def page_fields(page: Page[Any], asked: int | None) -> dict[str, Any]:
    """Returns a page of a list. One past the last has no items, so that a program which pages comes to an end."""
    number = max(asked or 1, page.number)
    return {
        "items": page.items if number == page.number else [],
        "page": number,
        "pages": page.last,
        "total": page.total,
    }
