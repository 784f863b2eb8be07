"""Carries out a plan: all of it, or nothing."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import series_first, tournament_lock
from tournament.core.staleness import check_seen
from tournament.entrants.selectors.entrants import as_pair
from tournament.entrants.services import entrants, withdrawals
from tournament.models import Entrant, Seed, Stage, Tournament
from tournament.qualifiers.selectors.asks import PlacesRequest, RevisedSource
from tournament.qualifiers.selectors.lines import QualifierFate, QualifierLine, links_of
from tournament.qualifiers.selectors.plans import QualifierPlan, plan_for
from tournament.qualifiers.words import names_of, tie_problem
from tournament.series.services.identities import carry_splits
from tournament.series.services.series import keep_copies_hidden
from tournament.stages.services.divisions import keep_divisions_in_order
from tournament.stages.services.seating import reseat

MAX_REASON = 200
MAX_AUDITED = 500


def bring_in(
    tournament: Tournament,
    asks: Sequence[PlacesRequest],
    user: User,
    *,
    reason: str = "",
    seen: str | None = None,
    consent: Consent = NO_CONSENT,
) -> QualifierPlan:
    """Stores a plan.

    `seen` is the stamp of the plan that the sender was shown, and `reason` is why ties are settled as they are.
    """
    actor = user.get_username()
    with series_first(tournament), tournament_lock(tournament):
        plan = plan_for(tournament, asks, user)
        if plan.has_ties:
            raise tie_problem(plan)
        changes_nothing = all(
            line.fate in (QualifierFate.HOLDS, QualifierFate.TWICE, QualifierFate.VACANT) for line in plan.lines
        )
        if not (changes_nothing and all(map(_is_stored, plan.revisions))):
            message = _("That is no longer what the preview showed, so nothing was done. Check it again.")
            check_seen(seen or None, plan.stamp, message)
        if not reason and any(revision.rulings for revision in plan.revisions):
            raise Problem("reason_needed", _("Say how the tie was settled: it goes in the audit trail."))
        keep_divisions_in_order(tournament)
        _enter(plan, user, consent)
        _take_places(plan, actor, consent)
        _see_off(plan, actor, consent)
        for revision in plan.revisions:
            _audit(plan, revision, actor, reason)
            _store(plan, revision)
    return plan


def _with(plan: QualifierPlan, *fates: QualifierFate) -> Iterator[tuple[QualifierLine, Entrant]]:
    return ((line, line.entrant) for line in plan.lines if line.entrant and line.fate in fates)


def _enter(plan: QualifierPlan, user: User, consent: Consent) -> None:
    actor = user.get_username()
    copies = [entrant for _line, entrant in _with(plan, QualifierFate.ENTERS)]
    added = entrants.add_pairs(plan.tournament, [as_pair(copy) for copy in copies], actor)
    stored = {id(copy): entrant for copy, entrant in zip(copies, added, strict=True)}
    entering = _with(plan, QualifierFate.ENTERS)
    carry_splits({line.revision.pairs[line.number or 0].pk: stored[id(copy)] for line, copy in entering}, user)
    for revision in plan.revisions:
        own = (line for line, _copy in _with(plan, QualifierFate.ENTERS) if line.revision is revision)
        copied = {revision.pairs[line.number or 0].pk for line in own}
        plan.notices += keep_copies_hidden(plan.tournament, revision.ask.source, copied, user)
    for line in plan.lines:
        line.entrant = stored.get(id(line.entrant), line.entrant)
    plan.added.update(entrant.number for entrant in added)
    for line, entrant in _with(plan, QualifierFate.RETURNS, QualifierFate.PRESENT, QualifierFate.MOVES):
        if entrant.status != Entrant.Status.ENTERED:
            entrants.approve(entrant, actor)
        if line.fate is QualifierFate.RETURNS:
            withdrawals.bring_back(entrant, actor, consent)
            plan.added.add(entrant.number)


def _take_places(plan: QualifierPlan, actor: str, consent: Consent) -> None:
    changed = []
    for line, entrant in _with(
        plan,
        QualifierFate.ENTERS,
        QualifierFate.RETURNS,
        QualifierFate.PRESENT,
        QualifierFate.MOVES,
        QualifierFate.GOES_BACK,
    ):
        entrant.group = line.group or entrant.group
        if line.replaces and line.replaces.entrant and line.replaces.fate is QualifierFate.LEAVES:
            entrant.seed, line.replaces.entrant.seed = line.replaces.entrant.seed, entrant.seed
            changed.append(line.replaces.entrant)
        if line.fate in (QualifierFate.MOVES, QualifierFate.GOES_BACK):
            audit(plan.tournament, actor, "pairs_moved", group=entrant.group, pairs=entrant.name)
        changed.append(entrant)
    Entrant.objects.bulk_update(changed, ["group", "seed"], batch_size=500)
    if seats := [(old.entrant, new.entrant) for old, new in plan.seats if old.entrant and new.entrant]:
        hand_over(plan.stage, seats, actor, consent)


def _see_off(plan: QualifierPlan, actor: str, consent: Consent) -> None:
    for line, entrant in _with(plan, QualifierFate.LEAVES):
        if plan.keeps_on_record(line):
            withdrawals.withdraw(entrant, actor, consent)
        else:
            entrants.remove(entrant, actor)


def _is_stored(revision: RevisedSource) -> bool:
    names = ("places", "declined", "rulings")
    return all(getattr(revision.row, name) == getattr(revision.stored, name) for name in names)


def _store(plan: QualifierPlan, revision: RevisedSource) -> None:
    row = revision.row
    own = [line for line in plan.lines if line.revision is revision]
    links = links_of(row) | {line.number: line.entrant.number for line in own if line.number and line.entrant}
    row.entered = [{"pair": pair, "entrant": here, "is_added": here in plan.added} for pair, here in links.items()]
    moved = {line.number: line.moved_from for line in own if line.moved_from}
    for link in (each for each in row.entered if each["pair"] in moved):
        link["moved_from"] = moved[link["pair"]]
    if row.places:
        row.save()
    elif row.pk:
        row.delete()


def _audit(plan: QualifierPlan, revision: RevisedSource, actor: str, reason: str) -> None:
    def note(action: str, numbers: Sequence[int], **details: str) -> None:
        if numbers:
            pairs = names_of(revision.pairs, numbers)[:MAX_AUDITED]
            audit(plan.tournament, actor, action, source=revision.ask.source.name, pairs=pairs, **details)

    row, stored, before, after = revision.row, revision.stored, revision.before.pairs, revision.after.pairs
    note("place_declined", sorted(set(row.declined) - set(stored.declined)))
    note("place_accepted", sorted(set(stored.declined) - set(row.declined)))
    for ruling in stored.rulings if revision.ask.reopen_ties else ():
        note("tie_reopened", [pair for level in ruling for pair in level])
    for ruling in revision.rulings:
        note("tie_decision", [pair for level in ruling for pair in level], reason=reason)
    note("places_lost", [pair for pair in before if pair not in after])
    note("places_given", [pair for pair in after if pair not in before])


def hand_over(stage: Stage, seats: Sequence[tuple[Entrant, Entrant]], actor: str, consent: Consent) -> None:
    """Passes each seat from its first pair to its second, whose matches start afresh. Call it under the lock."""
    heirs = {old.pk: new for old, new in seats}
    seeds = list(stage.seeds.filter(entrant__in=heirs))
    stage.seeds.filter(entrant__in=heirs).delete()  # the constraints forbid a half-made swap
    for seed in seeds:
        seed.entrant = heirs[seed.entrant_id]
        seed.withdrawn, seed.is_annulled = seed.entrant.withdrawn, False
    Seed.objects.bulk_create(seeds)
    stage.slots.filter(entrant__in=heirs).update(forfeit="")
    numbers = {old.number: new.number for old, new in seats}
    stage.proposed, stage.drawn_from = (
        list(dict.fromkeys(numbers.get(number, number) for number in each))
        for each in (stage.proposed, stage.drawn_from)
    )
    stage.edited_by_hand = True
    stage.save(update_fields=["proposed", "drawn_from", "edited_by_hand"])
    for each in stage.rounds.all() if stage.system.pairs_by_round else ():
        each.paired_from = [[numbers.get(number, number), wins] for number, wins in each.paired_from]
        each.save(update_fields=["paired_from"])
    for old, new in seats:
        audit(stage.tournament, actor, "pair_replaced", stage=str(stage), one=old.name, other=new.name)
    reseat(stage, consent=consent)
