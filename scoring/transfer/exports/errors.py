from django.utils.translation import gettext as _

from tournament.core.errors import Problem


class Damaged(Problem):
    def __init__(self, reason: str) -> None:
        message = _("The file is damaged, so nothing was imported. %(reason)s")
        super().__init__("damaged", message % {"reason": reason})
        self.reason = reason


def bad_value(place: str, value: object) -> Problem:
    """Returns the refusal of one value. `place` is a path into the file, such as `matches[3].state`."""
    return Damaged(_("%(place)s cannot be %(value)s.") % {"place": place, "value": repr(value)[:60]})


def missing(place: str) -> Problem:
    return Damaged(_("%(place)s is missing.") % {"place": place})


def newer() -> Problem:
    return Problem("newer_version", _("That file was written by a newer version of Tanteo. Upgrade this one first."))
