"""Makes the changes to a draw that keep its results: swaps, byes and late pairs."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem, WouldVoidPlay
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rows import update_rows
from tournament.formats.base import RoundByRound
from tournament.formats.groups import make_room_for_late_pair, plan_late_pair
from tournament.formats.plan import Origin, PlannedMatch
from tournament.formats.resolve import State
from tournament.hall.services.tables import call_next
from tournament.matches.selectors.days import first_round_ahead, today_in
from tournament.models import Entrant, Group, Match, Seed, Slot, Stage
from tournament.stages.selectors.drawing import too_many_matches
from tournament.stages.selectors.given_groups import group_called
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.seasons import last_season
from tournament.stages.selectors.seating import StoredBracket
from tournament.stages.services.hosts import Redating, following_hosts
from tournament.stages.services.layout import rounds_for, store_matches
from tournament.stages.services.rounds import draft_first_round, draft_next_round
from tournament.stages.services.seating import reseat


def swap(stage: Stage, one: Entrant, other: Entrant, actor: str) -> Redating:
    """Swaps two pairs, unless either has a result. Where rounds are paired one at a time, it swaps them in the last."""
    with tournament_lock(stage.tournament):
        first, second = _seed(stage, one), _seed(stage, other)
        if first == second:
            raise Problem("same_pair", _("Choose two different pairs."))
        with following_hosts(stage, _matches_of(stage, one, other)) as redating, _keeping_results(stage):
            if stage.system.pairs_by_round:
                _swap_in_last_round(stage, first, second)
            else:
                _swap_seeds(first, second)
            seated = stage.slots.filter(origin=Origin.SEED.value, source_number__in=[first.number, second.number])
            reseat(stage, None if stage.system.is_bracket else set(seated.values_list("match__number", flat=True)))
        Stage.objects.filter(pk=stage.pk).update(edited_by_hand=True)
        audit(stage.tournament, actor, "pairs_swapped", one=one.name, other=other.name)
    return redating


def give_bye(stage: Stage, entrant: Entrant, actor: str) -> None:
    """Lets a pair rest.

    In a bracket, the weakest seed that has a bye gives it up. A Swiss round in draft is paired again.
    """
    _seed(stage, entrant)
    if stage.system.pairs_by_round and not stage.matches.filter(is_draft=True).exists():
        raise Conflict("not_a_draft", _("That round has been published. Swap the pair with the one that rests."))
    if stage.system.pairs_by_round and stage.is_published:
        draft_next_round(stage, actor, bye=entrant.pk)
    with tournament_lock(stage.tournament):
        if not stage.system.pairs_by_round:
            _take_weakest_bye(stage, entrant, actor)
        elif not stage.is_published:
            draft_first_round(stage, bye=entrant.pk)
        Stage.objects.filter(pk=stage.pk).update(edited_by_hand=True)
        audit(stage.tournament, actor, "bye_given", pair=entrant.name)


def admit_late_pair(
    stage: Stage, entrant: Entrant, actor: str, group_number: int | None = None, rival_number: int | None = None
) -> Redating:
    """Puts a pair in a stage that is drawn.

    It takes a bye (by default the weakest seed's), joins a group (its own, or the smallest) or the next Swiss round.
    """
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        entrant.refresh_from_db()
        progress = Progress(stage.tournament)
        table = progress.standings(stage)
        if not stage.is_drawn or table.is_complete:
            raise Conflict("stage_not_running", _("That stage is not being played."))
        if entrant.pk in table.members or entrant.withdrawn or entrant.status != Entrant.Status.ENTERED:
            raise Conflict("not_eligible", _("%(pair)s cannot join that stage.") % {"pair": entrant.name})
        if entrant.number not in stage.proposed and entrant.pk in (each.entrant for each in progress.proposal(stage)):
            stage.proposed.append(entrant.number)
            stage.save(update_fields=["proposed"])
        number = stage.seeds.aggregate(last=Max("number"))["last"] + 1
        is_own = stage.has_given_groups and group_number is None
        group = _own_group(stage, entrant) if is_own else _group(stage, group_number)
        seed = Seed.objects.create(stage=stage, group=group, number=number, entrant=entrant)
        _name_groups(seed)
        redating = Redating()
        if stage.system.is_bracket:
            _fill_a_bye(stage, seed, rival_number)
        elif stage.system.has_groups:
            has_begun = group.matches.filter(Q(has_play=True) | Q(state=State.DONE.value)).exists()
            with following_hosts(stage, _matches_of(stage, entrant) if has_begun else group.matches.all()) as redating:
                if not has_begun:
                    _make_room(stage, group)
                _join_group(stage, seed)
        elif not stage.is_published:
            draft_first_round(stage)
        audit(stage.tournament, actor, "late_pair", pair=entrant.name, stage=str(stage))
    return redating


def resting_pairs(stage: Stage) -> list[Entrant]:
    """Returns the pairs that skip a bracket's first round, the weakest first."""
    return [slot.entrant for slot in _resting_slots(stage) if slot.entrant]


def pairs_to_meet_late(stage: Stage) -> list[Entrant]:
    """Returns the resting pairs whose bye a late pair could take: those whose first match is still to come."""
    begun = stage.matches.filter(Q(has_play=True) | Q(state=State.DONE.value))
    playing = set(stage.slots.filter(match__in=begun).values_list("entrant", flat=True))
    return [entrant for entrant in resting_pairs(stage) if entrant.pk not in playing]


def _matches_of(stage: Stage, *entrants: Entrant) -> QuerySet[Match]:
    return stage.matches.filter(pk__in=Slot.objects.filter(entrant__in=entrants).values("match"))


def _seed(stage: Stage, entrant: Entrant) -> Seed:
    seed = stage.seeds.filter(entrant=entrant).first()
    if seed is None:
        raise Problem("not_in_stage", _("That pair is not playing this stage."))
    return seed


@contextmanager
def _keeping_results(stage: Stage) -> Iterator[None]:
    """Undoes an edit that reseats a match with play, or one that a withdrawal has decided."""
    refusal = Conflict("already_played", _("Only pairs that have not played yet can be swapped."))
    walkovers = stage.slots.filter(match__in=stage.slots.exclude(forfeit="").values("match"))
    before = set(walkovers.values_list("pk", "entrant"))
    with transaction.atomic():
        try:
            yield
        except WouldVoidPlay as error:
            raise refusal from error
        if not before <= set(walkovers.values_list("pk", "entrant")):
            raise refusal


def _swap_seeds(first: Seed, second: Seed) -> None:
    Seed.objects.filter(pk__in=[first.pk, second.pk]).delete()  # the constraints forbid a half-made swap
    first.number, second.number = second.number, first.number
    first.group_id, second.group_id = second.group_id, first.group_id
    Seed.objects.bulk_create([first, second])
    _name_groups(first, second)


def _name_groups(*seeds: Seed) -> None:
    """Makes each pair that is put in a given group name it from then on."""
    for seed in seeds:
        if seed.group.name:
            Entrant.objects.filter(pk=seed.entrant_id).update(group=seed.group.name)


def _swap_in_last_round(stage: Stage, first: Seed, second: Seed) -> None:
    last_round = stage.matches.aggregate(last=Max("round__number"))["last"]
    seeded = stage.slots.filter(origin=Origin.SEED.value, match__round__number=last_round)
    slots = list(seeded.filter(source_number__in=[first.number, second.number]))
    if len(slots) < 2:
        raise Problem("not_in_stage", _("That pair is not playing this round."))
    slots[0].source_number, slots[1].source_number = slots[1].source_number, slots[0].source_number
    Slot.objects.bulk_update(slots, ["source_number"])
    if isinstance(stage.system, RoundByRound) and stage.system.allows_rematches:
        return
    pairings: dict[int, set[int]] = {}
    for match, number in stage.slots.values_list("match", "source_number"):
        pairings.setdefault(match, set()).add(number)
    if len(set(map(frozenset, pairings.values()))) < len(pairings):
        raise Conflict("rematch", _("That swap would make a rematch or give a second bye."))


def _resting_slots(stage: Stage) -> list[Slot]:
    """Returns the slots of the seeds that skip a bracket's first round, the weakest first."""
    slots = stage.slots.filter(origin=Origin.SEED.value, match__state=State.BYE.value)
    return list(slots.select_related("entrant").order_by("-source_number"))


def _take_weakest_bye(stage: Stage, entrant: Entrant, actor: str) -> None:
    resting = resting_pairs(stage)
    if not resting:
        raise Conflict("no_bye", _("This draw has no byes."))
    if entrant not in resting:
        swap(stage, entrant, resting[0], actor)


def _fill_a_bye(stage: Stage, seed: Seed, rival_number: int | None) -> None:
    for resting in _resting_slots(stage):
        if resting.entrant and rival_number not in (None, resting.entrant.number):
            continue
        try:
            with _keeping_results(stage):
                empty = Slot.objects.filter(match=resting.match_id, origin=Origin.BYE.value)
                empty.update(origin=Origin.SEED.value, source_number=seed.number)
                reseat(stage, [resting.match.number])
        except Conflict:
            continue
        return
    if rival_number is not None:
        raise Conflict("no_bye", _("That pair has no bye, or has begun to play."))
    no_room = _("No bye is left whose pair has yet to play, so the bracket has no room.")
    raise Conflict("no_bye", " ".join([no_room, _("To let the pair in, draw the stage again with it.")]))


def _own_group(stage: Stage, entrant: Entrant) -> Group:
    group = group_called(stage, entrant.group)
    if group is None:
        message = _("%(pair)s names none of the groups of that stage. Choose the one that it is to join.")
        raise Problem("no_such_group", message % {"pair": entrant.name})
    return group


def _group(stage: Stage, number: int | None) -> Group:
    groups = stage.groups.annotate(size=Count("seeds")).order_by("size", "number")
    group = (groups if number is None else groups.filter(number=number)).first()
    if group is None:
        raise Problem("no_such_group", _("There is no such group."))
    return group


def _first_round_to_join(stage: Stage) -> int:
    """Returns the first round that a late pair can play.

    In a season it skips one whose week has begun, since its rival would have no notice.
    """
    first, season, tournament = first_round_ahead(stage), last_season(stage), stage.tournament
    for night in stage.rounds.filter(number__gte=first).order_by("number"):
        day = night.starts_at.astimezone(tournament.zone).date() if night.starts_at else None
        if season and day and season.week_of(day) <= today_in(tournament):
            first = night.number + 1
    return first


def _make_room(stage: Stage, group: Group) -> None:
    """Spreads a group's matches over the rounds that it needs with one more pair. A calendar made by hand stays."""
    is_dated = group.matches.exclude(starts_at=None, round__starts_at=None).exists()
    if _first_round_to_join(stage) > 2 or (is_dated and not last_season(stage)):
        return
    moves = make_room_for_late_pair(_stored_plan(stage), group.number, legs=stage.legs)
    rounds, ids = rounds_for(stage, set(moves.values())), dict(group.matches.values_list("number", "pk"))
    update_rows(Match, ("round_id",), {ids[number]: [rounds[to]] for number, to in moves.items()})


def _stored_plan(stage: Stage) -> list[PlannedMatch]:
    bracket = StoredBracket(stage, whole=True)
    return [
        PlannedMatch(number, round_number, bracket.node(number).sources, group=group)
        for number, round_number, group in stage.matches.values_list("number", "round__number", "group__number")
    ]


def _join_group(stage: Stage, seed: Seed) -> None:
    plan, from_round = _stored_plan(stage), _first_round_to_join(stage)
    added = plan_late_pair(plan, seed.group.number, seed.number, legs=stage.legs, from_round=from_round, by_turns=True)
    if problem := too_many_matches(len(plan) + len(added)):
        raise problem
    store_matches(stage, added)
    stage.matches.update(is_draft=not stage.is_published)
    call_next(stage.tournament)
