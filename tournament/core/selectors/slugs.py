"""Finds free slugs."""

from typing import Any

from django.db.models import QuerySet


def first_free(stem: str, rows: QuerySet[Any]) -> str:
    """Returns the stem, with the lowest number after it that none of the rows has if it needs one."""
    return first_not_in(stem, set(rows.filter(slug__startswith=stem).values_list("slug", flat=True)))


def first_not_in(stem: str, taken: set[str]) -> str:
    candidates = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)
