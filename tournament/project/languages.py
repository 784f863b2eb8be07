"""Chooses each request's language."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from tournament.core.languages import offered_language, switched_language
from tournament.core.selectors.prepared import prepared
from tournament.models import Tournament


class LanguageMiddleware(LocaleMiddleware):
    """Takes the language from the switch's cookie, the browser, the tournament or the site, in that order."""

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, Any]) -> None:
        is_of_a_tournament = "slug" in kwargs or isinstance(kwargs.get("key"), UUID)  # a sheet's
        if is_of_a_tournament and not _reader_language(request):
            _activate(request, _tournament_language(kwargs))

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, Http404):  # or its language would give a private tournament away
            _activate(request, _reader_language(request))


def _reader_language(request: HttpRequest) -> str | None:
    if language := switched_language(request):
        return language
    for code, _weight in parse_accept_lang_header(request.headers.get("Accept-Language", "")):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return None


def _tournament_language(address: Mapping[str, Any]) -> str | None:
    if "slug" in address:
        return next((language for (language,) in _languages_at(address["slug"])), None)
    return Tournament.objects.filter(sheets__key=address["key"]).values_list("language", flat=True).first()


@prepared
def _languages_at(slug: str) -> QuerySet[Tournament, tuple[str]]:
    return Tournament.objects.filter(slug=slug).order_by().values_list("language")


def _activate(request: HttpRequest, language: str | None) -> None:
    request.LANGUAGE_CODE = offered_language(language) or settings.LANGUAGE_CODE
    translation.activate(request.LANGUAGE_CODE)
