"""Picks the one thing that the desk tells the organizer to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.matches.selectors.summary import MatchSummary
from tournament.models import PairLink, Stage, Tournament
from tournament.stages.selectors.consolations import waiting_consolations
from tournament.stages.selectors.differences import stamp_of
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.drawing import field_misfit, has_choices_to_make
from tournament.stages.selectors.progress import Progress, Step, entered


@dataclass(frozen=True, slots=True)
class PromptButton:
    """Describes a link, or with `fields` a button that posts them."""

    label: str
    address: str
    fields: Sequence[tuple[str, object]] | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    title: str
    main: PromptButton | None
    others: Sequence[PromptButton] = ()
    remark: str = ""
    asks: bool = False  # `others` are the answers to its title, and weigh the same


def next_prompts(
    progress: Progress,
    rounds_to_open: Sequence[tuple[Stage, int]],
    scored_by: str,
    *,
    can_call: bool,
    coming: MatchSummary | None = None,
) -> list[Prompt]:
    """Returns one prompt, unless several stages each have a round to open, or a league has no dates yet.

    `can_call` is true where matches and tables wait for each other. `coming` is the next match, where there is nothing
    to play today.
    """
    step, stage, slug = progress.next_step.step, progress.next_step.stage, progress.tournament.slug
    if stage is None:
        return [_at_the_end(progress)]
    if step is not Step.PLAY:
        return [_before_play(progress, step, stage)]
    if rounds_to_open:
        return [_opening(slug, *each) for each in rounds_to_open]
    is_undated = _awaits_its_dates(stage)
    if can_call:
        calling = PromptButton(_("Call the next matches"), _at("fill_tables", slug), ())
        prompt = Prompt(_("There are free tables"), calling)
    elif scored_by:
        prompt = _during_play(progress.tournament, stage, scored_by, coming, is_undated=is_undated)
    else:
        prompt = _who_scores(slug)
    if not is_undated:
        return [prompt]
    buttons = [each for each in (prompt.main, *prompt.others) if each]
    return [_dating(slug, stage), replace(prompt, main=None, others=buttons)]


def _awaits_its_dates(stage: Stage) -> bool:
    """Returns whether it is a league with no date, in which nothing has been called or played."""
    is_under_way = Q(starts_at__isnull=False) | Q(round__starts_at__isnull=False) | Q(called_at__isnull=False)
    return stage.is_league and not (stage.tournament.sheets.exists() or stage.matches.filter(is_under_way).exists())


def _dating(slug: str, stage: Stage) -> Prompt:
    season = PromptButton(_("Generate the season"), _at("generate_season", slug, stage.number))
    pasting = PromptButton(_("Paste a calendar or results"), _at("paste_calendar", slug, stage.number))
    remark = _("A league that is played in one day needs none.")
    return Prompt(_("Give the league its dates"), season, [pasting], remark)


def _who_scores(slug: str) -> Prompt:
    answers = [
        PromptButton(str(label), _at("who_scores", slug), [("scored_by", value)])
        for value, label in Tournament.ScoredBy.choices
    ]
    return Prompt(_("Who keeps score?"), None, answers, _("You can change this later, in its settings."), asks=True)


def _during_play(
    tournament: Tournament, stage: Stage, scored_by: str, coming: MatchSummary | None, *, is_undated: bool
) -> Prompt:
    slug, is_a_league = tournament.slug, stage.system.has_groups
    from_paper = PromptButton(_("Type results from paper"), _at("desk_matches", slug))
    calendar = PromptButton(_("Fixtures"), _at("stage_fixtures", slug, stage.number))
    week = PromptButton(_("The week"), _at("week", slug))
    table_cards = [PromptButton(_("Print the table cards"), _at("print_cards", slug))] * tournament.has_tables
    links = [PromptButton(_("Pairs' private links"), _at("pair_links", slug))] * tournament.players_keep_score
    title, first = {
        Tournament.ScoredBy.JUDGES.value: (
            _("Give the judges their code, and play"),
            PromptButton(_("Show the judges' codes"), _at("judges", slug)),
        ),
        Tournament.ScoredBy.PLAYERS.value: (
            _("Send each pair its link, and play"),
            PromptButton(_("Pairs' private links"), _at("pair_links", slug)),
        ),
    }.get(scored_by, ("", None))
    if coming and not coming.fixture_at:  # it waits for the event's own day
        others = [*table_cards, PromptButton(_("Change the date"), _at("event", slug)), calendar]
        remark = _("No match is called before that day.")
        return Prompt(_("It begins on %(when)s") % {"when": coming.when}, first, others, remark)
    if coming:
        fixtures = PromptButton(_("Fixtures"), _at("stage_fixtures", slug, coming.stage.number))
        remark = _("To play one sooner, change its date.")
        return Prompt(_("Next match: %(when)s") % {"when": coming.when}, week, [fixtures, *links, from_paper], remark)
    has_begun = tournament.sheets.exists()
    lacks_links = links and not (has_begun or PairLink.objects.filter(entrant__tournament=tournament).exists())
    if is_a_league and tournament.has_a_calendar and not (tournament.has_tables or lacks_links):
        return Prompt(_("Follow the league, a week at a time"), week, [calendar, *links])
    draw = PromptButton(_("See the draw"), _at("stage", slug, stage.number))
    over_weeks = [PromptButton(_("Over several weeks? Give it dates"), calendar.address)] * (
        is_a_league and not (has_begun or is_undated)
    )
    if first is None:
        return Prompt(_("When a match ends, tap its result"), None, [draw, *over_weeks])
    if has_begun:
        in_a_bracket = _("Let them play: winners move on by themselves")
        title = in_a_bracket if stage.system.is_bracket else _("Let them play: the standings follow by themselves")
        return Prompt(title, None, [from_paper, draw])
    return Prompt(title, first, [*table_cards, from_paper, *over_weeks])


def _before_play(progress: Progress, step: Step, stage: Stage) -> Prompt:
    slug = progress.tournament.slug
    page = _at("stage", slug, stage.number)
    if step is Step.ENTER_PAIRS:
        return Prompt(_("Add the pairs"), PromptButton(_("Paste or upload a list"), _at("add_list", slug)))
    if step is Step.PUBLISH:
        return Prompt(_("Check the draw and publish it"), PromptButton(_("See the draw"), page))
    if step is Step.SETTLE_TIE:
        return Prompt(_("A tie to be settled"), PromptButton(_("Settle it"), page))
    if stage.is_published:
        pairing = PromptButton(_("Pair the next round"), _at("stage_action", slug, stage.number, "pair-round"), ())
        return Prompt(_("The round has ended"), pairing)
    if problem := field_misfit(stage, [each.entrant for each in progress.proposal(stage)]):
        change = PromptButton(_("Change the format"), _at("stages", slug))
        if stage.has_given_groups:
            change = PromptButton(_("See the groups, or move pairs"), _at("groups", slug))
        title = _("“%(stage)s” cannot be drawn as it is set up") % {"stage": f"{stage.number}. {stage}"}
        return Prompt(title, change, remark=problem.message)
    title, prepare = _("Draw “%(stage)s”") % {"stage": stage}, PromptButton(_("Choose who is in the draw"), page)
    others = [PromptButton(_("Choose another format"), _at("adviser", slug))] * (stage.number == 1)
    pairs = ": ".join([_("Pairs"), str(entered(progress.tournament).count())]) if stage.number == 1 else ""
    if has_choices_to_make(stage):
        return Prompt(title, prepare, others, pairs)
    seen = [("seen", stamp_of(progress, stage))]
    draw = PromptButton(_("Make the draw"), _at("stage_action", slug, stage.number, "draw"), seen)
    return Prompt(title, draw, [*others, prepare], pairs)


def _opening(slug: str, stage: Stage, number: int) -> Prompt:
    title = _("Open round %(number)s of “%(stage)s” when its night comes") % {"number": number, "stage": stage}
    return Prompt(title, PromptButton(_("Open this round"), _at("open_round", slug, stage.number), [("round", number)]))


def _at_the_end(progress: Progress) -> Prompt:
    slug = progress.tournament.slug
    standings = PromptButton(_("Standings"), _at("standings", slug))
    for stage, count in waiting_consolations(progress):
        label = _("See the draw") if stage.is_drawn else _("Choose who is in the draw")
        title = _("“%(stage)s” is still to be played") % {"stage": stage}
        leave_it = PromptButton(_("Change the format"), _at("stages", slug))
        remark = _("%(count)s pairs can play it. If they will not, remove it from the format.") % {"count": count}
        return Prompt(title, PromptButton(label, _at("stage", slug, stage.number)), [leave_it, standings], remark)
    if progress.lacks_a_final:
        title = _("The last stage gives no single champion. Add a stage for its best pairs.")
        adding, last = PromptButton(_("Add a stage"), _at("add_stage", slug)), progress.chain[-1]
        if divisions_of(last).is_unsaid:
            answer = PromptButton(_("Say whether they are"), _at("stage", slug, last.number))
            return Prompt(_("Are these groups divisions?"), answer, [adding, standings], title)
        return Prompt(title, adding, [standings])
    nobody = _("It has no champion: no pair was there to win it. If one was, correct the last result under “Matches”.")
    souvenirs = (
        PromptButton(_("Diplomas"), _at("print_diplomas", slug)),
        PromptButton(_("Chronicle and pictures"), _at("share_everything", slug)),
    )
    copies = PromptButton(_("Copy for next year"), _at("copy", slug)), PromptButton(_("Keep a copy"), _at("data", slug))
    return Prompt(_("The tournament has ended"), standings, [*souvenirs, *copies], "" if progress.champion else nobody)


def _at(route: str, *args: object) -> str:
    return reverse(route, args=args)
