"""Sends a file as a download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
