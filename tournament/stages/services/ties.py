"""Settles a dead tie at a cut. Nobody advances on alphabetical order."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.formats.registry import ALL_PLAY_ALL
from tournament.formats.standings import draw_lots
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Stage
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.services.drafts import RANDOM_SEEDS, lay_out
from tournament.stages.services.draws import publish
from tournament.stages.services.stages import next_stage_number


def settle(stage: Stage, method: str, numbers: Sequence[int], reason: str, actor: str) -> None:
    """Settles a dead tie.

    `method` is playoff, lots or decision. `numbers` are the tied pairs'; for a decision, best first.
    """
    with tournament_lock(stage.tournament):
        tied = _open_tie(stage, numbers)
        if method == "playoff":
            _start_playoff(stage, [member.entrant_id for member in tied.values()], actor)
            return
        if method == "lots":
            random_seed = secrets.randbelow(RANDOM_SEEDS)
            numbers, reason = draw_lots(tied, random_seed), str(random_seed)
        elif not reason:
            raise Problem("reason_needed", _("Give the reason for the decision: it is shown with the standings."))
        standing = [each for each in stage.tie_decisions if not set(each["order"]) <= set(numbers)]
        stage.tie_decisions = [*standing, {"order": list(numbers), "method": method, "reason": reason}]
        stage.save(update_fields=["tie_decisions"])
        pairs = ", ".join(tied[number].name for number in numbers)
        audit(stage.tournament, actor, f"tie_{method}", pairs=pairs, reason=reason)


def undo_decision(stage: Stage, numbers: Sequence[int], actor: str) -> None:
    """Takes back the lots or the decision among these pairs. If they are still level, their tie is open again."""
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        table = StageStandings(stage)
        gone = {number for each in stage.tie_decisions for number in each["order"]}
        gone -= {member.number for member in table.members.values()}  # a correction can take a pair out of the stage
        undone = next((each for each in stage.tie_decisions if set(each["order"]) - gone == set(numbers) - gone), None)
        if undone is None:
            raise Conflict("no_such_decision", _("No lots or decision stand among just those pairs."))
        stage.tie_decisions.remove(undone)
        stage.save(update_fields=["tie_decisions"])
        pairs = ", ".join(member.name for member in table.numbered(undone["order"]))
        audit(stage.tournament, actor, "tie_reopened", pairs=pairs)


def _start_playoff(stage: Stage, entrants: Sequence[int], actor: str) -> None:
    """Draws and publishes a play-off. Two pairs play a match, and more play all against all."""
    if stage.playoffs.filter(slots__entrant__in=entrants, slots__match__state__in=UNFINISHED).exists():
        raise Conflict("playoff_open", _("Their play-off is being played."))
    playoff = Stage.objects.create(
        tournament=stage.tournament,
        number=next_stage_number(stage.tournament),
        role=Stage.Role.PLAYOFF,
        format=ALL_PLAY_ALL,
        settles=stage,
        options=stage.options,
    )
    lay_out(playoff, entrants)
    publish(playoff, actor)


def _open_tie(stage: Stage, numbers: Sequence[int]) -> dict[int, Member]:
    stage.refresh_from_db()
    progress = Progress(stage.tournament)
    members = progress.standings(stage).members
    for tie in progress.ties(stage):
        tied = {members[entrant].number: members[entrant] for entrant in tie.entrants}
        if sorted(tied) == sorted(numbers):
            return tied
    if len(set(numbers)) < len(numbers):
        raise Conflict("no_such_tie", _("Put each of the tied pairs in one place."))
    raise Conflict("no_such_tie", _("No tie is open among just those pairs. It has been settled, or has changed."))
