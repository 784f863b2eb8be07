"""Tells the organizer at once when a change has parted a draw from the results."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from tournament.models import Tournament
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress
from tournament.stages.words.differences import difference_text


def warn_of_differences(request: HttpRequest, tournament: Tournament) -> None:
    for difference in differences(Progress(tournament)):
        address = reverse("stage", args=[tournament.slug, difference.stage.number])
        text = format_html('{} <a href="{}">{}</a>', difference_text(difference), address, _("See the draw"))
        messages.warning(request, text)
