"""Tells which languages are on offer, and which one a reader has switched to."""

from django.conf import settings
from django.http import HttpRequest


def offered_language(code: str | None) -> str | None:
    return code if code in dict(settings.LANGUAGES) else None


def switched_language(request: HttpRequest) -> str | None:
    return offered_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
