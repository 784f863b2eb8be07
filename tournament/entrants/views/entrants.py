"""Serves the list of pairs, and one pair's page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.selectors import tournaments_of
from tournament.accounts.views.guards import actor, organizer, organizer_page
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen
from tournament.core.views.actions import (
    Question,
    answer_button,
    bound_data,
    doubted,
    form_page,
    posted_number,
    submitted,
)
from tournament.core.views.locking import under_lock
from tournament.entrants.forms.pairs import EntrantForm, OrganizersPairForm, PairForm, SubstitutionForm
from tournament.entrants.selectors.entrants import (
    by_name,
    exposed_details,
    hosted_by,
    left_out_of_the_draw,
    matching,
    name_keys,
    repeated_names,
    same_pair_among,
)
from tournament.entrants.selectors.withdrawals import tables_to_annul
from tournament.entrants.services import entrants, privacy
from tournament.entrants.services.entrants import approve
from tournament.entrants.services.numbers import renumber
from tournament.entrants.views import withdrawals
from tournament.entrants.views.groups import telling_of_redraws
from tournament.entrants.words import notice_message
from tournament.formats.resolve import State
from tournament.matches.selectors.summary import UNFINISHED
from tournament.matches.selectors.weeks import with_dates
from tournament.matches.words import group_name
from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.names import is_respelling, players_changed, players_of
from tournament.rosters.roster import Pair
from tournament.stages.selectors.given_groups import group_called
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import draw_edits
from tournament.stages.services.lots import seed_down_to
from tournament.stages.views.moves import telling_of_moves
from tournament.stages.views.warnings import tell_of_dates
from tournament.stages.words.stages import way_in_for_a_late_pair

FLAGS = ("checked_in", "paid")


@organizer_page
def entrant_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    everyone = list(tournament.entrants.all())
    entered = [entrant for entrant in everyone if entrant.status == Entrant.Status.ENTERED]
    found = matching(entered, request.GET.get("q", ""))
    page = page_of(by_name(found) if request.GET.get("order") == "name" else found, asked_page(request))
    repeated, exposed = repeated_names(everyone), exposed_details(tournament)
    others = tournaments_of(organizer(request)).filter(game=tournament.game).exclude(pk=tournament.pk)

    def with_repeats(entrant: Entrant) -> tuple[Entrant, list[str]]:
        return entrant, [name for key, name in name_keys(entrant).items() if key in repeated]

    context = {
        "tournament": tournament,
        "title": _("Pairs"),
        "page": page,
        "rows": [with_repeats(entrant) for entrant in page],
        "applicants": [with_repeats(entrant) for entrant in everyone if entrant.status in Entrant.AWAITING_APPROVAL],
        "singles_waiting": sum(entrant.status == Entrant.Status.SINGLE for entrant in everyone),
        "exposed": [(entrant, exposed[entrant.pk]) for entrant in everyone if entrant.pk in exposed],
        "undrawn": set(left_out_of_the_draw(tournament).values_list("pk", flat=True)),
        "counts": {"all": len(entered), **{flag: sum(getattr(each, flag) for each in entered) for flag in FLAGS}},
        "has_sources": others.exists() or tournament.sources.exists(),
        "has_groups": any(entrant.group for entrant in entered),
        "has_private_details": exposed or tournament.venue_contacts or any(map(_has_contact, everyone)),
    }
    return render(request, "tournament/entrants/entrants.html", context)


@organizer_page
@under_lock
def add_pair(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = OrganizersPairForm(bound_data(request), tournament)
    if asking := doubted(request, form, lambda: _doubt_on_entering(tournament, form.pair, _("Add %(pair)s as well?"))):
        return asking
    if submitted(form, lambda: entrants.add_pairs(tournament, [form.pair], actor(request))):
        messages.success(request, _("Added %(pair)s.") % {"pair": form.pair.name})
        _tell_what_was_moved(request, form)
        if left_out_of_the_draw(tournament).exists():
            return redirect("entrant", tournament.slug, tournament.last_entrant_number)
        return redirect("entrants", tournament.slug)
    return form_page(request, tournament, form, title=_("Add one pair"), submit=_("Add"), back=_list_url(tournament))


@organizer_page
@telling_of_moves
@under_lock
def entrant_page(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, number=number)
    if entrant.status == Entrant.Status.SINGLE:
        return redirect("singles", tournament.slug)
    form = EntrantForm(bound_data(request), entrant)

    def save() -> None:
        _check_same_pair(request, entrant)
        with telling_of_redraws(request, tournament), tournament_lock(tournament):
            entrants.save_details(form.fill(entrant), actor(request), form.details_sent)
            if form.cleaned_data["number"]:
                renumber(entrant, form.cleaned_data["number"], actor(request))
            if "seed" in form.changed_data and form.cleaned_data["seed"]:
                _seed(request, entrant, form.cleaned_data["seed"])

    if asking := doubted(request, form, lambda: _doubt_on_changing(entrant, form)):
        return asking
    if submitted(form, save):
        messages.success(request, _("Saved."))
        _tell_what_was_moved(request, form)
        _tell_of_its_home(request, entrant, set(form.changed_data) & set(form.details_sent))
        return redirect("entrants", tournament.slug)
    entrant.refresh_from_db()  # without what a refused form has filled in
    is_annulled = entrant.seeds.filter(is_annulled=True).exists()
    is_late = left_out_of_the_draw(tournament).filter(pk=entrant.pk).exists()
    first_stage = Progress(tournament).chain[0] if is_late else None
    resting = draw_edits.pairs_to_meet_late(first_stage) if first_stage and first_stage.system.is_bracket else []
    context = {
        "tournament": tournament,
        "title": entrant.name,
        "entrant": entrant,
        "form": form,
        "is_drawn": entrant.seeds.exists(),
        "late_for": first_stage,
        "way_in": first_stage and way_in_for_a_late_pair(first_stage, has_a_bye=bool(resting)),
        "resting": resting,
        "groups": _groups_to_join(first_stage, entrant) if first_stage else (),
        "is_annulled": is_annulled,
        "can_be_annulled": entrant.withdrawn and not is_annulled and tables_to_annul(Progress(tournament), entrant),
    }
    return render(request, "tournament/entrants/entrant.html", context)


@organizer_page
@under_lock
def substitution(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, number=number)
    form, back = SubstitutionForm(bound_data(request), entrant), reverse("entrant", args=[tournament.slug, number])
    if submitted(form, lambda: entrants.substitute(entrant, **form.cleaned_data, actor=actor(request))):
        messages.success(request, _("Saved."))
        return redirect(back)
    lead = _("The pair keeps its number, its place and its results.")
    return form_page(request, tournament, form, title=_("Substitute a player"), lead=lead, submit=_("Save"), back=back)


@organizer_page
@require_POST
@under_lock
def entrant_action(request: HttpRequest, tournament: Tournament, number: int, action: str) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, number=number)
    who, back, named = actor(request), _list_url(tournament), {"pair": entrant.name}
    _check_same_pair(request, entrant)
    if entrant.status == Entrant.Status.SINGLE:
        back = reverse("singles", args=[tournament.slug])
    match action:
        case "checked_in" | "paid" | "paid-1" | "paid-2":
            _tick(entrant, action, who, is_on="on" in request.POST)
            return (
                HttpResponse(status=204, headers={"HX-Trigger": "saved"})
                if request.headers.get("HX-Request")
                else redirect(back)
            )
        case "approve":
            doubt = _doubt_on_entering(tournament, entrant, _("Approve %(pair)s as well?"))
            return answer_button(
                request, lambda: approve(entrant, who), back, done=_("Added %(pair)s.") % named, ask=doubt
            )
        case "remove":
            question = Question(_("Remove %(pair)s?") % named, _("Its details are deleted."), about=entrant.pk)
            return answer_button(request, lambda: entrants.remove(entrant, who), back, ask=question)
        case "withdraw":
            return withdrawals.withdraw(request, entrant)
        case "annul" | "restore":
            return withdrawals.count_results(request, entrant, annul=action == "annul")
        case "return":
            return withdrawals.bring_back(request, entrant)
        case "admit":
            stage = get_object_or_404(Stage, tournament=tournament, number=posted_number(request, "stage"))
            group, rival = posted_number(request, "group"), posted_number(request, "rival")
            back = reverse("stage", args=[tournament.slug, stage.number])
            return answer_button(
                request,
                lambda: tell_of_dates(request, draw_edits.admit_late_pair(stage, entrant, who, group, rival)),
                back,
                done=_("Added %(pair)s.") % named,
            )
    raise Http404


@organizer_page
@require_POST
def wipe(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    question = Question(
        _("Wipe the phones, e-mails and identity documents?"),
        _("This cannot be undone. Names and results stay. Backups and exports made earlier still hold them."),
    )

    def wipe_everywhere() -> None:
        with tournament_lock(tournament, even_archived=True):
            privacy.hide_exposed_details(tournament, actor(request))
            entrants.wipe_private_details(tournament, actor(request))

    return answer_button(request, wipe_everywhere, _list_url(tournament), ask=question)


@organizer_page
@require_POST
def hide_details(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    back, done = _list_url(tournament), _("The phones, e-mails and identity documents are now private.")
    return answer_button(request, lambda: privacy.hide_exposed_details(tournament, actor(request)), back, done=done)


def _tick(entrant: Entrant, flag: str, who: str, *, is_on: bool) -> None:
    """Ticks or unticks a box of the list. "paid-1" is that of the first player alone."""
    name, _dash, player = flag.partition("-")
    if player:
        paid = [is_on if str(place) == player else was for place, was in enumerate(entrant.players_paid, 1)]
        entrant.players_paid, name = paid, "players_paid"
    else:
        setattr(entrant, name, is_on)
    entrants.save_details(entrant, who, [name])


def _check_same_pair(request: HttpRequest, entrant: Entrant) -> None:
    """Refuses a form if the number in its address has gone to another pair since the page was opened."""
    message = _("Number %(number)s now belongs to %(pair)s, so nothing was done. Open the list of pairs again.")
    check_seen(request.POST.get("pair"), str(entrant.pk), message % {"number": entrant.number, "pair": entrant.name})


def _seed(request: HttpRequest, entrant: Entrant, place: int) -> None:
    entrants.move_to_seed(entrant, place, actor(request))
    if kept := seed_down_to(entrant.tournament, place, actor(request)):
        message = _("The draw will keep the seeds down to place %(place)s of the list, and draw the rest by lot.")
        messages.info(request, message % {"place": kept})


def _groups_to_join(stage: Stage, entrant: Entrant) -> list[tuple[int | str, str, bool]]:
    """Returns the groups that a late pair can join: each one's value, its label, and whether the pair names it."""
    if stage.group_count == 1 and not stage.has_given_groups:
        return []
    own = group_called(stage, entrant.group) if stage.has_given_groups else None
    unchosen = ("", _("Choose its group") if stage.has_given_groups else _("The smallest group"), False)
    return [unchosen, *((each.number, group_name(each.number, each.name), each == own) for each in stage.groups.all())]


def _tell_what_was_moved(request: HttpRequest, form: PairForm) -> None:
    for notice in form.notices:
        messages.info(request, notice_message(notice))


def _tell_of_its_home(request: HttpRequest, entrant: Entrant, changed: set[str]) -> None:
    hosted = hosted_by(entrant)
    if "venue" in changed and hosted.exists():
        message = _("The new venue is for its home matches to come, unless they or their round have one of their own.")
        messages.info(request, message)
    dated = with_dates(hosted.filter(state__in=UNFINISHED)).filter(due__isnull=False)
    if changed & {"home_day", "home_hour"} and dated.exists():
        message = _(
            "Its home matches keep the dates that they have. To move them, change each, or generate the season again."
        )
        messages.warning(request, message)


def _doubt_on_entering(tournament: Tournament, pair: Entrant | Pair, title: str) -> Question | None:
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    same = same_pair_among((other for other in entered if other != pair), pair)
    if same is None:
        return None
    consequence = _("Pair %(number)s, “%(other)s”, has the same name or the same players, and is entered already.")
    return Question(title % {"pair": pair.name}, consequence % {"number": same.number, "other": same.name})


def _doubt_on_changing(entrant: Entrant, form: EntrantForm) -> Question | None:
    """Returns the question to ask when a player who has played is replaced.

    Typing over a player is how a hurried organizer substitutes one, and it would rewrite their actas.
    """
    changes = players_changed(entrant.known_players, players_of(form.pair.name, form.pair.players))
    others = [{"old": old, "new": new} for old, new in changes.items() if not is_respelling(old, new)]
    if not (others and entrant.slots.filter(match__state=State.DONE.value).exists()):
        return None
    consequence = _(
        "The actas of the matches already played will name %(new)s too. "
        "If %(old)s played them, cancel, and use “Substitute a player”."
    )
    return Question(_("Was it %(new)s all along?") % others[0], consequence % others[0])


def _has_contact(entrant: Entrant) -> bool:
    return any(getattr(entrant, name) for name in entrants.CONTACT_DETAILS)


def _list_url(tournament: Tournament) -> str:
    return reverse("entrants", args=[tournament.slug])
