"""Gives one pair's seat in a draw to another."""

from collections.abc import Sequence

from tournament.core.consent import Consent
from tournament.core.services.audit import audit
from tournament.models import Entrant, Seed, Stage
from tournament.stages.services.seating import reseat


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
