"""Picks the one thing that the desk tells the organizer to do next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Stage
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.drawing import field_misfit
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


def next_prompts(
    progress: Progress,
    rounds_to_open: Sequence[tuple[Stage, int]],
    *,
    can_call: bool,
    coming: MatchSummary | None = None,
) -> list[Prompt]:
    """Returns one prompt, unless several stages each have a round to open.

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
    if can_call:
        return [
            Prompt(_("There are free tables"), PromptButton(_("Call the next matches"), _at("fill_tables", slug), ()))
        ]
    from_paper = PromptButton(_("Type results from paper"), _at("desk_matches", slug))
    is_a_league = stage.system.has_groups
    links = PromptButton(_("Pairs' private links"), _at("pair_links", slug))
    calendar = PromptButton(_("Fixtures"), _at("stage_fixtures", slug, stage.number))
    week = PromptButton(_("The week"), _at("week", slug))
    codes = PromptButton(_("Show the judges' codes"), _at("judges", slug))
    table_cards = PromptButton(_("Print the table cards"), _at("print_cards", slug))
    if coming and not coming.fixture_at:  # it waits for the event's own day
        date = PromptButton(_("Change the date"), _at("event", slug))
        remark = _("No match is called before that day.")
        return [
            Prompt(_("It begins on %(when)s") % {"when": coming.when}, codes, [table_cards, date, calendar], remark)
        ]
    if coming:
        fixtures = PromptButton(_("Fixtures"), _at("stage_fixtures", slug, coming.stage.number))
        remark = _("To play one sooner, change its date.")
        return [Prompt(_("Next match: %(when)s") % {"when": coming.when}, week, [fixtures, links, from_paper], remark)]
    if (
        is_a_league
        and progress.tournament.has_a_calendar
        and not progress.tournament.tables.filter(in_use=True).exists()
    ):
        return [Prompt(_("Follow the league, a week at a time"), week, [calendar, links])]
    if progress.tournament.sheets.exists():
        draw = PromptButton(_("See the draw"), _at("stage", slug, stage.number))
        in_a_bracket = _("Let them play: winners move on by themselves")
        title = in_a_bracket if stage.system.is_bracket else _("Let them play: the standings follow by themselves")
        return [Prompt(title, None, [from_paper, draw])]
    over_weeks = [PromptButton(_("Over several weeks? Give it dates"), calendar.address)] * is_a_league
    return [Prompt(_("Give the judges their code, and play"), codes, [table_cards, from_paper, *over_weeks])]


def _before_play(progress: Progress, step: Step, stage: Stage) -> Prompt:
    slug = progress.tournament.slug
    page = _at("stage", slug, stage.number)
    if step is Step.ENTER_PAIRS:
        return Prompt(_("Add the pairs"), PromptButton(_("Paste or upload a list"), _at("add_list", slug)))
    if step is Step.PUBLISH:
        return Prompt(_("Check the draw and publish it"), PromptButton(_("See the draw"), page))
    if step is Step.SETTLE_TIE:
        return Prompt(_("A dead tie"), PromptButton(_("Settle it"), page))
    if stage.is_published:
        pairing = PromptButton(_("Pair the next round"), _at("stage_action", slug, stage.number, "pair-round"), ())
        return Prompt(_("The round has ended"), pairing)
    if problem := field_misfit(stage, [each.entrant for each in progress.proposal(stage)]):
        change = PromptButton(_("Change the format"), _at("stages", slug))
        if stage.has_given_groups:
            change = PromptButton(_("See the groups, or move pairs"), _at("groups", slug))
        title = _("“%(stage)s” cannot be drawn as it is set up") % {"stage": f"{stage.number}. {stage}"}
        return Prompt(title, change, remark=problem.message)
    title, draw = _("Draw “%(stage)s”") % {"stage": stage}, PromptButton(_("Make the draw"), page)
    if stage.number > 1:
        return Prompt(title, draw)
    pairs = ": ".join([_("Pairs"), str(entered(progress.tournament).count())])
    return Prompt(title, draw, [PromptButton(_("Which format fits?"), _at("adviser", slug))], pairs)


def _opening(slug: str, stage: Stage, number: int) -> Prompt:
    title = _("Open round %(number)s of “%(stage)s” when its night comes") % {"number": number, "stage": stage}
    return Prompt(title, PromptButton(_("Open this round"), _at("open_round", slug, stage.number), [("round", number)]))


def _at_the_end(progress: Progress) -> Prompt:
    slug = progress.tournament.slug
    standings = PromptButton(_("Standings"), _at("standings", slug))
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
    copy = PromptButton(_("Keep a copy"), _at("data", slug))
    return Prompt(_("The tournament has ended"), standings, [*souvenirs, copy], "" if progress.champion else nobody)


def _at(route: str, *args: object) -> str:
    return reverse(route, args=args)
