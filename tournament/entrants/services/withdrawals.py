"""Withdraws a pair, or brings it back. Either changes only what comes after it."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen
from tournament.entrants.selectors.withdrawals import is_closed, return_of
from tournament.entrants.services.annulments import annul_results, restore_results
from tournament.models import Entrant, Slot, Stage
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.drafts import renew_draft
from tournament.stages.services.seating import reseat


def withdraw(entrant: Entrant, actor: str, consent: Consent = NO_CONSENT, *, annul: bool | None = None) -> None:
    """Withdraws a pair. Its open matches become walkovers without a log entry, so that this can be undone.

    `annul` says whether its matches count in the tables, even if it has withdrawn already. None leaves that as it is.
    """
    with tournament_lock(entrant.tournament):
        if _set_withdrawn(entrant, True):
            _give_walkovers(entrant, actor, consent)
        if annul is not None:
            (annul_results if annul else restore_results)(entrant, actor)


def bring_back(
    entrant: Entrant,
    actor: str,
    consent: Consent = NO_CONSENT,
    *,
    rejoin: bool = False,
    reopening: Collection[int] | None = None,
) -> None:
    """Undoes the withdrawal, or with `rejoin` ends it from the next round on. Annulled results count again.

    `reopening` holds the ids of the walkovers that the sender was told would be played after all.
    """
    tournament = entrant.tournament
    with tournament_lock(tournament):
        if not _set_withdrawn(entrant, False):
            return
        progress = Progress(tournament)
        walkovers = return_of(progress, entrant, rejoin=rejoin)
        check_seen(
            None if reopening is None else set(reopening),
            {summary.id for summary in walkovers.reopened},
            _("Its walkovers have changed since you saw them, so nothing was done. Try again."),
        )
        entrant.slots.filter(match__in=[summary.id for summary in walkovers.standing]).update(
            forfeit=Slot.Forfeit.FINAL
        )
        entrant.slots.filter(forfeit=Slot.Forfeit.UNDOABLE).update(forfeit="")
        audit(tournament, actor, "pair_rejoined" if walkovers.standing else "pair_returned", pair=entrant.name)
        for summary in walkovers.reopened:
            audit(tournament, actor, "walkover_undone", match=str(summary))
        for stage in _published_with(progress, entrant):
            if not is_closed(progress, stage):
                stage.seeds.filter(entrant=entrant).update(withdrawn=False)
            reseat(stage, _match_numbers(stage, entrant), consent)
        if entrant.seeds.filter(withdrawn=False, is_annulled=True).update(is_annulled=False):
            audit(tournament, actor, "results_restored", pair=entrant.name)
        first = progress.chain[0]
        if first.status == Stage.Status.DRAFT and entrant.number not in first.proposed:  # it was drawn again without it
            renew_draft(first, returned=[entrant.number])


def _give_walkovers(entrant: Entrant, actor: str, consent: Consent) -> None:
    progress = Progress(entrant.tournament)
    audit(entrant.tournament, actor, "pair_withdrew", pair=entrant.name)
    for stage in _published_with(progress, entrant):
        if not (progress.standings(stage).is_complete or is_closed(progress, stage)):
            stage.seeds.filter(entrant=entrant).update(withdrawn=True)
        reseat(stage, _match_numbers(stage, entrant), consent)


def _set_withdrawn(entrant: Entrant, withdrawn: bool) -> bool:
    """Stores whether a pair has withdrawn, and returns whether that was a change."""
    entrant.withdrawn = withdrawn
    return bool(Entrant.objects.filter(pk=entrant.pk, withdrawn=not withdrawn).update(withdrawn=withdrawn))


def _published_with(progress: Progress, entrant: Entrant) -> list[Stage]:
    return [stage for stage in progress.published if entrant.pk in progress.standings(stage).members]


def _match_numbers(stage: Stage, entrant: Entrant) -> list[int]:
    """Returns the numbers of a pair's published matches in a stage. A draft is drawn again instead."""
    return list(stage.slots.filter(entrant=entrant, match__is_draft=False).values_list("match__number", flat=True))
