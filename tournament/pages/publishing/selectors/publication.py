"""Checks what an organizer asks to have published."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _

from tournament.core.errors import Problem
from tournament.core.languages import offered_language
from tournament.models import Series, Tournament

Event = Tournament | Series
EVERYTHING = "*"  # among what is kept


@dataclass(frozen=True, slots=True)
class Publication:
    event: Event
    language: str
    address: str  # of the folder on the web, ending in a slash; or nothing
    kept: tuple[str, ...] = ()  # the phones and home venues that go out


def publication_of(
    event: Event, language: str | None = None, address: str | None = None, keep: Iterable[str] = ()
) -> Publication:
    if language and not offered_language(language):
        offered = ", ".join(dict(settings.LANGUAGES))
        raise Problem("unknown_language", _("The language must be one of these: %(codes)s.") % {"codes": offered})
    return Publication(event, language or usual_language(event), folder_address(address or ""), tuple(keep))


def usual_language(event: Event) -> str:
    return offered_language(event.language if isinstance(event, Tournament) else None) or settings.LANGUAGE_CODE


def folder_address(typed: str) -> str:
    if not (typed := typed.strip()):
        return ""
    message = _("Write a folder's whole address on the web, from its https://, such as https://example.org/2027/.")
    try:
        URLValidator(["http", "https"])(typed)
    except ValidationError as error:
        raise Problem("bad_address", message) from error
    if "?" in typed or "#" in typed or "@" in urlsplit(typed).netloc:  # a password would go into every page
        raise Problem("bad_address", message)
    return iri_to_uri(typed).removesuffix("/index.html").rstrip("/") + "/"
