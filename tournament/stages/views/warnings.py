"""Tells the organizer at once when a change has parted a draw from the results, or touched its dates."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.hosts import Redating
from tournament.stages.words.dates import named_with_dates
from tournament.stages.words.differences import difference_text


def warn_of_differences(request: HttpRequest, tournament: Tournament) -> None:
    for difference in differences(Progress(tournament)):
        address = reverse("stage", args=[tournament.slug, difference.stage.number])
        text = format_html('{} <a href="{}">{}</a>', difference_text(difference), address, _("See the draw"))
        messages.warning(request, text)


def tell_of_dates(request: HttpRequest, redating: Redating) -> None:
    tell_of_matches(request, messages.WARNING, _("These matches need a date:"), redating.undated)
    heading = _("These matches have other pairs now, and keep the date or venue that they were given:")
    tell_of_matches(request, messages.WARNING, heading, redating.kept)
    tell_of_matches(request, messages.INFO, _("These matches have new dates:"), redating.dated)


def tell_of_matches(request: HttpRequest, level: int, heading: str, summaries: Sequence[MatchSummary]) -> None:
    if summaries:
        lines = format_html_join("", "<br>• {}", ([line] for line in named_with_dates(summaries)))
        messages.add_message(request, level, format_html("{}{}", heading, lines))
