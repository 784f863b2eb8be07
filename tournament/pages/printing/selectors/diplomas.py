"""Works out what each pair's diploma says."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.models import Entrant, Tournament
from tournament.pages.public.selectors.podium import podium_of
from tournament.rosters.names import players_beyond
from tournament.stages.selectors.progress import Progress, Step


class Diploma(NamedTuple):
    entrant: Entrant
    honour: str
    is_on_podium: bool

    @property
    def players(self) -> list[str]:
        return players_beyond(self.entrant.name, self.entrant.players)


def diplomas_of(tournament: Tournament) -> list[Diploma]:
    """Returns every pair's diploma, the best first. Until a place is final, a diploma is for taking part."""
    progress = Progress(tournament)
    podium = podium_of(progress)
    steps = (
        zip(
            ([podium.champion], podium.second, podium.third),
            (_("Champions"), _("Runners-up"), _("Third place")),
            strict=True,
        )
        if podium
        else ()
    )
    honours = {member.entrant_id: honour for members, honour in steps for member in members}
    is_final = podium and progress.next_step.step is Step.FINISHED
    places = (
        {each.member.entrant_id: each.rank for each in progress.ranking if not each.member.withdrawn}
        if is_final
        else {}
    )
    order = {entrant: place for place, entrant in enumerate(dict.fromkeys([*honours, *places]))}

    def diploma(entrant: Entrant) -> Diploma:
        place = _("Place %(number)s") % {"number": places[entrant.pk]} if entrant.pk in places else _("For taking part")
        return Diploma(entrant, honours.get(entrant.pk, place), entrant.pk in honours)

    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    return [diploma(entrant) for entrant in sorted(entered, key=lambda entrant: order.get(entrant.pk, len(order)))]
