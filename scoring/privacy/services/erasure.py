"""Takes a person's name and private details out of a tournament, or out of a whole series. Results stay."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.privacy.selectors.people import Person, person_in, person_of
from scoring.privacy.selectors.plans import ErasurePlan, TournamentPlan, tournaments_to_search
from scoring.privacy.services.rewriting import store_edits
from tournament.accounts.selectors import owns_series
from tournament.core.errors import Forbidden, Stale
from tournament.core.services.audit import audit
from tournament.core.services.copies import discard_copies
from tournament.core.services.lock import locked_row, tournament_lock, write_lock
from tournament.core.services.rows import update_row, update_rows
from tournament.models import Entrant, Erasure, FormReceipt, PairLink, Player, Slot, Tournament
from tournament.models.access import NO_EMAIL
from tournament.models.erasure import stamp_of
from tournament.rosters.identities import identity_key
from tournament.series.selectors.counts import SeriesCount
from tournament.series.services.counting import count_of
from tournament.series.services.identities import changed, holding_to, settle_namesakes


def find_player(player: Player) -> Person:
    count = count_of(player.series, private_too=True)
    register = count.people.players
    if player.pk not in register.rows or register.root(player.pk) != player.pk:  # it would reach somebody else
        raise changed()
    return person_of(count, player.pk)


def find_in_pair(entrant: Entrant, name: str, user: User) -> Person:
    series = entrant.tournament.series
    if series and not owns_series(user, series):
        raise Forbidden("forbidden", _("Erasing reaches the whole series, so only its organizers can do it."))
    return person_in(entrant, name, count_of(series, private_too=True) if series else None)


def erase_player(player: Player, actor: str, ticked: Collection[str] = ()) -> str:
    """Returns the name that stands for them from now on."""
    plan = ErasurePlan(find_player(player), ticked)
    erase(plan, actor)
    return plan.stand_in


def erase(plan: ErasurePlan, actor: str, pending: Erasure | None = None) -> Erasure | None:
    """Carries out a plan and returns its record, unless they were erased already and nothing more is ticked.

    The plan was made with no lock, so that judges do not wait on the search. Whatever has been written to since is
    read again once everything is locked.
    """
    person = plan.person
    if not (person.names or plan.ticked or pending):
        return None
    with _locked(person) as tournaments:
        plan.catch_up(tournaments)
        if not pending and plan.ticked - {tick for edits in plan.edits for tick in edits.ticks_found}:
            raise Stale(_("A text that you ticked has changed since, so nothing was erased. Look at it again."))
        if person.count and person.player:
            settle_namesakes(person.count, person.player)
        for each in plan.tournaments:
            _store(each, actor)
        if person.count and person.names:
            _forget(person.count, person.player, plan.stand_in)
        for edits in plan.of_series:
            store_edits(edits)
        FormReceipt.objects.update(notices=[])  # what a page said after a form, for two days
        record = pending or _record_of(plan)
        record.is_pending = False
        record.save()
    discard_copies(tournaments)
    return record


@contextmanager
def _locked(person: Person) -> Iterator[list[Tournament]]:
    """Locks the series and then each tournament by its id, so that no two who lock several wait for each other."""
    with ExitStack() as locks:
        locks.enter_context(holding_to(person.count) if person.count else write_lock())
        yield [locks.enter_context(locked_row(each)) for each in tournaments_to_search(person)]


def _store(plan: TournamentPlan, actor: str) -> None:
    if not plan.changes_anything:
        return
    with tournament_lock(plan.tournament, even_archived=True):
        for pk, values in plan.pairs.items():
            update_row(Entrant, pk, **values)
        PairLink.objects.filter(entrant__in=plan.own).update(**NO_EMAIL)
        update_rows(Slot, ("lineup",), {pk: [lineup] for pk, lineup in plan.lineups.items()})
        store_edits(plan.edits)
        audit(plan.tournament, plan.edits.editor.edited(actor, may_be_a_name=True)[0], "player_erased")


def _forget(count: SeriesCount, player: int | None, stand_in: str) -> None:
    series, register = count.series, count.people.players
    if player is None:
        series.players.get_or_create(key=identity_key(stand_in), defaults={"name": stand_in, "is_erased": True})
        return
    own = {row.pk: row.key for row in register.rows.values() if register.root(row.pk) == player}
    series.players.filter(pk__in=own).exclude(pk=player).delete()
    series.players.get(pk=player).splits.all().delete()
    marks = {"is_namesake": False, "is_hidden": player in register.hidden, "is_erased": True, "unlike": []}
    series.players.filter(pk=player).update(key=identity_key(stand_in), name=stand_in, chosen_name="", **marks)
    for row in register.rows.values():
        if row.pk not in own and not set(row.unlike).isdisjoint(own.values()):
            series.players.filter(pk=row.pk).update(unlike=sorted(set(row.unlike) - set(own.values())))


def _record_of(plan: ErasurePlan) -> Erasure:
    person, record = plan.person, Erasure(stand_in=plan.stand_in, mentions=sorted(plan.ticked))
    record.series = stamp_of(person.series) if person.series else ""
    record.tournaments = [stamp_of(each.tournament) for each in plan.tournaments]
    record.names = sorted(set(map(record.digest, [*person.names, *plan.details])))
    record.namesakes = [[pk, record.digest(name)] for each in plan.tournaments for pk, name in each.namesakes]
    begun = (each.tournament.created_at for each in plan.tournaments if each.changes_anything)
    record.held_since = min(begun, default=person.series.created_at if person.series else timezone.now())
    return record
