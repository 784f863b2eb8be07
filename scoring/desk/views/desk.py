"""Serves the desk on the night: every table, who is next, what needs a decision, and the one next step."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.desk.forms import AnnouncementForm
from scoring.desk.selectors.results import who_scores
from scoring.desk.selectors.tables import tables_now, tablets_now
from scoring.desk.selectors.timekeeping import nights_end, round_clocks, under_way
from scoring.desk.views.next_step import next_prompts
from scoring.sheets.selectors.pads import pad_of
from scoring.sheets.selectors.sheets import current_sheets
from scoring.sheets.selectors.warnings import warnings_in
from scoring.sheets.views.saved import just_saved
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import shared_origin
from tournament.core.errors import Stale
from tournament.core.views.actions import answer_button, bound_data, submitted
from tournament.core.views.locking import under_lock
from tournament.core.views.printed_codes import outdated_codes
from tournament.core.words.whatsapp import whatsapp_address
from tournament.entrants.selectors.entrants import exposed_details, left_out_of_the_draw
from tournament.entrants.services.singles import singles_of
from tournament.fixtures.services import schedule
from tournament.hall.services import tables
from tournament.hall.services.clock import follow_the_clock
from tournament.matches.selectors.matches import (
    LISTED_AT_THE_DESK,
    first_postponed,
    match_summaries,
    next_dated_match,
    next_in_queue,
    queued_matches,
)
from tournament.matches.selectors.status import Status
from tournament.models import Entrant, Tournament
from tournament.qualifiers.views.notices import qualifier_notices
from tournament.setup.services.tournaments import save_settings
from tournament.stages.selectors.consolations import consolation_winners, waiting_consolations
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.words.differences import difference_text, unopposed_text


@organizer_page
@under_lock
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.is_historical:
        return redirect("final_places", tournament.slug)
    form = AnnouncementForm(bound_data(request), instance=tournament)
    if submitted(form, lambda: save_settings(tournament, actor(request), fields=form.changed_settings)):
        messages.success(request, _("Saved."))
        return redirect("desk", tournament.slug)
    follow_the_clock(tournament)
    progress = Progress(tournament)
    now = tables_now(tournament, progress.stages)
    next_up = next_in_queue(tournament, progress.stages, LISTED_AT_THE_DESK)
    rounds_to_open = [(stage, number) for stage in progress.published if (number := schedule.round_to_open(stage))]
    can_call = not tournament.calls_by_itself and any(table.summary is None for table in now) and bool(next_up)
    begun = [table.summary for table in now if table.summary]
    is_idle = not any(summary.is_live or summary.is_called for summary in begun) and not next_up
    coming = match_summaries(next_dated_match(tournament), progress.stages) if is_idle else []
    shown = [table for table in now if table.number or (table.summary and table.summary.is_live)]
    playing = under_way(progress)
    scored_by = who_scores(tournament)
    takes_results = scored_by == Tournament.ScoredBy.DESK and not tournament.is_archived
    pads = []
    if takes_results and not tournament.has_tables:  # with no tables, all may be playing
        on_paper, sheets = [table.paper_pad for table in shown], current_sheets(tournament, next_up)
        pads = [*filter(None, on_paper), *(pad_of(summary, sheets.get(summary.id)) for summary in next_up)]
        shown = [table for table, pad in zip(shown, on_paper, strict=True) if not pad]
    queued = len(next_up) if len(next_up) < LISTED_AT_THE_DESK else queued_matches(tournament).count()
    context = {
        "tournament": tournament,
        "title": _("Desk"),
        "form": form,
        "prompts": next_prompts(
            progress, rounds_to_open, scored_by, can_call=can_call, coming=next(iter(coming), None)
        ),
        "champion": progress.champion,
        "consolation_winners": consolation_winners(progress),
        "singles_waiting": 0 if progress.champion else singles_of(tournament).count(),
        "tables": shown,
        "takes_results": takes_results,
        "awaits_tablets": scored_by == Tournament.ScoredBy.JUDGES,
        "pads": pads,
        "to_share": _to_share(request, progress),
        "shows_tables": shown and (progress.next_step.step is Step.PLAY or any(table.summary for table in shown)),
        "round_clocks": round_clocks(playing),
        "nights_end": nights_end(progress, playing),
        "warnings": sorted(warnings_in(tournament), key=lambda each: each.seat.number or 0),
        "tablets": tablets_now(tournament),
        "queue": next_up,
        "queue_length": queued + max(len(pads) - len(next_up), 0),
        "outdated_codes": outdated_codes(request, [tournament]),
        "to_confirm": [table for table in now if table.summary and table.summary.is_reported],
        "stalled": [summary for summary in begun if summary.status is Status.STALLED],
        "has_exposed_details": lambda: bool(exposed_details(tournament)),  # not worked out for a poll
        "qualifier_notices": qualifier_notices(request, tournament),
        **_decisions(progress),
        **just_saved(request, tournament),
    }
    return render(request, "scoring/desk/desk.html" + ("#live" if request.headers.get("HX-Request") else ""), context)


@organizer_page
@require_POST
def fill_tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return answer_button(
        request, lambda: tables.fill_tables(tournament, actor(request)), reverse("desk", args=[tournament.slug])
    )


@organizer_page
@require_POST
@under_lock
def say_who_scores(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    answer = request.POST.get("scored_by", "")
    if answer not in Tournament.ScoredBy.values:
        raise Http404

    def save() -> None:
        if who_scores(tournament) not in ("", answer):  # an old page must not switch the pairs' links off, or on
            raise Stale(_("It has been said already who keeps score. You can change it in the settings."))
        tournament.scored_by = answer
        save_settings(tournament, actor(request), fields=["scored_by"])

    return answer_button(request, save, reverse("desk", args=[tournament.slug]))


def _decisions(progress: Progress) -> dict[str, Any]:
    tournament = progress.tournament
    first_is_open = progress.next_step.stage == progress.chain[0]
    return {
        "postponed": first_postponed(tournament, progress.stages),
        "applicants": tournament.entrants.filter(status__in=Entrant.AWAITING_APPROVAL).count() if first_is_open else 0,
        "late_pairs": left_out_of_the_draw(tournament)[:LISTED_AT_THE_DESK] if first_is_open else (),
        "differences": [(each.stage, difference_text(each)) for each in differences(progress)],
        "unopposed": [text for stage in progress.stages if (text := unopposed_text(progress, stage))],
        "consolations": waiting_consolations(progress) if progress.next_step.stage else (),
    }


def _to_share(request: HttpRequest, progress: Progress) -> dict[str, str] | None:
    """Returns the message with the public page's link, from the first draw until the first result."""
    tournament = progress.tournament
    if not (tournament.is_public and progress.published) or tournament.matches.filter(has_play=True).exists():
        return None
    address = shared_origin(request) + tournament.get_absolute_url()
    with translation.override(tournament.language):
        text = _("%(tournament)s: the draw is made. See who you play, and the results as they come: %(link)s")
    text %= {"tournament": tournament.name, "link": address}
    return {"address": address, "whatsapp": whatsapp_address(text)}
