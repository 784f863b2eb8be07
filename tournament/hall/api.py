"""Offers the call that sends matches to tables."""

from django.http import HttpRequest
from ninja import Router

from tournament.accounts.api import caller_name, owned
from tournament.hall.services import tables

router = Router(tags=["tournaments"])


@router.post("/tournaments/{slug}/fill-tables")
def fill_tables(request: HttpRequest, slug: str) -> dict[str, int]:
    """Calls the next matches to the free tables, where that does not happen by itself."""
    return {"called": tables.fill_tables(owned(request, slug), caller_name(request))}
