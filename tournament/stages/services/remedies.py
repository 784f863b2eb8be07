"""Carries out what an organizer can do about a published draw that the results no longer bear out."""

from django.utils.translation import gettext as _

from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.formats.resolve import State
from tournament.hall.services.tables import call_next
from tournament.matches.selectors.matches import match_summaries
from tournament.models import Entrant, Seed, Slot, Stage
from tournament.stages.selectors.differences import Difference, Kind, Remedy, differences_in
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.qualifier_changes import QualifierChanges
from tournament.stages.selectors.rounds import wins_before_last_round
from tournament.stages.services.drafts import draw_again, renew_draft
from tournament.stages.services.draws import discard_draw
from tournament.stages.services.seating import allow_voiding, reseat


def follow_correction(stage: Stage, actor: str, consent: Consent = NO_CONSENT) -> None:
    """Gives each pair the seat of the one whose place it has now. One with nobody to replace it withdraws."""
    with tournament_lock(stage.tournament):
        progress, _found = _needing(stage, Remedy.FOLLOW)
        changes = QualifierChanges(progress, stage)
        unreplaced = stage.slots.filter(entrant__in=set(changes.leaving) - changes.replacements.keys())
        cut_short = stage.matches.filter(pk__in=unreplaced.values("match"), state=State.LIVE.value)
        allow_voiding(stage.tournament, match_summaries(cut_short.filter(awaits_confirmation=False), [stage]), consent)
        seeds = list(stage.seeds.all())
        for seed in seeds:
            _pass_seat(seed, changes, actor)
        stage.seeds.all().delete()  # the constraints forbid a half-made swap
        Seed.objects.bulk_create(seeds)
        stage.slots.filter(entrant__in=changes.joining, forfeit=Slot.Forfeit.UNDOABLE).update(forfeit="")
        seated = {seed.entrant_id for seed in seeds}
        unseated = {changes.members[pk].number for pk in changes.joining if pk not in seated}
        stage.proposed = [number for number in changes.proposed_now if number not in unseated]
        stage.edited_by_hand = True
        stage.save(update_fields=["proposed", "edited_by_hand"])
        reseat(stage, consent=consent)


def redraw(stage: Stage, actor: str, consent: Consent = NO_CONSENT) -> None:
    """Makes a new draft in place of the draw."""
    with tournament_lock(stage.tournament):
        progress, found = _needing(stage, Remedy.REDRAW)
        if any(each.kind is Kind.DRAFT for each in found):
            renew_draft(stage)
            return
        discard_draw(progress, stage, actor, consent)
        draw_again(stage, actor)
        call_next(stage.tournament)


def redraw_with(stage: Stage, entrant: Entrant, actor: str, consent: Consent = NO_CONSENT) -> None:
    """Makes a new draft in place of the draw, of its pairs and a late one."""
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        entrant.refresh_from_db()
        progress = Progress(stage.tournament)
        is_proposed = entrant.pk in (each.entrant for each in progress.proposal(stage))
        if stage.is_playoff or not is_proposed or stage.seeds.filter(entrant=entrant).exists():
            raise Conflict("not_eligible", _("%(pair)s cannot join that stage.") % {"pair": entrant.name})
        discard_draw(progress, stage, actor, consent)
        stage.proposed = [number for number in stage.proposed if number != entrant.number]  # it is no longer left out
        draw_again(stage, actor, returned=[entrant.number])
        call_next(stage.tournament)


def keep(stage: Stage, actor: str) -> None:
    """Keeps the draw as if it had been made from today's results, so a further change is put to the organizer anew."""
    with tournament_lock(stage.tournament):
        progress, found = _needing(stage, Remedy.KEEP)
        kinds, table = {each.kind for each in found}, progress.standings(stage)
        if kinds & {Kind.QUALIFIERS, Kind.PLACES}:
            stage.proposed = QualifierChanges(progress, stage).proposed_now
        if Kind.ROUND in kinds:
            wins, in_play = wins_before_last_round(table), stage.rounds.get(number=table.rounds_played)
            in_play.paired_from = [[number, wins[number]] for number, _had in in_play.paired_from]
            in_play.save(update_fields=["paired_from"])
        stage.is_kept = Kind.PLAYOFF in kinds
        stage.save(update_fields=["proposed", "is_kept"])
        pairs = (member.name for each in found for member in (*each.leaving, *each.joining, *each.pairs))
        audit(stage.tournament, actor, "draw_kept", stage=str(stage), pairs=", ".join(pairs) or "–")


def _needing(stage: Stage, remedy: Remedy) -> tuple[Progress, list[Difference]]:
    stage.refresh_from_db()
    progress = Progress(stage.tournament)
    found = [each for each in differences_in(progress, stage) if remedy in each.remedies]
    if not found:
        raise Conflict("nothing_to_change", _("That would mend nothing in that stage now. Look at it again."))
    return progress, found


def _pass_seat(seed: Seed, changes: QualifierChanges, actor: str) -> None:
    had = seed.entrant_id
    has = changes.replacements.get(had, had)
    has = changes.moves.get(has, has)
    is_out = has in changes.leaving
    if has != had or is_out or has in changes.joining:
        stays_withdrawn = has in changes.drawn and changes.drawn[has].withdrawn and has not in changes.joining
        seed.entrant_id, seed.withdrawn = has, is_out or stays_withdrawn
        seed.is_annulled = stays_withdrawn and changes.drawn[has].is_annulled
        names = {"stage": str(changes.stage), "one": changes.members[had].name, "other": changes.members[has].name}
        audit(changes.stage.tournament, actor, "pair_taken_out" if is_out else "pair_replaced", **names)
