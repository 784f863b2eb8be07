"""Serves a series' settings and organizers, and a tournament's place in one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.selectors import open_invitations, owns_series, tournaments_of
from tournament.accounts.services import sharing
from tournament.accounts.views.guards import organizer, organizer_page, series_owners_page
from tournament.core.addresses import shared_origin
from tournament.core.services.lock import write_lock
from tournament.core.views.actions import (
    Question,
    answer_button,
    bound_data,
    form_page,
    is_answered,
    posted_number,
    submitted,
)
from tournament.core.views.locking import under_lock
from tournament.models import Series, Tournament
from tournament.series.forms import MembershipForm, SeriesForm
from tournament.series.selectors.editions import first_day_of
from tournament.series.selectors.hidden import depends_on_hiding
from tournament.series.selectors.naming import SeriesReader
from tournament.series.selectors.seasons import in_order
from tournament.series.services import series as services
from tournament.series.services.counting import count_of
from tournament.series.services.seeding import RANKING, RATING, draw_seeded


@series_owners_page
@under_lock
def settings_page(request: HttpRequest, series: Series) -> HttpResponse:
    form = SeriesForm(bound_data(request), series)
    if submitted(form, lambda: services.save_series(form.fill(series), list(form.fields))):
        messages.success(request, _("Saved."))
        return redirect("series_settings", series.slug)
    tournaments = in_order({each: first_day_of(each) for each in series.tournaments.all()})[::-1]
    lone = tournaments_of(request.user).filter(series=None).order_by("-created_at")
    context = {
        "series": series,
        "title": _("Settings"),
        "form": form,
        "tournaments": tournaments,
        "may_join": lone.filter(game=tournaments[0].game) if tournaments else lone,
        "removable": services.removable_owners(series, organizer(request)),
        "invitations": open_invitations().filter(series=series),
        "origin": shared_origin(request),
    }
    return render(request, "tournament/pages/series/settings.html", context)


@series_owners_page
@require_POST
def settings_action(request: HttpRequest, series: Series, action: str) -> HttpResponse:
    user, back = organizer(request), reverse("series_settings", args=[series.slug])
    match action:
        case "invite":
            return answer_button(request, lambda: sharing.invite(user, None, series), f"{back}#organizers")
        case "cancel-invitation":
            invitation = get_object_or_404(series.invitations, pk=posted_number(request, "invitation"))
            return answer_button(request, lambda: sharing.cancel_invitation(invitation), f"{back}#organizers")
        case "remove-organizer":
            leaving = get_object_or_404(series.owners, pk=posted_number(request, "organizer"))
            question = Question(
                _("Remove the organizer %(name)s?") % {"name": leaving.get_username()},
                _("They keep only the tournaments that they made, or were invited to."),
            )
            back = reverse("home") if leaving == user else back
            return answer_button(request, lambda: services.remove_owner(series, leaving, user), back, ask=question)
        case "delete":
            question = Question(
                _("Delete this series?"),
                _("Its tournaments stay as they are. Its points table, and what was decided of who is who, are lost."),
                [
                    _("“%(name)s” becomes private, because the series hides one of its players.") % {"name": each.name}
                    for each in series.tournaments.order_by("pk")
                    if depends_on_hiding(each)
                ],
            )
            back = reverse("home") if is_answered(request, question) else back
            return answer_button(request, lambda: services.delete_series(series, user), back, ask=question)
    raise Http404


@organizer_page
@under_lock
def membership(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = organizer(request)
    form = MembershipForm(bound_data(request), tournament, user)
    if not form.is_bound and (asked := user.series.filter(slug=request.GET.get("series", "")).first()):
        form.fields["series"].widget.choices = [(asked.pk, asked.name)]

    def save() -> None:
        given = form.cleaned_data
        with write_lock():
            series = services.start_series(given["new_series"], user) if given["new_series"] else given["series"]
            notices = services.place_in_series(tournament, series, given["season"], user)
        for notice in notices:
            messages.warning(request, notice)

    if submitted(form, save):
        messages.success(request, _("Saved."))
        return redirect(tournament.series) if tournament.series else redirect("settings", tournament.slug)
    lead = _(
        "A series keeps its tournaments' players, rankings and champions on one public page. "
        "Its organizers can organize all of them."
    )
    back = reverse("settings", args=[tournament.slug])
    return form_page(request, tournament, form, title=_("Series"), lead=lead, submit=_("Save"), back=back)


@organizer_page
@require_POST
def seed(request: HttpRequest, tournament: Tournament, by: str) -> HttpResponse:
    if by not in (RATING, RANKING):
        raise Http404
    stage = tournament.stages.order_by("number").first()
    back = (
        reverse("stage", args=[tournament.slug, stage.number]) if stage else reverse("stages", args=[tournament.slug])
    )
    question = Question(_("Draw again?"), _("The present draft is discarded, with any changes made to it by hand."))
    done = _("The pairs are in order of rating.") if by == RATING else _("The pairs are in order of ranking.")
    is_drafted = stage and stage.is_drawn and not stage.is_published
    return answer_button(
        request,
        lambda: draw_seeded(tournament, by, organizer(request)),
        back,
        done=done,
        ask=question if is_drafted else None,
    )


@organizer_page
def completions(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Lists the known players and clubs, for a pair's form to offer."""
    if tournament.series is None:
        raise Http404
    sees_all = owns_series(request.user, tournament.series)
    reader = SeriesReader(count_of(tournament.series, private_too=sees_all), sees_all=sees_all)
    rows = reader.count.people.players.rows
    players = sorted(reader.player(pk).text for pk in reader.players if rows[pk].can_be_typed)
    clubs = sorted(reader.club(pk).text for pk in reader.count.clubs)
    return render(request, "tournament/pages/series/completions.html", {"players": players, "clubs": clubs})
