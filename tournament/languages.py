"""Chooses each request's language."""

from django.middleware.locale import LocaleMiddleware


class LanguageMiddleware(LocaleMiddleware):
    """The switch's cookie, then the browser's languages, then the site's default."""
