"""Imports a feature's views when one is first called, so that a start does not wait for what few runs need."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string


def lazy_view(path: str) -> Callable[..., HttpResponse]:
    """Stands for the view at a dotted path. It hides marks that decorators leave on it, such as `needs_a_server`."""

    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = import_string(path)(request, **kwargs)
        return response

    return view
