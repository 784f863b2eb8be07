"""Says what kind of site this is."""

import sys

from django.conf import settings
from django.http import HttpRequest


def is_on_the_internet() -> bool:
    return bool(settings.BEHIND_PROXY or settings.IS_OPEN_SITE)


def has_mail_server() -> bool:
    """Returns whether the site can send mail. Its links need a public address too."""
    return bool(settings.EMAIL_URL and settings.PUBLIC_URL)


def is_on_windows() -> bool:
    """Returns whether the site runs on Windows, where no page asks for a command."""
    return sys.platform == "win32"


def prints_a_password_link() -> bool:
    """Returns whether `serve` shows the link that the launcher has a button for."""
    return is_on_windows() and bool(settings.RUN_KEY) and not settings.HAS_WINDOW


def context_processor(request: HttpRequest) -> dict[str, bool]:
    return {
        "is_open_site": settings.IS_OPEN_SITE,
        "is_on_the_internet": is_on_the_internet(),
        "has_window": settings.HAS_WINDOW,
        "is_on_windows": is_on_windows(),
        "prints_a_password_link": prints_a_password_link(),
        "has_mail_server": has_mail_server(),
    }
