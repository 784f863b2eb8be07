"""Says what a change to a draw does to its matches' dates."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournament.formats.registry import formats_where
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Match

MAX_NAMED = 10


def named_with_dates(summaries: Sequence[MatchSummary]) -> list[str]:
    lines = [" · ".join(filter(None, [str(each), each.when, each.venue])) for each in summaries[:MAX_NAMED]]
    return [*lines, and_more(len(summaries) - MAX_NAMED)] if len(summaries) > MAX_NAMED else lines


def and_more(count: int) -> str:
    return _("More of the same: %(count)s.") % {"count": count}


def dates_at_stake(matches: QuerySet[Match]) -> str:
    """Returns a warning of what is lost if these matches are discarded, or "" if they have no calendar."""
    count = matches.filter(Q(starts_at__isnull=False) | ~Q(venue="")).count()
    if not count:
        hosted = matches.filter(stage__format__in=formats_where(lambda each: each.has_home_sides))
        has_sides = hosted.filter(round__starts_at__isnull=False).exists()
        return _("The home sides are lost. The rounds keep their dates and venues.") if has_sides else ""
    message = _(
        "The matches' own dates and venues (%(count)s) are lost, and so are their home sides. The rounds keep theirs."
    )
    return message % {"count": count}
