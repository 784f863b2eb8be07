"""Serves the pages for a new tournament, its settings, its organizers and its audit trail."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.game import Game
from rules_engine.games import GAMES
from tournament.accounts.selectors import lists_at_once, may_delete, open_invitations, owns_series
from tournament.accounts.services import sharing
from tournament.accounts.views.guards import actor, organizer, organizer_page
from tournament.core.addresses import shared_origin
from tournament.core.errors import WouldChangeOutcome
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.services.lock import write_lock
from tournament.core.views.actions import (
    Question,
    answer_button,
    bound_data,
    confirmed_in,
    doubted,
    form_page,
    outcome_preview,
    posted_number,
    submitted,
)
from tournament.core.views.locking import under_lock
from tournament.hall.services.judge_links import create_link
from tournament.models import Stage, Tournament
from tournament.rosters.names import search_key
from tournament.series.selectors.seasons import without_years
from tournament.series.services.series import made_private_text
from tournament.setup.forms import AllSettingsForm, CopyForm, NewTournamentForm
from tournament.setup.services import tournaments
from tournament.setup.services.copying import next_edition
from tournament.setup.words.audit import event_text
from tournament.stages.services.lots import leave_to_the_lot


@login_required
@under_lock
def new_tournament(request: HttpRequest) -> HttpResponse:
    game, context = GAMES.get(request.GET.get("game", "")), {"title": _("New tournament")}
    if game is None:
        return render(request, "tournament/setup/choose_game.html", context)
    tournament = blank_tournament(game, organizer(request))
    form = NewTournamentForm(bound_data(request), instance=tournament)

    def create() -> None:
        with write_lock():
            tables, stages = form.cleaned_data["tables"] or 0, [Stage(draw=Stage.Draw.RANDOM)]
            tournaments.create_tournament(form.filled(), organizer(request), tables=tables, stages=stages)
            create_link(tournament, _("Judge"), [], actor(request))

    if asking := doubted(request, form, lambda: doubt_on_creating(request, form.cleaned_data["name"])):
        return asking
    if submitted(form, create):
        return _to_the_list(request, tournament)
    return render(request, "tournament/setup/new.html", {**context, "form": form, "game": game.name})


def _to_the_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Leads to the list of pairs. If some were pasted, the browser sends the form on, and gets their preview."""
    address = reverse("add_list", args=[tournament.slug])
    if request.POST.get("text", "").strip():
        return HttpResponseRedirect(f"{address}#preview", preserve_request=True)
    return redirect(address)


def blank_tournament(game: Game[Any], user: User) -> Tournament:
    agreeable = [option.name for option in game.options if option.agreeable]
    tournament = Tournament(game=game.name, preset=game.default_preset, open_options=agreeable)
    tournament.is_listed = lists_at_once(user)
    tournament.language, tournament.time_zone = get_language() or "es", game.time_zone
    return tournament


def doubt_on_creating(request: HttpRequest, name: str) -> Question | None:
    """Returns the question to ask before a second tournament of one name is made.

    The browser's Back button brings the form up anew, with what was typed still in it.
    """
    own = organizer(request).tournaments.filter(is_archived=False).values_list("name", flat=True)
    if search_key(name) not in map(search_key, own):
        return None
    return Question(
        _("Make another “%(name)s”?") % {"name": name}, _("You have a tournament of that name, on the home page.")
    )


@organizer_page
@under_lock
def settings_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    tables = tournament.tables.filter(in_use=True).count() or None
    form = AllSettingsForm(
        bound_data(request), instance=Tournament.objects.get(pk=tournament.pk), initial={"tables": tables}
    )

    def save() -> None:
        count = (form.cleaned_data["tables"] or 0) if "tables" in form.changed_data else None
        fields, confirmed = form.changed_settings, confirmed_in(request)
        tournaments.save_settings(
            form.filled(), actor(request), tables=count, fields=fields, confirmed=confirmed, keeps_clock_times=True
        )

    try:
        if submitted(form, save):
            messages.success(request, _("Saved."))
            if "time_zone" in form.changed_data:
                message = _("Every date keeps its day and its hour, now by the clocks of %(zone)s.")
                messages.info(request, message % {"zone": form.cleaned_data["time_zone"]})
            return redirect("settings", tournament.slug)
    except WouldChangeOutcome as error:
        return outcome_preview(request, error)
    context = {
        "tournament": tournament,
        "title": _("Settings"),
        "form": form,
        "removable": sharing.removable_organizers(tournament, actor(request)),
        "may_delete": may_delete(organizer(request), tournament),
        "invitations": open_invitations().filter(tournament=tournament),
        "origin": shared_origin(request),
    }
    return render(request, "tournament/setup/settings.html", context)


@organizer_page
@require_POST
def settings_action(request: HttpRequest, tournament: Tournament, action: str) -> HttpResponse:
    who, back = actor(request), reverse("settings", args=[tournament.slug])
    match action:
        case "archive":
            question = Question(
                _("Archive this tournament?"),
                _("It can still be read, but nobody can score or change it until you reopen it."),
            )
            return answer_button(request, lambda: tournaments.set_archived(tournament, True, who), back, ask=question)
        case "reopen":
            return answer_button(request, lambda: tournaments.set_archived(tournament, False, who), back)
        case "invite":
            return answer_button(request, lambda: sharing.invite(organizer(request), tournament), f"{back}#organizers")
        case "cancel-invitation":
            invitation = get_object_or_404(tournament.invitations, pk=posted_number(request, "invitation"))
            return answer_button(request, lambda: sharing.cancel_invitation(invitation), f"{back}#organizers")
        case "remove-organizer":
            user = get_object_or_404(tournament.owners, pk=posted_number(request, "organizer"))
            question = Question(
                _("Remove the organizer %(name)s?") % {"name": user.get_username()},
                _("They will no longer be able to open or change this tournament's desk."),
            )
            back = reverse("home") if user == request.user else back
            return answer_button(request, lambda: sharing.remove_organizer(tournament, user, who), back, ask=question)
    raise Http404


@organizer_page
@under_lock
def copy(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user, copies = organizer(request), []
    joins = tournament.series is not None and owns_series(user, tournament.series)
    form = CopyForm(bound_data(request), tournament, joins_its_series=joins)

    def make() -> None:
        given = dict(form.cleaned_data)
        series_name = without_years(tournament.name) if given.pop("starts_a_series", False) else ""
        copies.append(next_edition(tournament, owner=user, series_name=series_name, **given))
        leave_to_the_lot(copies[0])  # last year's seeds were last year's

    if submitted(form, make):
        messages.success(request, _("This is the copy. The original is as it was."))
        if tournament.is_public and not copies[0].is_public:
            messages.warning(request, made_private_text(copies[0]))
        return redirect(reverse("desk", args=[copies[0].slug]))
    lead = _("The copy has the same rules, tables, stages and judges, and no draw or result.")
    back = reverse("settings", args=[tournament.slug])
    return form_page(
        request, tournament, form, title=_("Copy for next year"), lead=lead, submit=_("Make the copy"), back=back
    )


@organizer_page
def audit_trail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = page_of(tournament.events.order_by("-pk"), asked_page(request))
    context = {"tournament": tournament, "title": _("Who did what"), "page": page}
    return render(
        request, "tournament/setup/audit.html", context | {"events": [(each, event_text(each)) for each in page]}
    )
