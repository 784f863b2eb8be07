"""Finds tournaments and series through the API, as the home page does."""

from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from ninja.errors import AuthenticationError

from rules_engine.games import game_named
from tournament.accounts.api import Bearer
from tournament.accounts.selectors import tournaments_of
from tournament.core.api.types import PageOut, Search, page_fields
from tournament.core.selectors.paging import page_of
from tournament.core.selectors.tournaments import listed_series, listed_tournaments, matching
from tournament.pages.public.selectors.home import Card, own_series, page_of_cards

router = Router()


class EventSearch(Search):
    game: str = ""
    own: bool = Field(False, description="With a token: your own, listed or not, in place of the listed ones")

    def wanted(self) -> Q:
        return matching(self.q) & (Q(game=game_named(self.game).name) if self.game else Q())


class FoundSeriesOut(Schema):
    slug: str
    name: str


class FoundTournamentOut(FoundSeriesOut):
    game: str
    venue: str
    starts_at: datetime | None
    phase: str = Field(..., description="`live`, `upcoming` or `finished`")
    pairs: int


class FoundTournamentsOut(PageOut):
    items: list[FoundTournamentOut]


class FoundSeriesPageOut(PageOut):
    items: list[FoundSeriesOut]


@router.get("/search/tournaments", auth=None, response=FoundTournamentsOut, tags=["tournaments"])
def find_tournaments(request: HttpRequest, search: Query[EventSearch]) -> dict[str, Any]:
    """Lists the listed tournaments that have each word of `q` in their name, their venue or their game."""
    among = tournaments_of(_organizer(request)) if search.own else listed_tournaments()
    page = page_of_cards(among.filter(search.wanted()), search.page)
    found = page_fields(page, search.page)
    return found | {"items": [_card_fields(card) for card in found["items"]]}


@router.get("/search/series", auth=None, response=FoundSeriesPageOut, tags=["series"])
def find_series(request: HttpRequest, search: Query[EventSearch]) -> dict[str, Any]:
    """Lists the series of the tournaments that the same search finds."""
    wanted = search.wanted()
    found = own_series(_organizer(request), wanted) if search.own else listed_series(wanted)
    return page_fields(page_of(found.order_by("-pk"), search.page), search.page)


def _organizer(request: HttpRequest) -> User:
    user: User | None = Bearer()(request)
    if user is None:
        raise AuthenticationError
    return user


def _card_fields(card: Card) -> dict[str, Any]:
    fields = {name: getattr(card.tournament, name) for name in ("slug", "name", "game", "venue", "starts_at")}
    return fields | {"phase": card.phase.name.lower(), "pairs": card.outline.pairs}
