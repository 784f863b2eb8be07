"""Runs long work that needs Django in a process of its own."""

from collections.abc import Callable
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.utils import translation

from tournament.core.errors import Problem
from tournament.processes import Limits, run_in_process


def run_with_django(
    function: Callable[..., Any], *arguments: object, limits: Limits, on_progress: Callable[[Any], None] | None = None
) -> Any:
    """Calls `run_in_process` with Django set up, in the present language. A `Problem` is raised again here."""
    setup = partial(_set_up_django, translation.get_language())
    return run_in_process(function, *arguments, limits=limits, raises=(Problem,), on_progress=on_progress, setup=setup)


def _set_up_django(language: str | None) -> None:
    django.setup()
    translation.activate(language or settings.LANGUAGE_CODE)
