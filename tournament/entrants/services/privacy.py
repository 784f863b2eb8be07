"""Taking phones and identity documents out of the public names of pairs that are stored already."""

from django.utils.translation import gettext as _

from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.entrants.selectors.entrants import exposed_details
from tournament.entrants.services.entrants import DETAILS
from tournament.models import Entrant, Tournament
from tournament.rosters.names import named_after
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_NAME, Pair


def hide_exposed_details(tournament: Tournament, actor: str) -> None:
    with tournament_lock(tournament, even_archived=True):
        exposed = tournament.entrants.in_bulk(exposed_details(tournament))
        for entrant in exposed.values():
            _hide(entrant)
        if exposed:
            audit(tournament, actor, "details_hidden", count=len(exposed))


def _hide(entrant: Entrant) -> None:
    sieve = Sieve()
    for slot in entrant.slots.filter(lineup__isnull=False):
        slot.lineup |= {"name": sieve.public(slot.lineup["name"]), "players": sieve.each_public(slot.lineup["players"])}
        slot.save(update_fields=["lineup"])
    players, substitutes = tuple(entrant.players), tuple(entrant.substitutes)
    pair = sieve.pair(Pair(entrant.name, players, entrant.club, substitutes, None, entrant.phone, entrant.document))
    entrant.name = pair.name or named_after(pair.players) or _("Pair %(number)s") % {"number": entrant.number}
    entrant.players, entrant.substitutes, entrant.club = list(pair.players), list(pair.substitutes), pair.club
    entrant.phone, entrant.document = pair.phone[:MAX_NAME], pair.document[:MAX_NAME]
    entrant.save(update_fields=DETAILS)
