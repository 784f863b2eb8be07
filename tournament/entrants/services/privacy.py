"""Takes private details out of the public names and venues of pairs that are stored already."""

from django.utils.translation import gettext as _

from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.venues import public_venue
from tournament.entrants.selectors.entrants import as_pair, exposed_details
from tournament.entrants.services.entrants import DETAILS
from tournament.models import Entrant, Round, Tournament
from tournament.rosters.names import named_after
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_EMAIL, MAX_NAME


def hide_exposed_details(tournament: Tournament, actor: str) -> None:
    this = Tournament.objects.filter(pk=tournament.pk)
    with tournament_lock(tournament, even_archived=True):
        exposed = tournament.entrants.in_bulk(exposed_details(tournament))
        for entrant in exposed.values():
            _hide(entrant)
        for rows in (tournament.matches.all(), Round.objects.filter(stage__tournament=tournament), this):
            for venue in set(rows.values_list("venue", flat=True)):
                if (public := public_venue(tournament, venue)) != venue:
                    rows.filter(venue=venue).update(venue=public)
        if exposed:
            audit(tournament, actor, "details_hidden", count=len(exposed))


def _hide(entrant: Entrant) -> None:
    sieve = Sieve()
    for slot in entrant.slots.filter(lineup__isnull=False):
        slot.lineup |= {"name": sieve.public(slot.lineup["name"]), "players": sieve.each_public(slot.lineup["players"])}
        slot.save(update_fields=["lineup"])
    pair = sieve.pair(as_pair(entrant))
    entrant.name = pair.name or named_after(pair.players) or _("Pair %(number)s") % {"number": entrant.number}
    entrant.players, entrant.substitutes, entrant.club = list(pair.players), list(pair.substitutes), pair.club
    entrant.phone, entrant.document = pair.phone[:MAX_NAME], pair.document[:MAX_NAME]
    entrant.email, entrant.venue = pair.email[:MAX_EMAIL], pair.venue
    entrant.save(update_fields=[*DETAILS, "venue"])
