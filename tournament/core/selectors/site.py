"""Says what kind of site this is."""

from django.conf import settings
from django.http import HttpRequest


def is_on_the_internet() -> bool:
    return bool(settings.BEHIND_PROXY or settings.IS_OPEN_SITE)


def has_mail_server() -> bool:
    """Returns whether the site can send mail. Its links need a public address too."""
    return bool(settings.EMAIL_URL and settings.PUBLIC_URL)


def context_processor(request: HttpRequest) -> dict[str, bool]:
    return {
        "is_open_site": settings.IS_OPEN_SITE,
        "is_on_the_internet": is_on_the_internet(),
        "has_window": settings.HAS_WINDOW,
        "has_mail_server": has_mail_server(),
    }
