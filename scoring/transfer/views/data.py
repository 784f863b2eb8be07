"""Serves the Data page, and exports and imports a tournament."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.transfer.exports.layout import MAX_EXPORT_BYTES
from scoring.transfer.forms import ImportForm
from scoring.transfer.services.series import ImportedSeries, import_series, is_a_series
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tournament.accounts.selectors import site_owner
from tournament.accounts.views.guards import organizer, organizer_page
from tournament.core.errors import Problem
from tournament.core.views.downloads import download
from tournament.core.views.long_work import reporting_progress
from tournament.matches.selectors.matches import PLAYING_ORDER, listed_matches, match_summaries
from tournament.matches.selectors.summary import PLAYABLE
from tournament.models import Tournament
from tournament.series.selectors.hidden import depends_on_hiding

LISTED_MATCHES = 60


@organizer_page
def data(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    playable = listed_matches(tournament).filter(state__in=PLAYABLE).order_by("-has_play", *PLAYING_ORDER)
    unfinished = match_summaries(playable, tournament.stages.all(), LISTED_MATCHES + 1)
    context = {
        "tournament": tournament,
        "title": _("Data"),
        "unfinished": unfinished[:LISTED_MATCHES],
        "has_more": len(unfinished) > LISTED_MATCHES,
        "has_hidden_players": depends_on_hiding(tournament),
        "owns_the_site": request.user == site_owner(),
    }
    return render(request, "scoring/transfer/data.html", context)


@organizer_page
def export_file(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    name = f"{tournament.slug}-{timezone.localdate()}.json"
    return download(export_tournament(tournament), name, "application/json")


@login_required
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            with reporting_progress(request) as on_progress:
                content = form.cleaned_data["file"].read(MAX_EXPORT_BYTES + 1)
                imported = (import_series if is_a_series(content) else import_tournament)(
                    content, organizer(request), on_progress
                )
        except Problem as problem:
            form.add_error("file", problem.message)
        else:
            for notice in imported.notices:
                messages.success(request, notice)
            if isinstance(imported, ImportedSeries):
                return redirect(imported.series)
            return redirect("desk", imported.tournament.slug)
    context = {
        "form": form,
        "title": _("Import a tournament"),
        "lead": _("It is checked, and added as a tournament of yours. Nothing that is here already changes.")
        + " "
        + _("A series' zip is imported here too."),
        "submit": _("Import"),
        "back": reverse("home"),
    }
    return render(request, "form_page.html", context)
