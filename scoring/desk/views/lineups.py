"""Serves the page where the organizer records who played a match."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.sheets.selectors.sheets import seating_of
from scoring.sheets.services.seats import as_seated
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.views.actions import bound_data, submitted
from tournament.core.views.locking import under_lock
from tournament.entrants.forms.lineups import LineupForm
from tournament.matches.selectors.matches import listed_matches, summary_of
from tournament.models import Tournament


@organizer_page
@under_lock
def lineup_page(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(tournament), pk=match_id)
    form, back = LineupForm(bound_data(request), match), reverse("desk_match", args=[tournament.slug, match_id])
    if submitted(form, as_seated(match, request.POST.get("seating"))(lambda: form.save(actor(request)))):
        messages.success(request, _("Saved."))
        return redirect(back)
    summary = summary_of(match)
    context = {"tournament": tournament, "title": _("Who played"), "form": form, "back": back, "summary": summary}
    return render(request, "scoring/desk/lineups.html", {**context, "seating": seating_of(summary)})
