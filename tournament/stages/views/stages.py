"""Serves the pages of a tournament's format: its stages, and the adviser."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import WouldChangeOutcome
from tournament.core.staleness import check_seen, fingerprint
from tournament.core.views.actions import Question, answer_button, bound_data, confirmed_in, outcome_preview, submitted
from tournament.core.views.locking import under_lock
from tournament.core.words.games import game_words
from tournament.formats.adviser import Advice, Shape, advise, cut_to_fit
from tournament.hall.services.tables import set_table_count
from tournament.models import Stage, Tournament
from tournament.rosters.groups import by_group
from tournament.stages.forms import AdviserForm, StageForm
from tournament.stages.selectors.differences import stamp_of
from tournament.stages.selectors.drawing import has_choices_to_make
from tournament.stages.selectors.progress import Progress, entered
from tournament.stages.services import stages
from tournament.stages.services.drafts import undraw
from tournament.stages.services.draws import stage_changed
from tournament.stages.services.lots import keeping_the_lot
from tournament.stages.views.warnings import warn_of_differences
from tournament.stages.words.dates import dates_at_stake

USUAL_HOURS = 4
USUAL_MATCH_MINUTES = 40
SHAPES = {
    Shape.KNOCKOUT: (gettext_lazy("Knockout"), gettext_lazy("Whoever loses is out.")),
    Shape.KNOCKOUT_CONSOLATION: (
        gettext_lazy("Knockout with a consolation draw"),
        gettext_lazy("Those who lose their first match play for a second prize."),
    ),
    Shape.DOUBLE_ELIMINATION: (
        gettext_lazy("Double elimination"),
        gettext_lazy("A pair is out when it has lost twice."),
    ),
    Shape.LIVES: (
        gettext_lazy("Two lives"),
        gettext_lazy("Each round is drawn by lot, and a pair is out at its second loss."),
    ),
    Shape.LEAGUE: (
        gettext_lazy("League"),
        gettext_lazy("Every pair plays every other, in one table or within the divisions that your list gives."),
    ),
    Shape.GROUPS_KNOCKOUT: (
        gettext_lazy("Groups, then a knockout"),
        gettext_lazy("Small leagues first, and their best pairs play off."),
    ),
    Shape.SWISS: (
        gettext_lazy("Swiss system"),
        gettext_lazy("Nobody is out: winners meet winners, and losers meet losers."),
    ),
    Shape.SWISS_KNOCKOUT: (
        gettext_lazy("Swiss system, then a knockout"),
        gettext_lazy("Winners meet winners for a few rounds, and the best pairs play off."),
    ),
}


@organizer_page
def stage_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress = Progress(tournament)
    context = {
        "tournament": tournament,
        "title": _("Format and draw"),
        "stages": [
            (stage, progress.can_be_drawn(stage), has_choices_to_make(stage), stamp_of(progress, stage))
            for stage in progress.stages
        ],
        "loose": [
            stage for stage in progress.stages if stage.role == Stage.Role.REPECHAJE and stage not in progress.chain
        ],
        "movable": [stage for before, stage in pairwise(progress.stages) if not stages.refusal_to_swap(before, stage)],
        "lacks_a_final": progress.lacks_a_final,
        "can_be_replaced": not progress.published,
    }
    return render(request, "tournament/stages/stages.html", context)


@organizer_page
@under_lock
def edit_stage(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    editable = tournament.stages.exclude(role=Stage.Role.PLAYOFF)
    stage = Stage(tournament=tournament) if number is None else get_object_or_404(editable, number=number)
    if number is None and request.GET.get("role") == Stage.Role.CONSOLATION:
        stage.role = Stage.Role.CONSOLATION
    title = _("Add a stage") if number is None else str(stage)
    form = StageForm(bound_data(request), instance=stage)

    def save() -> None:
        check_seen(request.POST.get("stage"), str(stage.pk), stage_changed().message)  # its number may be another's now
        stages.save_stage(tournament, form.filled(), actor(request), confirmed=confirmed_in(request))

    try:
        if submitted(form, save):
            messages.success(request, _("Saved."))
            warn_of_differences(request, tournament)
            return redirect("stages", tournament.slug)
    except WouldChangeOutcome as error:
        return outcome_preview(request, error)
    return render(
        request, "tournament/stages/stage_form.html", {"tournament": tournament, "title": title, "form": form}
    )


@organizer_page
def adviser(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    pairs = max(entered(tournament).count(), 2)
    known = {
        "pairs": pairs,
        "tables": tournament.tables.filter(in_use=True).count() or pairs // 2,
        "hours": USUAL_HOURS,
        "minutes": USUAL_MATCH_MINUTES,
        "start": timezone.localtime().strftime("%H:%M"),
    }
    form = AdviserForm(known | request.GET.dict() | request.POST.dict())
    evening = form.cleaned_data if form.is_valid() else None
    advice = _advice_for(tournament, **evening) if evening else {}
    chosen = advice.get(request.POST.get("shape", ""))
    planned = list(tournament.stages.all())
    if evening and chosen:
        back = reverse("stages", args=[tournament.slug])
        return answer_button(
            request,
            lambda: _set_up(tournament, chosen, evening["tables"], actor(request)),
            back,
            done=_chosen_text(chosen, planned),
            ask=None if _is_planned(chosen, planned) else _losing_a_draft(tournament),
        )
    rows = [
        _advice_row(tournament, button, each, evening["start"]) | {"is_current": _is_planned(each, planned)}
        for button, each in advice.items()
        if evening
    ]
    context = {
        "tournament": tournament,
        "title": _("Which format fits?"),
        "form": form,
        "rows": rows,
        "evening": evening,
    }
    return render(request, "tournament/stages/adviser.html", context)


def _advice_for(
    tournament: Tournament, pairs: int, tables: int, minutes: int, hours: float, **_others: object
) -> dict[str, Advice]:
    """Returns each format by the value of its button, which names all that was cut from it to fit the hours."""
    named = entered(tournament).exclude(group="").values_list("group", "pk")
    as_usual = advise(pairs, tables, minutes, hours, [len(members) for members in by_group(named).values()])
    fitted = cut_to_fit(as_usual, pairs, tables, hours, tournament.rules.games_to_win)
    cut = {f"cut_{fingerprint(fitted.stages)}": fitted} if fitted else {}
    offered = {each.shape.value: each for each in as_usual} | cut
    # Those that fit come first. Of the rest a league leads, since it can be played over weeks.
    return dict(sorted(offered.items(), key=lambda each: (not each[1].fits, not _takes_weeks(each[1]))))


def _takes_weeks(advice: Advice) -> bool:
    return advice.shape is Shape.LEAGUE and not advice.fits


def _is_planned(advice: Advice, planned: Sequence[Stage]) -> bool:
    return [_outline(Stage.from_settings(each)) for each in advice.stages] == [_outline(each) for each in planned]


def _outline(stage: Stage) -> tuple[object, ...]:
    """Returns what tells one of the adviser's stages from another."""
    groups = 1 if stage.has_given_groups and not stage.advance else stage.group_count
    length = stage.minutes, stage.minutes and stage.options.get("games_to_win")
    return stage.format, stage.role, groups, stage.advance, stage.swiss_rounds, length


def _chosen_text(advice: Advice, planned: Sequence[Stage]) -> str:
    text = _("The format is “%(format)s”.") % {"format": _name(advice)}
    if _is_planned(advice, planned) or not any(stage.is_drawn for stage in planned):
        return text
    return " ".join([text, _("The draft of the old format was discarded, so make the draw again.")])


def _name(advice: Advice) -> str:
    name = str(SHAPES[advice.shape][0])
    return _("%(format)s, against the clock") % {"format": name} if advice.time_limit else name


def _losing_a_draft(tournament: Tournament) -> Question | None:
    """Returns what to ask if a draft holds work that another draw would not give back."""
    at_stake = dates_at_stake(tournament.matches.filter(is_draft=True))
    if not (at_stake or tournament.stages.filter(status=Stage.Status.DRAFT, edited_by_hand=True).exists()):
        return None
    consequence = _("The draft is discarded, with any changes made to it by hand.")
    return Question(_("Change the format?"), f"{consequence} {at_stake}".strip())


def _set_up(tournament: Tournament, advice: Advice, tables: int, who: str) -> None:
    with keeping_the_lot(tournament):
        if not _is_planned(advice, list(tournament.stages.all())):
            for stage in tournament.stages.filter(status=Stage.Status.DRAFT):
                undraw(stage)
            stages.replace_plan(tournament, [Stage.from_settings(settings) for settings in advice.stages], who)
        if not _takes_weeks(advice):
            set_table_count(tournament, tables)


def _advice_row(tournament: Tournament, button: str, advice: Advice, start: Any) -> dict[str, Any]:
    begins = datetime.combine(timezone.localdate(), start)
    length, words = timedelta(minutes=advice.minutes), game_words(tournament.game)
    hours, minutes = divmod(advice.minutes, 60)
    shorter = words.questions_and_answers({"games_to_win": str(advice.games_to_win)}) if advice.games_to_win else []
    return {
        "advice": advice,
        "button": button,
        "rounds": advice.stages[0].get("rounds"),
        "shorter": "".join(f"{question}: {answer}" for question, answer in shorter),
        "name": _name(advice),
        "takes_weeks": _takes_weeks(advice),
        "how": SHAPES[advice.shape][1],
        "picture": f"tournament/stages/pictures.html#{advice.shape.value}",
        "length": " ".join(f"{count}\xa0{unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count),
        "ends": (begins + length).time() if advice.fits and length < timedelta(days=1) else None,
    }
