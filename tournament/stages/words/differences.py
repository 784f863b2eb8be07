"""Says where a draw and the results differ, and what can be done about it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.models import Stage
from tournament.stages.selectors.differences import Difference, Kind, Remedy
from tournament.stages.selectors.progress import Progress

MAX_NAMED = 12

KINDS = {
    Kind.REOPENED: gettext_lazy(
        "“%(earlier)s” has a match still to finish. Until it ends, it is not known whether this draw holds."
    ),
    Kind.TIE: gettext_lazy("There is now a dead tie in “%(earlier)s”. Settle it, to know whether this draw holds."),
    Kind.QUALIFIERS: gettext_lazy("Things have changed since this draw, and other pairs would qualify now."),
    Kind.PLACES: gettext_lazy("The same pairs qualify, but their order has changed, and so would this draw."),
    Kind.DRAFT: gettext_lazy("The results or the pairs have changed since this draft. Draw it again."),
    Kind.ROUND: gettext_lazy("The round in play was paired before a correction changed the wins of %(pairs)s."),
    Kind.PLAYOFF: gettext_lazy("The tie that this play-off was for, between %(pairs)s, no longer stands."),
    Kind.DECISION: gettext_lazy("A tie was settled between %(pairs)s, who are no longer level."),
    Kind.MISFIT: gettext_lazy("It cannot be played by the pairs that reach it. %(reason)s"),
}
REMEDIES = {
    Remedy.FINISH_EARLIER: gettext_lazy("Go to that stage"),
    Remedy.CHANGE: gettext_lazy("Change the stage"),
    Remedy.FOLLOW: gettext_lazy("Change just these pairs"),
    Remedy.REDRAW: gettext_lazy("Draw again"),
    Remedy.TAKE_BACK: gettext_lazy("Cancel the last round"),
    Remedy.UNDO_DECISION: gettext_lazy("Undo this decision"),
    Remedy.REMOVE: gettext_lazy("Remove the stage"),
    Remedy.KEEP: gettext_lazy("Keep it as it is"),
}


def difference_text(difference: Difference) -> str:
    names = [member.name for member in difference.pairs]
    pairs = "; ".join(names[:MAX_NAMED] + ["…"] * (len(names) > MAX_NAMED))
    words = {"earlier": difference.earlier, "pairs": pairs, "reason": difference.reason}
    return f"{difference.stage}: {str(KINDS[difference.kind]) % words}"


def remedy_label(difference: Difference, remedy: Remedy) -> str:
    is_of_playoff = (difference.kind, remedy) == (Kind.PLAYOFF, Remedy.TAKE_BACK)
    return _("Cancel the play-off") if is_of_playoff else str(REMEDIES[remedy])


def difference_lines(difference: Difference) -> list[str]:
    """Names the pairs that a draw would gain, lose or move."""
    if difference.kind not in (Kind.QUALIFIERS, Kind.PLACES):
        return []
    listed = (
        (_("No longer:"), difference.leaving),
        (_("Now:"), difference.joining),
        (_("In another place:"), difference.pairs),
    )
    return [f"{label} {member.name}" for label, members in listed for member in members]


def unopposed_text(progress: Progress, stage: Stage) -> str:
    """Says that a repechaje is not played, until the draw that it leads to is published."""
    field, next_main = progress.unopposed(stage), progress.standings(stage).next_main
    if field is None or (next_main and next_main.is_published):
        return ""
    members = progress.standings(progress.feeders(stage)[0]).members
    words = {"stage": stage, "pairs": "; ".join(members[each.entrant].name for each in field)}
    if not field:
        return _("“%(stage)s” is not played: no pair is left for it.") % words
    message = _(
        "“%(stage)s” has too few pairs to be played, so these go through: %(pairs)s. "
        "To leave them out, untick them in the next draw."
    )
    return message % words
