"""Signs a pair up, within the cap, the waiting list and a limit on how fast one address may add pairs."""

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, TooMany
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rates import Rate, network_of
from tournament.entrants.services.entrants import add_pairs
from tournament.entrants.services.singles import add_singles
from tournament.models import Entrant, Tournament
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress

MAX_SIGNUPS_AN_HOUR = 20  # from one address: a club may sign up all its pairs from one phone
SIGNUPS = Rate("sign-ups", MAX_SIGNUPS_AN_HOUR)


def sign_up(tournament: Tournament, pair: Pair, address: str, *, is_single: bool = False) -> Entrant:
    # The audit trail shows which pairs came from one place, and keeps no address.
    visitor = "web-" + salted_hmac("tanteo.signup", address, algorithm="sha256").hexdigest()[:8]
    with tournament_lock(tournament, even_archived=True):
        tournament.refresh_from_db()
        if not is_signup_open(tournament):
            raise Conflict("signup_closed", _("Sign-up is closed. Ask the organizer."))
        if not SIGNUPS.take(tournament.pk, network_of(address)):
            raise TooMany("too_many_signups", _("Too many sign-ups have come from here. Try again in an hour."))
        if is_single:
            return add_singles(tournament, [pair], visitor, allow_namesakes=False)[0]
        status = Entrant.Status.WAITING if is_full(tournament) else Entrant.Status.APPLIED
        return add_pairs(tournament, [pair], visitor, status, allow_namesakes=False)[0]


def is_signup_open(tournament: Tournament) -> bool:
    return tournament.takes_signups and Progress(tournament).champion is None


def is_full(tournament: Tournament) -> bool:
    """Returns whether a new pair would go on the waiting list.

    Once somebody waits, later pairs wait behind them, even if a place has come free.
    """
    if tournament.signup_cap is None:
        return False
    statuses = list(tournament.entrants.filter(withdrawn=False).values_list("status", flat=True))
    places_taken = len(statuses) - statuses.count(Entrant.Status.SINGLE) // 2
    return Entrant.Status.WAITING in statuses or places_taken >= tournament.signup_cap
