"""Deletes a tournament, and brings it back. Exports an account, and deletes it."""

from datetime import datetime
from typing import Any

from django.http import FileResponse, Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status

from scoring.transfer.services.accounts import delete_account, export_account
from scoring.transfer.services.deletion import bring_back, delete_tournament, deleted_by, forget
from tournament.accounts.api import WithPassword, caller, caller_name, owned
from tournament.accounts.services.accounts import check_own_password
from tournament.core.errors import Problem
from tournament.core.selectors.site import is_on_the_internet

router = Router(tags=["tournaments"])


class DeletedOut(Schema):
    export: str
    slug: str
    deleted_at: datetime


class BroughtBackOut(Schema):
    slug: str
    notices: list[str]


def check_slug_given_again(slug: str, confirm: str) -> None:
    if confirm != slug:
        raise Problem("not_confirmed", _("To delete a tournament, give its slug again as “confirm”."))


@router.post("/tournaments/{slug}/delete")
def delete(request: HttpRequest, slug: str, confirm: str = "") -> dict[str, str]:
    """Deletes a tournament.

    `confirm` is its slug again. The reply names its export, which is kept in the server's backups folder for 30 days.
    """
    tournament = owned(request, slug)
    check_slug_given_again(slug, confirm)
    return {"export": delete_tournament(tournament, caller(request)).name}


@router.get("/deleted", response=list[DeletedOut])
def list_deleted(request: HttpRequest) -> list[dict[str, Any]]:
    """Lists the deleted tournaments that you can bring back."""
    return [each._asdict() | {"export": each.name} for each in deleted_by(caller(request))]


@router.post("/deleted/{export}/restore", response=BroughtBackOut)
def restore_deleted(request: HttpRequest, export: str) -> dict[str, Any]:
    """Brings a deleted tournament back, as private."""
    imported = bring_back(export, caller(request))
    return {"slug": imported.tournament.slug, "notices": [*imported.notices, *imported.warnings]}


@router.delete("/deleted/{export}", response={204: None})
def forget_deleted(request: HttpRequest, export: str) -> Status[None]:
    """Deletes a deleted tournament's export."""
    forget(export, caller(request))
    return Status(204, None)


@router.get("/account/export")
def export_all(request: HttpRequest) -> FileResponse:
    """Returns a zip with your account's details, and the export of each of your series and tournaments."""
    return FileResponse(export_account(caller(request)), filename="tanteo.zip", content_type="application/zip")


@router.post("/account/delete", response={204: None})
def delete_own_account(request: HttpRequest, body: WithPassword) -> Status[None]:
    """Deletes your account for good, with the tournaments and series that have no other organizer."""
    if not is_on_the_internet():
        raise Http404
    check_own_password(caller(request), body.password)
    delete_account(caller(request), caller_name(request), None)
    return Status(204, None)
