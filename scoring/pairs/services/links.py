"""Makes, renews and revokes pairs' private links."""

from django.contrib.sessions.backends.base import SessionBase

from tournament.accounts.selectors import SESSION_PAIR_LINKS
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.models import Entrant, PairLink, Tournament
from tournament.models.access import NO_EMAIL, new_nonce

MAX_HELD = 20


def make_missing_links(tournament: Tournament) -> None:
    """Makes a link for each entered pair that has none, once pairs keep score."""
    lacking = tournament.entrants.filter(status=Entrant.Status.ENTERED, links=None)
    if tournament.players_keep_score and not tournament.is_archived and lacking.exists():
        with tournament_lock(tournament, score_only=True):
            PairLink.objects.bulk_create(PairLink(entrant=entrant) for entrant in lacking.all())


def revoke_link(entrant: Entrant, actor: str, *, renew: bool = False) -> None:
    """Ends the link, and every tablet that came in by it. `renew` gives the pair a new one."""
    with tournament_lock(entrant.tournament, even_archived=not renew):
        PairLink.objects.update_or_create(
            entrant=entrant, defaults={"generation": new_nonce(), "is_revoked": not renew, **NO_EMAIL}
        )
        audit(entrant.tournament, actor, "link_renewed" if renew else "link_revoked", judge=entrant.name)


def admit(session: SessionBase, link: PairLink) -> None:
    """Lets a browser score that pair's matches on the tablet."""
    earlier = [each for each in session.get(SESSION_PAIR_LINKS, {}).items() if each[0] != str(link.pk)]
    session[SESSION_PAIR_LINKS] = dict([*earlier, (str(link.pk), link.generation)][-MAX_HELD:])
