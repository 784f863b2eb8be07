"""Gives a pair another number, in every list that names pairs by number."""

from collections.abc import Mapping

from django.db.models import Max
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.entrants.selectors.numbers import has_fixed_number
from tournament.models import Entrant, Round, Tournament

NOBODY = 0  # no pair has this number
_STAGE_LISTS = ("proposed", "left_before", "drawn_from")


def renumber(entrant: Entrant, number: int, actor: str) -> None:
    tournament = entrant.tournament
    with tournament_lock(tournament):
        entrant.refresh_from_db(fields=["number"])
        tournament.refresh_from_db(fields=["last_entrant_number"])
        old = entrant.number
        if number == old:
            return
        if has_fixed_number(entrant):
            raise Conflict("already_drawn", _("That pair is in a published draw, so it keeps its number."))
        if holder := tournament.entrants.filter(number=number).first():
            message = _("Number %(number)s belongs to %(pair)s. Give that pair another one first.")
            raise Conflict("number_taken", message % {"number": number, "pair": holder.name})
        entrant.number = number
        entrant.save(update_fields=["number"])
        replace_numbers(tournament, {number: NOBODY, old: number})
        if old == tournament.last_entrant_number:  # or a slip such as 140 for 14 would make the next pair 141
            tournament.last_entrant_number = tournament.entrants.aggregate(last=Max("number"))["last"]
        tournament.last_entrant_number = max(tournament.last_entrant_number, number)
        tournament.save(update_fields=["last_entrant_number"])
        audit(tournament, actor, "pair_renumbered", pair=entrant.name, one=old, other=number)


def replace_numbers(tournament: Tournament, changes: Mapping[int, int]) -> None:
    """Rewrites what draws and qualifiers remember. Call it under the lock.

    A removed pair's number goes to `NOBODY` before another pair takes it, which would otherwise inherit its past.
    """

    def replaced(numbers: list[int]) -> list[int]:
        return [new for number in numbers if (new := changes.get(number, number)) != NOBODY]

    for stage in tournament.stages.all():
        for name in _STAGE_LISTS:
            setattr(stage, name, replaced(getattr(stage, name)))
        stage.tie_decisions = [each | {"order": replaced(each["order"])} for each in stage.tie_decisions]
        stage.save(update_fields=[*_STAGE_LISTS, "tie_decisions"])
    for night in Round.objects.filter(stage__tournament=tournament).exclude(paired_from=[]):
        night.paired_from = [[new, wins] for number, wins in night.paired_from for new in replaced([number])]
        night.save(update_fields=["paired_from"])
    for row in tournament.sources.all():
        row.entered = [link | {"entrant": changes.get(link["entrant"], link["entrant"])} for link in row.entered]
        row.save(update_fields=["entered"])
