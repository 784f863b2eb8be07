"""Serves the pages that withdraw a pair, with its results kept or annulled, and that bring it back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.accounts.views.guards import actor
from tournament.core.views.actions import Question, answer_button, consent_given, is_answered, numbers_in
from tournament.entrants.selectors.withdrawals import is_closed, return_of, tables_to_annul
from tournament.entrants.services import annulments, withdrawals
from tournament.formats.resolve import State
from tournament.models import Entrant, Stage
from tournament.stages.selectors.progress import Progress
from tournament.stages.views.warnings import warn_of_differences
from tournament.stages.words.dates import dates_at_stake


def withdraw(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Asks, and then withdraws a pair. Where it plays in a table, the organizer chooses what becomes of its results."""
    tournament, title = entrant.tournament, _("Withdraw %(pair)s?") % {"pair": entrant.name}
    consequence = _("Its open matches become walkovers. Its results stay, and you can undo this.")
    if entrant.slots.filter(match__state=State.LIVE.value, match__awaits_confirmation=False).exists():
        in_play = _("So does the one that it is playing. To keep that score, enter a retirement there first.")
        consequence = f"{consequence} {in_play}"
    drafts = entrant.seeds.filter(stage__status=Stage.Status.DRAFT).values("stage")
    if at_stake := dates_at_stake(tournament.matches.filter(stage__in=drafts)):
        redrawn = _("The draft that it is in is drawn again.")
        consequence = f"{consequence} {redrawn} {at_stake}"
    tables = tables_to_annul(Progress(tournament), entrant)
    question = Question(title, consequence, [_annulling(tables)] if tables else [])
    if tables and not is_answered(request, question):
        context = {"tournament": tournament, "title": title, "entrant": entrant, "question": question}
        return render(request, "tournament/entrants/withdraw.html", context)

    def leave() -> None:
        annul = True if request.POST.get("results") == "annul" else None
        withdrawals.withdraw(entrant, actor(request), consent_given(request), annul=annul)
        if annul:
            warn_of_differences(request, tournament)

    return answer_button(request, leave, _list_url(entrant), ask=question)


def count_results(request: HttpRequest, entrant: Entrant, *, annul: bool) -> HttpResponse:
    """Changes the choice that was made at its withdrawal."""
    named = {"pair": entrant.name}
    if annul:
        tables = tables_to_annul(Progress(entrant.tournament), entrant)
        question = Question(_("Annul the results of %(pair)s?") % named, _annulling(tables))
    else:
        consequence = _("Its matches and its walkovers go back into the table, so places may change.")
        question = Question(_("Count the results of %(pair)s again?") % named, consequence)

    def change() -> None:
        (annulments.annul_results if annul else annulments.restore_results)(entrant, actor(request))
        warn_of_differences(request, entrant.tournament)

    back = reverse("entrant", args=[entrant.tournament.slug, entrant.number])
    return answer_button(request, change, back, done=_("Saved."), ask=question)


def bring_back(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Lets a withdrawn pair come back.

    Where it has given walkovers, the organizer first sees what becomes of them, and may have two ways to choose.
    """
    tournament, rejoin = entrant.tournament, "rejoin" in request.POST
    progress = Progress(tournament)
    undoing, rejoining = (return_of(progress, entrant, rejoin=way) for way in (False, True))
    annulled = _annulled_on_return(progress, entrant)
    title = _("Let %(pair)s come back?") % {"pair": entrant.name}
    listed = [[str(each) for each in part] for way in (undoing, rejoining) for part in (way.standing, way.reopened)]
    question = Question(title, "", annulled, about=listed)
    is_at_stake = entrant.withdrawn and (undoing.reopened or undoing.standing or annulled)
    if is_at_stake and not is_answered(request, question):
        ways = [*([(True, rejoining)] if len(rejoining.standing) > len(undoing.standing) else []), (False, undoing)]
        context = {"tournament": tournament, "title": title, "entrant": entrant, "ways": ways, "question": question}
        return render(request, "tournament/entrants/return.html", context)
    who, consent, reopening = actor(request), consent_given(request), numbers_in(request.POST.getlist("reopening"))

    def come_back() -> None:
        withdrawals.bring_back(entrant, who, consent, rejoin=rejoin, reopening=reopening)
        if annulled:
            warn_of_differences(request, tournament)

    done = _("%(pair)s is back in the tournament.") % {"pair": entrant.name}
    return answer_button(request, come_back, _list_url(entrant), done=done)


def _annulling(tables: list[Stage]) -> str:
    message = _(
        "None of its matches, played or not, counts for anybody in the table of “%(stages)s”. "
        "They stay on record, and you can undo this."
    )
    return message % {"stages": "”, “".join(map(str, tables))}


def _annulled_on_return(progress: Progress, entrant: Entrant) -> list[str]:
    """Says what becomes of a returning pair's annulled results, in a line for each stage."""
    stays = _("Its results in “%(stage)s” stay annulled, since a later draw rests on that.")
    counts = _("Its annulled results in “%(stage)s” will count again.")
    return [
        (stays if seed.withdrawn and is_closed(progress, seed.stage) else counts) % {"stage": seed.stage}
        for seed in entrant.seeds.filter(is_annulled=True).select_related("stage")
    ]


def _list_url(entrant: Entrant) -> str:
    return reverse("entrants", args=[entrant.tournament.slug])
