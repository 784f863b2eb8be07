"""A number that changes when a match's page does, and not when another table scores."""

from django.db.models import Exists, OuterRef

from tournament.models import Seed, Tournament
from tournament.public.selectors.revisions import revision_from

_SHOWN = (
    *("state", "winner", "is_draft", "is_postponed", "awaits_confirmation", "voidings", "starts_at", "table__number"),
    *("round__number", "round__starts_at", "round__venue", "stage__name", "stage__options", "stage__final_options"),
    *("has_hour", "venue", "round__has_hour", "slots__entrant__venue"),
    *("slots__entrant__number", "slots__entrant__name", "slots__gap", "sheets__length", "sheets__agreed_at"),
)


def match_revision(tournament: Tournament, match_id: int) -> int:
    annulled = Exists(
        Seed.objects.filter(stage=OuterRef("stage"), entrant=OuterRef("slots__entrant"), is_annulled=True)
    )
    match = tournament.matches.filter(pk=match_id).order_by("slots__side", "sheets__pk")
    rows = match.values_list(*_SHOWN, "group__name", "slots__lineup", annulled)
    return revision_from(tournament, (list(rows), tournament.shows_chances))
