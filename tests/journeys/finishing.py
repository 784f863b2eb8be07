"""Takes an event to its end as an organizer would: by the desk's next step, and the remedies that it names."""

from scoring.sheets.services import log
from tests.factories import enter, summaries
from tests.journeys.checks import is_for_a_later_day
from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.entrants.services import groups
from tournament.fixtures.services import schedule
from tournament.hall.services import tables
from tournament.models import Match
from tournament.stages.selectors.differences import Remedy, differences
from tournament.stages.selectors.drawing import field_misfit
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.services import draws, remedies, stages, ties

MOST_STEPS = 300


def consenting(change):
    """Returns the matches that the organizer was shown, and agreed to void."""
    try:
        change(NO_CONSENT)
    except WouldVoidPlay as preview:
        change(Consent("owner", preview.matches))
        return set(preview.matches)
    return set()


def apply_remedy(difference, remedy, consent):
    stage = difference.stage
    match remedy:
        case Remedy.FOLLOW:
            remedies.follow_correction(stage, "owner", consent)
        case Remedy.REDRAW:
            remedies.redraw(stage, "owner", consent)
        case Remedy.KEEP:
            remedies.keep(stage, "owner")
        case Remedy.TAKE_BACK:
            draws.take_back(stage, "owner", consent)
        case Remedy.UNDO_DECISION:
            ties.undo_decision(stage, [member.number for member in difference.pairs], "owner")
        case Remedy.REMOVE:
            stages.remove_stage(stage, "owner")
        case Remedy.CHANGE:
            stage.group_count, stage.swiss_rounds, stage.advance = 1, None, None
            stages.save_stage(stage.tournament, stage, "owner", confirmed=True)


def end_match(summary, chance):
    if summary.awaits_confirmation:
        log.confirm_result(log.open_sheet(Match.objects.get(pk=summary.id)), None, "owner")
    elif summary.has_play or summary.is_suspended:
        enter(summary, f"decide {chance.choice('AB')} Se acabó el tiempo")
    else:
        games = summary.stage.rules(final=summary.is_final).games_to_win
        enter(summary, chance.choice([f"resultado {games}-0", f"resultado 0-{games}"]))


def play_on(tournament, chance):
    """Ends the matches that are at a table or under way, or else lets others be called. False if there are none."""
    playable = summaries(tournament, state__in=["ready", "live"])
    in_hand = [summary for summary in playable if summary.has_play or summary.table]
    for summary in in_hand:
        if Match.objects.filter(pk=summary.id, state__in=["ready", "live"]).exists():  # a play-off may have gone
            end_match(summary, chance)
    if in_hand or not playable:
        return bool(in_hand)
    postponed = [summary for summary in playable if summary.is_postponed]
    closed = [(stage, number) for stage in tournament.stages.all() if (number := schedule.round_to_open(stage))]
    if not postponed and not closed:
        later = [summary for summary in playable if is_for_a_later_day(summary)]
        assert later, "a match can be played, and no table calls it"
        tables.call_to_table(Match.objects.get(pk=later[0].id), 1, "owner")
    for summary in postponed:
        schedule.resume(Match.objects.get(pk=summary.id), "owner")
    for stage, number in closed:
        schedule.open_round(stage, number, "owner")
    return True


def take_next_step(tournament, chance):
    """Does what the desk says is next. Returns False once nothing is left to do."""
    progress = Progress(tournament)
    step, stage = progress.next_step.step, progress.next_step.stage
    if found := [each for each in differences(progress) if Remedy.FINISH_EARLIER not in each.remedies]:
        remedy = chance.choice(found[0].remedies)
        consenting(lambda consent: apply_remedy(found[0], remedy, consent))
    elif step is Step.PLAY:
        assert play_on(tournament, chance), "the desk says to play, and no match can be"
    elif step is Step.SETTLE_TIE:
        members = progress.standings(stage).members
        ties.settle(stage, "lots", [members[pk].number for pk in progress.ties(stage)[0].entrants], "", "owner")
    elif (
        step is Step.DRAW and stage.has_given_groups and not stage.is_drawn and (pairs := _ill_grouped(progress, stage))
    ):
        groups.move_pairs(tournament, pairs, "Grup únic", "owner")
    elif step in (Step.DRAW, Step.PUBLISH):
        _advance(tournament, progress.standings(stage))
    return bool(found) or step not in (Step.FINISHED, Step.ENTER_PAIRS)


def finish(tournament, chance):
    assert not all(take_next_step(tournament, chance) for _step in range(MOST_STEPS)), "the event does not end"


def _ill_grouped(progress, stage):
    """Returns the numbers of all the stage's pairs, if the desk says to mend their groups."""
    field = [each.entrant for each in progress.proposal(stage)]
    pairs = stage.tournament.entrants.filter(pk__in=field)
    return [each.number for each in pairs] if field_misfit(stage, field) else []


def _advance(tournament, table):
    stage = table.stage
    try:
        draws.advance(tournament, "owner")
    except Problem as refusal:
        if refusal.code == "too_many_qualifiers":  # withdrawals before the first draw
            stage.advance = None
        elif refusal.code in ("too_few", "exhausted"):
            stage.swiss_rounds = table.rounds_played  # as the refusal says
        else:
            raise
        stages.save_stage(tournament, stage, "owner", confirmed=True)
