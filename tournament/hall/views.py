"""Serves the links that an organizer hands out: judges', and the overlays of tables."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import is_unreachable, shared_origin
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import Question, answer_button, bound_data, form_page, submitted
from tournament.core.views.locking import under_lock
from tournament.hall.forms import JudgeLinkForm, group_names_in
from tournament.hall.services import judge_links
from tournament.models import Tournament


@organizer_page
def judges(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = JudgeLinkForm(bound_data(request), tournament)
    if submitted(form, lambda: judge_links.create_link(tournament, **form.cleaned_data, actor=actor(request))):
        return redirect("judges", tournament.slug)
    links = tournament.judge_links.order_by("for_players", "is_revoked", "-pk")
    context = {
        "tournament": tournament,
        "title": _("Judges"),
        "form": form,
        "page": page_of(
            links if tournament.players_keep_score else links.filter(for_players=False), asked_page(request)
        ),
        "groups": group_names_in(tournament),
        "table_count": tournament.tables.filter(in_use=True).count(),
        "origin": shared_origin(request),
        "is_unreachable": is_unreachable(shared_origin(request)),
    }
    return render(request, "tournament/hall/judges.html", context)


@organizer_page
@under_lock
def edit_judge(request: HttpRequest, tournament: Tournament, link_id: int) -> HttpResponse:
    link = get_object_or_404(tournament.judge_links, pk=link_id, for_players=False)
    form = JudgeLinkForm(bound_data(request), tournament, link)
    back = reverse("judges", args=[tournament.slug])
    if submitted(form, lambda: judge_links.change_link(link, **form.cleaned_data, actor=actor(request))):
        return redirect(back)
    return form_page(request, tournament, form, title=link.name, submit=_("Save"), back=back)


@organizer_page
@require_POST
@under_lock
def judge_action(request: HttpRequest, tournament: Tournament, link_id: int, action: str) -> HttpResponse:
    link = get_object_or_404(tournament.judge_links, pk=link_id)
    if action not in ("revoke", "renew"):
        raise Http404
    title = _("Revoke the link of %(judge)s?") if action == "revoke" else _("Give %(judge)s a new link?")
    consequence = _("The present link and its printed QR code stop working at once, on every tablet. Its entries stay.")
    return answer_button(
        request,
        lambda: judge_links.revoke_link(link, actor(request), renew=action == "renew"),
        reverse("judges", args=[tournament.slug]),
        ask=None if link.is_revoked else Question(title % {"judge": link.name}, consequence),
    )


@organizer_page
def overlays(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "title": _("Overlays for streaming"),
        "numbers": tournament.tables.filter(in_use=True).order_by("number").values_list("number", flat=True),
        "origin": shared_origin(request),
    }
    return render(request, "tournament/hall/overlays.html", context)
