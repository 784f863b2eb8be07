"""Makes a league from its sheet. It is built out of sight, a slice at a time, and then revealed or thrown away."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth.models import User

from scoring.pasting.selectors.leagues import LeagueOutline
from scoring.pasting.selectors.results import SheetPlan, plan_sheet
from scoring.pasting.selectors.terms import ABOVE, BECAUSE, adjustment_in, settings_in
from scoring.pasting.services.results import enter_results, note_sheet, withdraw_pairs
from scoring.transfer.services.erasing import PAUSE_SECONDS, erase
from scoring.transfer.services.staging import Staged, all_or_nothing, staged_slug
from tournament.accounts.services.quotas import long_job
from tournament.core.errors import Problem
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.fixtures.services.calendars import finish_plan, store_fixtures, store_rounds
from tournament.formats.registry import ALL_PLAY_ALL
from tournament.hall.services.tables import set_table_count
from tournament.models import Stage, Tournament
from tournament.rosters.names import pair_key
from tournament.rosters.private import Sieve
from tournament.setup.services.tournaments import check_slug_is_free, create_tournament, free_slug
from tournament.stages.services.adjustments import MAX_REASON, adjust
from tournament.stages.services.draws import advance

MATCHES_A_SLICE = 400

Item = TypeVar("Item")


@dataclass(frozen=True)
class StagedLeague:
    staged: Staged
    plan: SheetPlan


@contextmanager
def staged_league(blank: Tournament, outline: LeagueOutline, owner: User, *, tables: int = 0) -> Iterator[StagedLeague]:
    """Yields the whole league, which nobody can see. Unless the block reveals it, nothing of it is left."""
    check_slug_is_free(blank.slug)
    tournament, actor = copy(blank), owner.get_username()
    tournament.slug, tournament.is_public = (hidden := staged_slug()), False
    stage = Stage(
        format=ALL_PLAY_ALL, legs=outline.legs, **settings_in(outline.terms, [pair.group for pair in outline.pairs])
    )
    if any(pair.group for pair in outline.pairs):
        stage.draw = Stage.Draw.GIVEN
    with long_job(owner), all_or_nothing():
        with write_lock():
            create_tournament(tournament, owner, pairs=outline.pairs, stages=[stage])
            tournament.owners.clear()
        advance(tournament, actor)
        stage.refresh_from_db()
        plan = plan_sheet(stage, outline.lines)
        _store(plan)
        with tournament_lock(tournament):
            withdraw_pairs(plan, actor)
            note_sheet(plan, outline.lines, actor)
            set_table_count(tournament, tables)  # only now, so that no match that is over was called to one
        _decide(stage, outline, actor)
        plan.note_unmet(outline.terms)
        yield StagedLeague(Staged(tournament, blank.slug or free_slug(blank.name), blank.is_public), plan)
        if tournament.slug == hidden:
            erase(tournament)


def _store(plan: SheetPlan) -> None:
    calendar, stage = plan.calendar, plan.calendar.stage
    with tournament_lock(stage.tournament):
        rounds = store_rounds(calendar)
    for fixtures in _slices(calendar.fixtures):
        with tournament_lock(stage.tournament):
            store_fixtures(calendar, fixtures, rounds)
    for results in _slices(plan.new):
        with tournament_lock(stage.tournament):
            enter_results(stage, results)
    with tournament_lock(stage.tournament):
        finish_plan(calendar)


def _decide(stage: Stage, outline: LeagueOutline, actor: str) -> None:
    """Stores the adjustments and the settled ties among a sheet's terms. The plan tells of any that is left out."""
    tournament = stage.tournament
    for term in outline.terms:
        if found := adjustment_in(term, tournament.game):
            name, figure, amount, reason = found
            if pair := tournament.entrants.filter(number=outline.numbers.get(pair_key(name), 0)).first():
                with suppress(Problem):
                    adjust(stage, pair, figure, amount, Sieve().public(reason)[:MAX_REASON], actor)
        elif term.kind == "tie":
            names, _dash, reason = term.value.partition(BECAUSE)
            order = [outline.numbers.get(pair_key(name)) for name in names.split(ABOVE)]
            reason = Sieve().public(reason)[:MAX_REASON]
            if reason and all(order) and len(set(order)) == len(order) > 1:
                with tournament_lock(tournament):
                    stage.tie_decisions.append({"order": order, "method": "decision", "reason": reason})
                    stage.save(update_fields=["tie_decisions"])


def _slices(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    for first in range(0, len(items), MATCHES_A_SLICE):
        if first:
            time.sleep(PAUSE_SECONDS)
        yield items[first : first + MATCHES_A_SLICE]
