"""Defines the errors by which a service refuses, in the user's language."""

from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _


class Problem(Exception):
    """Reports input that cannot be used."""

    status: int = HTTPStatus.UNPROCESSABLE_ENTITY

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details: dict[str, object] = {}  # for a program, beside the code

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets it be pickled from another process, whatever arguments a subclass takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Conflict(Problem):
    """Reports a step that the event's present state does not allow."""

    status = HTTPStatus.CONFLICT


class Stale(Conflict):
    """Reports a write whose sender saw something that has changed since."""

    def __init__(self, message: str) -> None:
        super().__init__("stale", message)


class Forbidden(Problem):
    status = HTTPStatus.FORBIDDEN


class Unreadable(Problem):
    status = HTTPStatus.BAD_REQUEST


class Gone(Problem):
    status = HTTPStatus.NOT_FOUND


class TooLarge(Problem):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooMany(Problem):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Unavailable(Problem):
    """Reports a failure after which the same request is worth sending again."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class WouldVoidPlay(Conflict):
    """Reports a change that would reseat matches that have begun."""

    def __init__(self, matches: dict[int, str], fingerprints: list[str]) -> None:
        message = _("That would change who plays in matches that have already begun: %(matches)s.")
        super().__init__("next_match_begun", message % {"matches": "; ".join(matches.values())})
        self.matches = matches  # in words, by id
        self.fingerprints = fingerprints  # one for each
        self.details = {"matches": list(matches), "stamps": fingerprints}


class WouldChangeOutcome(Conflict):
    """Reports a setting that would change the champion, the places or the qualifiers of what has ended."""

    def __init__(self, changes: list[str], fingerprint: str) -> None:
        message = _("That would change what has already been decided: %(changes)s.")
        super().__init__("outcome_changes", message % {"changes": "; ".join(changes)})
        self.changes = changes  # in words
        self.fingerprint = fingerprint  # of them all, listed or not
        self.details = {"changes": changes, "stamps": [fingerprint]}


def storage_problem(error: Exception) -> Unavailable:
    if "full" in str(error) or "No space" in str(error) or "I/O" in str(error):
        return Unavailable("disk_full", _("The server's disk is full or failing. Free some space, then try again."))
    return Unavailable("database_busy", _("The database is busy or out of reach. Nothing was saved: try again."))
