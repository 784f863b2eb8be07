"""Pairs a Swiss stage's rounds."""

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.errors import Conflict
from tournament.formats.swiss import Field, NoPairingError, Obstacle, Pairing, plan_round
from tournament.formats.swiss_process import pair_apart
from tournament.models import Stage
from tournament.selectors.matches import UNFINISHED
from tournament.selectors.standings import StageStandings
from tournament.services.layout import store_matches
from tournament.services.lock import audit, changing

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
    """Pairs outside the lock, so that judges' entries never wait for it. It replaces a round still in draft."""
    field, number = _next_field(stage)
    pairing = _pair(stage, field, number, bye)
    with changing(stage.tournament):
        stage.refresh_from_db()
        if _next_field(stage) != (field, number):
            raise Conflict("stale", _("The results changed while the round was being paired. Pair it again."))
        _store(stage, pairing, number)
        audit(stage.tournament, actor, "round_paired", stage=str(stage), round=number)


def draft_first_round(stage: Stage, bye: int | None = None) -> None:
    """Call it under the lock: the first round needs no matching."""
    seeds = stage.seeds.filter(withdrawn=False).values_list("entrant_id", flat=True)
    _store(stage, _pair(stage, Field(list(seeds)), 1, bye), 1)


def field_of(table: StageStandings) -> Field:
    rows = table.tables[1]
    return Field(
        [row.entrant for row in rows],
        {row.entrant: row.record.wins for row in rows},
        [(card.a.entrant_id, card.b.entrant_id) for card in table.cards if card.a.entrant_id and card.b.entrant_id],
        set(table.byes),
        {entrant for entrant, member in table.members.items() if member.withdrawn or member.has_left},
    )


def _next_field(stage: Stage) -> tuple[Field, int]:
    table = StageStandings(stage)
    if not stage.is_published or any(card.state in UNFINISHED for card in table.cards):
        raise Conflict("matches_open", _("The round before has matches still to be played."))
    if table.is_complete:
        raise Conflict("nothing_left", _("All of this stage's rounds have been played."))
    return field_of(table), table.rounds_played + 1


def _pair(stage: Stage, field: Field, number: int, bye: int | None) -> Pairing:
    try:
        return pair_apart(field, rounds_after=(stage.swiss_rounds or number) - number, bye=bye)
    except NoPairingError as error:
        raise Conflict(error.code.value, str(OBSTACLES[error.code])) from error


def _store(stage: Stage, pairing: Pairing, number: int) -> None:
    stage.matches.filter(is_draft=True).delete()
    last_number = stage.matches.aggregate(last=Max("number"))["last"] or 0
    seed_of = dict(stage.seeds.values_list("entrant_id", "number"))
    store_matches(stage, plan_round(pairing, seed_of, number, last_number + 1))
