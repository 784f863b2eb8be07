"""Has the pages draw the first stage by lot, unless the organizer seeds it.

The API leaves it seeded. A later stage is seeded, since its pairs come in the order of their places.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from tournament.core.services.audit import audit_settings
from tournament.core.services.lock import tournament_lock
from tournament.models import Stage, Tournament

_BY_LOT = (Stage.Draw.RANDOM, Stage.Draw.MIXED)


def leave_to_the_lot(tournament: Tournament) -> None:
    """Changes the first stage's draw from the order of the list to a random one, if it is not yet drawn."""
    with tournament_lock(tournament):
        unseeded = tournament.stages.filter(number=1, status=Stage.Status.PLANNED, draw=Stage.Draw.SEEDED)
        unseeded.update(draw=Stage.Draw.RANDOM)


def keep_favourites_apart(tournament: Tournament, actor: str) -> None:
    """Changes the first stage's coming draw from a random one to the order of the list."""
    with tournament_lock(tournament):
        before, stage = tournament.stages.all()[0], tournament.stages.all()[0]
        if stage.draw == Stage.Draw.RANDOM and not stage.is_drawn:
            stage.draw = Stage.Draw.SEEDED
            stage.save(update_fields=["draw"])
            audit_settings(tournament, actor, before, stage, ["draw"])


@contextmanager
def keeping_the_lot(tournament: Tournament) -> Iterator[None]:
    """Holds the lock while stages are moved or replaced. Unless the first was seeded, the new first is not."""
    with tournament_lock(tournament):
        before = tournament.stages.all()[0]
        yield
        first = tournament.stages.all()[0]
        if first != before and before.draw in _BY_LOT and first.draw == Stage.Draw.SEEDED and not first.is_drawn:
            tournament.stages.filter(pk=first.pk).update(draw=before.draw, seeded=before.seeded)
            tournament.stages.filter(pk=before.pk).update(draw=Stage.Draw.SEEDED, seeded=0)
        elif before.has_given_groups:
            leave_to_the_lot(tournament)


def seed_down_to(tournament: Tournament, place: int, actor: str) -> int:
    """Makes a coming draw by lot respect a seed. Returns how many pairs then keep theirs, or 0 if nothing changed."""
    with tournament_lock(tournament):
        before, stage = tournament.stages.all()[0], tournament.stages.all()[0]
        place, kept = min(place, tournament.entrants.count()), stage.seeded if stage.draw == Stage.Draw.MIXED else 0
        if stage.is_drawn or stage.draw not in _BY_LOT or place <= kept:
            return 0
        stage.draw, stage.seeded = Stage.Draw.MIXED, place
        stage.save(update_fields=["draw", "seeded"])
        audit_settings(tournament, actor, before, stage, ["draw", "seeded"])
    return place
