"""Lets the site's owner send a backup of any size.

A body is read before the database is asked who sent it. So the page gives its owner a signed cookie, which can be
checked without the database. It lifts the limit on the upload, and opens nothing.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpResponse, parse_cookie

COOKIE = "backup_upload"
PATH = "/backup/"
VALID_SECONDS = 7 * 24 * 3600


def allow_any_size(response: HttpResponse) -> None:
    value, is_secure = TimestampSigner(salt=COOKIE).sign("any"), settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, VALID_SECONDS, path=PATH, secure=is_secure, httponly=True, samesite="Strict")


def may_be_any_size(environ: Mapping[str, Any]) -> bool:
    if environ["PATH_INFO"] != PATH:
        return False
    try:
        TimestampSigner(salt=COOKIE).unsign(parse_cookie(environ.get("HTTP_COOKIE", "")).get(COOKIE, ""), VALID_SECONDS)
    except BadSignature:
        return False
    return True
