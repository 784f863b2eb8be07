"""Sends matches to tables, and makes judges' links, through the API."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from tournament.accounts.api import caller_name, owned
from tournament.core.addresses import shared_origin
from tournament.core.api.types import Strict
from tournament.core.errors import Problem
from tournament.hall.forms import JudgeLinkForm
from tournament.hall.services import tables
from tournament.hall.services.judge_links import create_link
from tournament.models import JudgeLink
from tournament.models.tournament import MAX_TABLES

router = Router(tags=["tournaments"])


class JudgeIn(Strict):
    name: str
    tables: list[Annotated[int, Field(ge=1, le=MAX_TABLES)]] = Field([], max_length=300)
    group: str = Field("", description="Limits the link to a group: its name, or the letter of one that has none")


class JudgeOut(Schema):
    name: str
    tables: list[int]
    group: str
    url: str


@router.post("/tournaments/{slug}/fill-tables")
def fill_tables(request: HttpRequest, slug: str) -> dict[str, int]:
    """Calls the next matches to the free tables, where that does not happen by itself."""
    return {"called": tables.fill_tables(owned(request, slug), caller_name(request))}


@router.get("/tournaments/{slug}/judges", response=list[JudgeOut])
def list_judges(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists the judges' links that are in force. Whoever has one can score."""
    links = owned(request, slug).judge_links.filter(is_revoked=False, for_players=False)
    return [_judge_fields(request, link) for link in links]


@router.post("/tournaments/{slug}/judges", response={201: JudgeOut})
def add_judge(request: HttpRequest, slug: str, body: JudgeIn) -> Status[dict[str, Any]]:
    """Makes a link for a judge, or for a group's delegate."""
    tournament = owned(request, slug)
    form = JudgeLinkForm(body.model_dump() | {"tables": ",".join(map(str, body.tables))}, tournament)
    if body.group and "group" not in form.fields:
        raise Problem("bad_judge", _("This tournament has no groups."))
    if not form.is_valid():
        raise Problem("bad_judge", " ".join(str(error) for errors in form.errors.values() for error in errors))
    link = create_link(tournament, **form.cleaned_data, actor=caller_name(request))
    return Status(201, _judge_fields(request, link))


def _judge_fields(request: HttpRequest, link: JudgeLink) -> dict[str, Any]:
    return vars(link) | {"url": shared_origin(request) + link.get_absolute_url()}
