"""Deleting a tournament."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from scoring.transfer.services.deletion import delete_tournament
from tournament.accounts.api import caller, owned
from tournament.core.errors import Problem

router = Router(tags=["tournaments"])


@router.post("/tournaments/{slug}/delete")
def delete(request: HttpRequest, slug: str, confirm: str = "") -> dict[str, str]:
    """Deletes a tournament.

    `confirm` is its slug again. The reply names its export, which is kept in the server's backups folder for 30 days.
    """
    tournament = owned(request, slug)
    if confirm != slug:
        raise Problem("not_confirmed", _("To delete a tournament, give its slug again as “confirm”."))
    return {"export": delete_tournament(tournament, caller(request)).name}
