"""Chooses each request's language."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from tournament.models import Tournament

TOURNAMENT_IN_ADDRESS = {"slug": "slug", "key": "sheets__key"}


class LanguageMiddleware(LocaleMiddleware):
    """The switch's cookie, then the browser's languages, then the tournament's default, then the site's."""

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, Any]) -> None:
        lookup = {field: kwargs[name] for name, field in TOURNAMENT_IN_ADDRESS.items() if name in kwargs}
        if lookup and not _reader_language(request):
            _activate(request, Tournament.objects.filter(**lookup).values_list("language", flat=True).first())

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, Http404):  # or its language would give a private tournament away
            _activate(request, _reader_language(request))


def offered_language(code: str | None) -> str | None:
    return code if code in dict(settings.LANGUAGES) else None


def switched_language(request: HttpRequest) -> str | None:
    return offered_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def _reader_language(request: HttpRequest) -> str | None:
    if language := switched_language(request):
        return language
    for code, _weight in parse_accept_lang_header(request.headers.get("Accept-Language", "")):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return None


def _activate(request: HttpRequest, language: str | None) -> None:
    request.LANGUAGE_CODE = offered_language(language) or settings.LANGUAGE_CODE
    translation.activate(request.LANGUAGE_CODE)
