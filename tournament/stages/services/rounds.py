"""Drafts the rounds of a stage that is paired one round at a time."""

import secrets

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen
from tournament.formats.base import RoundByRound
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle, Pairing, plan_round
from tournament.formats.pairing_process import pair_apart
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Stage
from tournament.stages.selectors.rounds import basis_of, field_of
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.services.layout import store_matches

OBSTACLES = {
    Obstacle.TOO_FEW: gettext_lazy("Fewer than two pairs are left. Lower the stage's number of rounds to close it."),
    Obstacle.EXHAUSTED: gettext_lazy(
        "No round can be paired without a rematch or a second bye. Lower the stage's number of rounds to close it."
    ),
    Obstacle.BYE_NOT_NEEDED: gettext_lazy("Nobody rests: the number of pairs is even."),
    Obstacle.BYE_NOT_PLAYING: gettext_lazy("That pair is not playing this stage."),
    Obstacle.SECOND_BYE: gettext_lazy("That pair has already had a bye."),
}


def draft_next_round(stage: Stage, actor: str, bye: int | None = None) -> None:
    """Drafts the next round.

    Pairs outside the lock, so that judges' entries never wait for it. It replaces a round still in draft.
    """
    table = _between_rounds(stage)
    field, number = field_of(table), table.rounds_played + 1
    pairing = _pair(stage, field, number, bye)
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        table = _between_rounds(stage)
        message = _("The results changed while the round was being paired. Pair it again.")
        check_seen((field, number), (field_of(table), table.rounds_played + 1), message)
        _store(stage, pairing, number, basis_of(table))
        Stage.objects.filter(pk=stage.pk).update(was_redrawn=False)
        audit(stage.tournament, actor, "round_paired", stage=str(stage), round=number)


def draft_first_round(stage: Stage, bye: int | None = None) -> None:
    """Pairs the first round, which needs no matching. Call it under the lock."""
    seeds = stage.seeds.filter(withdrawn=False).values_list("entrant_id", "entrant__number")
    drawn = set(stage.drawn_from)
    field = Field([pk for pk, _number in seeds], newcomers={pk for pk, number in seeds if number not in drawn})
    _store(stage, _pair(stage, field, 1, bye), 1, [])


def _between_rounds(stage: Stage) -> StageStandings:
    table = StageStandings(stage)
    if not stage.is_published or any(summary.state in UNFINISHED for summary in table.summaries):
        raise Conflict("matches_open", _("The round before has matches still to be played."))
    if table.is_complete:
        raise Conflict("nothing_left", _("All of this stage's rounds have been played."))
    return table


def _pair(stage: Stage, field: Field, number: int, bye: int | None) -> Pairing:
    system = stage.system
    if not isinstance(system, RoundByRound):
        raise Conflict("nothing_left", _("Nothing is left to draw."))
    random_seed = secrets.randbits(32) if stage.random_seed is None else stage.random_seed
    round_count = system.round_count(stage, len(field.entrants))
    next_round = NextRound(number, round_count, stage.advance, stage.option_values, stage.club_keys(), random_seed, bye)
    try:
        return pair_apart(system, field, next_round)
    except NoPairingError as error:
        raise Conflict(error.code.value, str(OBSTACLES[error.code])) from error


def _store(stage: Stage, pairing: Pairing, number: int, basis: list[list[int]]) -> None:
    stage.matches.filter(is_draft=True).delete()
    last_number = stage.matches.aggregate(last=Max("number"))["last"] or 0
    seed_of = dict(stage.seeds.values_list("entrant_id", "number"))
    store_matches(stage, plan_round(pairing, seed_of, number, last_number + 1))
    stage.rounds.filter(number=number).update(paired_from=basis)
