"""Publishes a tournament or a series as a zip, through the API."""

from typing import Annotated

from django.http import FileResponse, HttpRequest
from ninja import Field, Query, Router, Schema

from tournament.accounts.api import caller, owned
from tournament.accounts.services.quotas import long_job
from tournament.core.api.types import Tidied
from tournament.pages.publishing.selectors.details import details_of
from tournament.pages.publishing.selectors.publication import Event, publication_of
from tournament.pages.publishing.services.jobs import finished_zip
from tournament.series.api import owned_series

router = Router()

_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}
_GIVES_A_ZIP = {"responses": {200: {"description": "The files, with `index.html` at the top", "content": _ZIP}}}


class PublishingOptions(Schema):
    language: str = Field("", description="`es`, `ca` or `en`. By default the tournament's, or for a series the site's")
    address: str = Field("", description="Where the files will be on the web. With it, pages have previews")
    keep: list[Annotated[str, Field(max_length=400), Tidied]] = Field(
        [],
        max_length=1000,
        description="A phone or a home venue that may go out, or `*` for all. The rest are left out",
    )


class DetailsOut(Schema):
    phones: list[str] = Field(..., description="With any e-mail addresses and documents")
    venues: list[str]


@router.get("/tournaments/{slug}/publish/preview", tags=["tournaments"], response=DetailsOut)
def preview_publishing(request: HttpRequest, slug: str) -> dict[str, list[str]]:
    """Lists the phones and home venues in its public texts, which a copy holds only if they are named in `keep`."""
    return details_of(owned(request, slug))._asdict()


@router.get("/series/{slug}/publish/preview", tags=["series"], response=DetailsOut)
def preview_publishing_series(request: HttpRequest, slug: str) -> dict[str, list[str]]:
    return details_of(owned_series(request, slug))._asdict()


@router.post("/tournaments/{slug}/publish", tags=["tournaments"], openapi_extra=_GIVES_A_ZIP)
def publish(request: HttpRequest, slug: str, options: Query[PublishingOptions]) -> FileResponse:
    """Returns its public pages, actas and pictures, as files that need no server.

    The reply comes once they are drawn. It is 409 `already_publishing` while the site is making another copy.
    """
    return _zip_of(request, owned(request, slug), options)


@router.post("/series/{slug}/publish", tags=["series"], openapi_extra=_GIVES_A_ZIP)
def publish_series(request: HttpRequest, slug: str, options: Query[PublishingOptions]) -> FileResponse:
    """Returns its public pages and those of its public tournaments, as files that need no server."""
    return _zip_of(request, owned_series(request, slug), options)


def _zip_of(request: HttpRequest, event: Event, options: PublishingOptions) -> FileResponse:
    with long_job(caller(request)):
        file = finished_zip(publication_of(event, options.language, options.address, options.keep)).open("rb")
    return FileResponse(file, as_attachment=True, filename=f"{event.slug}-web.zip", content_type="application/zip")
