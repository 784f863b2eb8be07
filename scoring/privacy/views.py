"""Serves the pages that ask before erasing somebody, and say afterwards where they may still be."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.privacy.selectors.elsewhere import copies_left, searched_by
from scoring.privacy.selectors.people import Person, people_of
from scoring.privacy.selectors.plans import ErasurePlan
from scoring.privacy.services import erasure
from scoring.privacy.words import place_of
from tournament.accounts.selectors import site_owner
from tournament.accounts.views.guards import actor, organizer, organizer_page, series_owners_page, site_owners_page
from tournament.backups.services.privacy import backups_holding, replace_backups
from tournament.core.errors import Problem
from tournament.core.views.actions import Question, answer_button, is_answered
from tournament.models import Erasure, Series, Tournament
from tournament.models.erasure import stamp_of


@series_owners_page
def erase_player(request: HttpRequest, series: Series, number: int) -> HttpResponse:
    player = get_object_or_404(series.players, pk=number)
    return _erasing(request, erasure.find_player(player), reverse("series_who", args=[series.slug]))


@organizer_page
def erase_from_pair(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, number=number)
    back, people, name = reverse("entrant", args=[tournament.slug, number]), people_of(entrant), request.GET.get("name")
    if name in people:
        return _erasing(request, erasure.find_in_pair(entrant, name, organizer(request)), back)
    if name:
        messages.info(request, _("“%(name)s” is not in that pair.") % {"name": name})
    context = {"tournament": tournament, "title": _("Erase a person"), "entrant": entrant, "people": people}
    return render(request, "scoring/privacy/choose.html", context | {"back": back})


def _erasing(request: HttpRequest, person: Person, back: str) -> HttpResponse:
    ticked, plan = request.POST.getlist("mention"), ErasurePlan(person)
    if not (person.names or (plan.offers and (ticked or request.method == "GET"))):
        messages.success(request, _("Erased. Their results are now those of “%(name)s”.") % {"name": person.name})
        return redirect(back)
    pairs = [(each, pair) for each in plan.tournaments for pair in each.own]
    mentions = [each.mention.id for each in plan.offers]
    question = Question(
        _("Erase %(name)s?") % {"name": person.name},
        _(
            "Their full name goes from every text, and so do the phones, e-mails and documents of these pairs. The "
            "results stay. This cannot be undone."
        ),
        [f"{each.tournament.name}: {_renaming(pair.name, each.pairs[pair.pk]['name'])}" for each, pair in pairs]
        + [_("Earlier spelling: %(name)s") % {"name": name} for name in plan.earlier.sure],
        about=(person.series and person.series.revision, [pair.pk for _plan, pair in pairs], mentions),
    )
    if is_answered(request, question):
        try:
            record = erasure.erase(ErasurePlan(person, ticked) if ticked else plan, actor(request))
            return redirect(reverse("erased", args=[record.key]) if record else back)
        except Problem as problem:
            messages.error(request, problem.message)
    context = {
        "title": question.title,
        "question": question,
        "was_refused": is_answered(request, question),
        "offers": [(offer, place_of(offer), offer.mention.id in ticked) for offer in plan.offers],
        "back": back,
    }
    return render(request, "scoring/privacy/erase.html", context)


def _renaming(old: str, new: str) -> str:
    return old if old == new else f"{old} → {new}"


@login_required
@never_cache
@require_safe
def erased(request: HttpRequest, key: UUID) -> HttpResponse:
    record, user = get_object_or_404(Erasure, key=key), organizer(request)
    series = next((each for each in user.series.all() if stamp_of(each) == record.series), None)
    tournaments = searched_by(record, user)
    if not (series or tournaments):
        raise Http404
    context = {
        "title": _("Erased. Their results are now those of “%(name)s”.") % {"name": record.stand_in},
        "elsewhere": copies_left(record, user),
        "backups": len(backups_holding([record])),
        "is_site_owner": user == site_owner(),
        "back": reverse("series_who", args=[series.slug])
        if series
        else reverse("entrants", args=[tournaments[0].slug]),
    }
    return render(request, "scoring/privacy/erased.html", context)


@site_owners_page
def delete_backups(request: HttpRequest) -> HttpResponse:
    files = backups_holding(Erasure.objects.all())
    if not files:
        messages.info(request, _("No backup here holds anybody who was erased."))
        return redirect("backup")
    question = Question(
        _("Delete the backups that may hold somebody who was erased?"),
        _("A new backup is made first. You will no longer be able to go back to these, for any tournament."),
        [file.name for file in files],
    )
    done = _("They are deleted, and a new backup is kept.")
    return answer_button(request, lambda: replace_backups(files), reverse("backup"), done=done, ask=question)
