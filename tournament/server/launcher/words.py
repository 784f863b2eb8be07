"""Reads the site's catalogs without Django, so that the window comes up at once."""

import ctypes
import gettext as catalogs
import locale
import os
import sys

from tournament.server.folders import LOCALE_DIR


def _language() -> str:
    if sys.platform == "win32":
        system = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        system = os.environ.get("LANG", "")
    return os.environ.get("TANTEO_LANGUAGE") or (system[:2] if system[:2] in ("ca", "en") else "es")


LANGUAGE = _language()
gettext = catalogs.translation("django", LOCALE_DIR, [LANGUAGE], fallback=True).gettext
