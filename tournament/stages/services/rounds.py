"""Drafts the rounds of a stage that is paired one round at a time."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rows import update_row
from tournament.core.staleness import check_seen
from tournament.formats.base import RoundByRound
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle, Pairing, plan_round
from tournament.formats.pairing_process import pair_apart
from tournament.models import Round, Stage
from tournament.stages.selectors.rounds import basis_of, field_of
from tournament.stages.selectors.standing_queries import drafted_round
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
    """Drafts the next round. It replaces a round still in draft."""
    with next_round_drafted(StageStandings(stage), actor, bye):
        pass


@contextmanager
def next_round_drafted(table: StageStandings, actor: str, bye: int | None = None) -> Iterator[None]:
    """Drafts the next round, and holds the lock for whatever follows from that.

    It pairs outside the lock, so that judges' entries never wait for it.
    """
    stage = _between_rounds(table).stage
    field, number = field_of(table), table.rounds_played + 1
    pairing = _pair(stage, field, number, bye)
    with tournament_lock(stage.tournament):
        tournament = stage.tournament
        stage.refresh_from_db()
        stage.tournament = tournament  # or it would be read again
        table = _between_rounds(StageStandings(stage))
        message = _("The results changed while the round was being paired. Pair it again.")
        check_seen((field, number), (field_of(table), table.rounds_played + 1), message)
        _store(table, pairing, number, basis_of(table, field))
        update_row(Stage, stage.pk, was_redrawn=False)
        audit(stage.tournament, actor, "round_paired", stage=str(stage), round=number)
        yield


def draft_first_round(stage: Stage, bye: int | None = None) -> None:
    """Pairs the first round, which needs no matching. Call it under the lock."""
    seeds = stage.seeds.filter(withdrawn=False).values_list("entrant_id", "entrant__number")
    drawn = set(stage.drawn_from)
    field = Field([pk for pk, _number in seeds], newcomers={pk for pk, number in seeds if number not in drawn})
    _store(StageStandings(stage), _pair(stage, field, 1, bye), 1, [])


def _between_rounds(table: StageStandings) -> StageStandings:
    if not table.stage.is_published or table.has_open_matches:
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


def _store(table: StageStandings, pairing: Pairing, number: int, basis: list[list[int]]) -> None:
    stage = table.stage
    if drafted_round(stage.pk):
        stage.matches.filter(is_draft=True).delete()
    last_number = stage.matches.aggregate(last=Max("number"))["last"] or 0
    seed_of = {entrant: member.seed for entrant, member in table.members.items()}
    rounds = store_matches(stage, plan_round(pairing, seed_of, number, last_number + 1))
    update_row(Round, rounds[number], paired_from=basis)
