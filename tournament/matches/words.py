"""Names rounds, groups and statuses."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from tournament.core.selectors.published import published_copy
from tournament.formats.plan import Section
from tournament.matches.selectors.status import Status
from tournament.rosters.groups import group_letter

_STATUSES = {
    Status.LIVE: gettext_lazy("Live"),
    Status.STALLED: gettext_lazy("Unfinished"),
    Status.REPORTED: gettext_lazy("To be confirmed"),
    Status.DISPUTED: gettext_lazy("Disputed"),
    Status.POSTPONED: gettext_lazy("Postponed"),
    Status.OVERDUE: pgettext_lazy("a match", "Overdue"),
}


def status_name(status: Status, *, is_suspended: bool = False) -> str:
    if status is Status.STALLED and is_suspended:
        return _("Suspended")
    if status is Status.LIVE and published_copy():  # it is read long after
        status = Status.STALLED
    return str(_STATUSES.get(status, ""))


def group_name(number: int, given: str = "") -> str:
    if given:
        return given_group_name(given)
    return _("Group %(name)s") % {"name": group_letter(number)}


def given_group_name(name: str) -> str:
    """Returns a group's name as it is shown. A bare letter or number gets the word "Group" before it."""
    is_bare = name.isdecimal() or (len(name) == 1 and name.isalpha())
    return _("Group %(name)s") % {"name": name} if is_bare else name


def numbered_round(number: int, in_league: bool = False) -> str:
    name = pgettext("league", "Round %(number)s") if in_league else _("Round %(number)s")
    return name % {"number": number}


def round_name(
    section: str, number: int, rounds_left: int | None, *, two_sided: bool = False, in_league: bool = False
) -> str:
    """Returns a round's name. `two_sided` is for a double elimination, whose two sides each have a final."""
    if section == Section.THIRD_PLACE:
        return _("Third place")
    if section == Section.GRAND_FINAL:
        return _("Grand final")
    if section == Section.SECOND_FINAL:
        return _("Second final")
    if rounds_left is None:
        return numbered_round(number, in_league)
    if section == Section.LOSERS:
        return _("Losers' round %(number)s") % {"number": number - 1} if rounds_left else _("Losers' final")
    if two_sided:
        return _("Winners' round %(number)s") % {"number": number // 2 + 1} if rounds_left else _("Winners' final")
    names = (_("Final"), _("Semifinal"), _("Quarter-final"), _("Round of 16"), _("Round of 32"))
    return names[rounds_left] if rounds_left < len(names) else numbered_round(number)
