"""Gives the site's owner, through the API, all that their page does."""

from datetime import datetime
from typing import Annotated, Any

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from scoring.transfer.api import check_slug_given_again
from scoring.transfer.services import accounts
from tournament.accounts.api import Bearer, WithPassword, caller, caller_name
from tournament.accounts.selectors import site_settings
from tournament.accounts.services import suspension
from tournament.accounts.services.accounts import check_own_password
from tournament.accounts.views.guards import check_is_site_owner
from tournament.core.api.types import Number, PageOut, Search, Strict, TidiedLines, page_fields
from tournament.core.selectors.paging import page_of
from tournament.core.selectors.site import is_on_the_internet
from tournament.models import AbuseReport, Tournament
from tournament.pages.hosting import services
from tournament.pages.hosting.selectors import found_accounts, found_tournaments

Text = Annotated[str, Field(max_length=services.MAX_TEXT), TidiedLines]


class SiteOwner(Bearer):
    """Lets in the site's owner alone, and only on the internet."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if not is_on_the_internet():
            raise Http404
        if user := super().authenticate(request, token):
            check_is_site_owner(user)
        return user


router = Router(tags=["site"], auth=SiteOwner())


class AccountOut(Schema):
    id: int
    username: str
    email: str
    date_joined: datetime
    last_login: datetime | None
    tournament_count: int
    is_suspended: bool

    @staticmethod
    def resolve_is_suspended(user: User) -> bool:
        return not user.is_active


class AccountPageOut(PageOut):
    items: list[AccountOut]


class HostedTournamentOut(Schema):
    slug: str
    name: str
    is_public: bool
    is_listed: bool
    is_suspended: bool
    organizers: list[str]

    @staticmethod
    def resolve_organizers(tournament: Tournament) -> list[str]:
        return [each.get_username() for each in tournament.owners.all()]


class HostedTournamentsOut(PageOut):
    items: list[HostedTournamentOut]


class AbuseReportOut(Schema):
    id: int
    page: str
    reason: str
    contact: str
    created_at: datetime


class AbuseReportsOut(PageOut):
    items: list[AbuseReportOut]


class SiteTexts(Strict):
    terms: Text
    privacy_notice: Text


@router.get("/site/accounts", response=AccountPageOut)
def find_accounts(request: HttpRequest, search: Query[Search]) -> dict[str, Any]:
    """Finds accounts by a name, an e-mail address or the address of a page that they organize."""
    return page_fields(page_of(found_accounts(search.q), search.page), search.page)


@router.post("/site/accounts/{account_id}/suspend", response={204: None})
def suspend_account(request: HttpRequest, account_id: int) -> Status[None]:
    suspension.suspend_account(get_object_or_404(User, pk=account_id), caller_name(request))
    return Status(204, None)


@router.post("/site/accounts/{account_id}/reinstate", response={204: None})
def reinstate_account(request: HttpRequest, account_id: int) -> Status[None]:
    suspension.reinstate_account(get_object_or_404(User, pk=account_id), caller_name(request))
    return Status(204, None)


@router.post("/site/accounts/{account_id}/delete", response={204: None})
def delete_account(request: HttpRequest, account_id: int, body: WithPassword) -> Status[None]:
    """Deletes an account for good, with the tournaments and series that have no other organizer."""
    user = get_object_or_404(User, pk=account_id)
    check_own_password(caller(request), body.password)
    accounts.delete_account(user, caller_name(request), None)
    return Status(204, None)


@router.get("/site/tournaments", response=HostedTournamentsOut)
def find_tournaments(request: HttpRequest, search: Query[Search]) -> dict[str, Any]:
    """Finds anybody's tournaments by their words, their address or their organizer."""
    return page_fields(page_of(found_tournaments(search.q), search.page), search.page)


@router.post("/site/tournaments/{slug}/suspend", response={204: None})
def suspend_tournament(request: HttpRequest, slug: str) -> Status[None]:
    suspension.suspend_tournament(_tournament(slug), caller_name(request))
    return Status(204, None)


@router.post("/site/tournaments/{slug}/reinstate", response={204: None})
def reinstate_tournament(request: HttpRequest, slug: str) -> Status[None]:
    suspension.reinstate_tournament(_tournament(slug), caller_name(request))
    return Status(204, None)


@router.post("/site/tournaments/{slug}/delete")
def delete_tournament(request: HttpRequest, slug: str, confirm: str = "") -> dict[str, str]:
    """Deletes anybody's tournament. `confirm` is its slug again. For 30 days you can bring it back, as your own."""
    tournament = _tournament(slug)
    check_slug_given_again(slug, confirm)
    return {"export": services.take_down(tournament, caller(request)).name}


@router.get("/site/reports", response=AbuseReportsOut)
def list_reports(request: HttpRequest, page: Number = 1) -> dict[str, Any]:
    return page_fields(page_of(AbuseReport.objects.order_by("pk"), page), page)


@router.delete("/site/reports/{report_id}", response={204: None})
def dismiss_report(request: HttpRequest, report_id: int) -> Status[None]:
    services.dismiss_report(report_id)
    return Status(204, None)


@router.get("/site/texts", response=SiteTexts)
def read_texts(request: HttpRequest) -> dict[str, str]:
    site = site_settings()
    return {"terms": site.terms, "privacy_notice": site.privacy_notice}


@router.put("/site/texts", response=SiteTexts)
def set_texts(request: HttpRequest, body: SiteTexts) -> SiteTexts:
    services.save_texts(body.terms, body.privacy_notice)
    return body


def _tournament(slug: str) -> Tournament:
    return get_object_or_404(found_tournaments(""), slug=slug)
