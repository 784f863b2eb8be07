"""Private links that let a judge in with no account."""

from collections.abc import Iterable

from django.contrib.sessions.backends.base import SessionBase

from tournament.models import JudgeLink, Tournament
from tournament.models.access import new_nonce
from tournament.selectors.access import SESSION_LINKS, links_held
from tournament.services.lock import audit, changing


def create_link(tournament: Tournament, name: str, tables: Iterable[int], actor: str) -> JudgeLink:
    with changing(tournament):
        audit(tournament, actor, "link_created", judge=name)
        return JudgeLink.objects.create(tournament=tournament, name=name, tables=sorted(set(tables)))


def change_link(link: JudgeLink, name: str, tables: Iterable[int], actor: str) -> None:
    with changing(link.tournament):
        link.name, link.tables = name, sorted(set(tables))
        link.save(update_fields=["name", "tables"])
        audit(link.tournament, actor, "link_changed", judge=name)


def revoke_link(link: JudgeLink, actor: str, *, renew: bool = False) -> None:
    """Ends the link and every tablet that came in by it. `renew` gives the same judge a new one."""
    with changing(link.tournament):
        link.generation, link.is_revoked = new_nonce(), not renew
        link.save(update_fields=["generation", "is_revoked"])
        audit(link.tournament, actor, "link_renewed" if renew else "link_revoked", judge=link.name)


def admit(session: SessionBase, link: JudgeLink) -> None:
    """A player who scans another table's code leaves the one before."""
    kept = [held for held in links_held(session) if not (held.for_players and link.for_players)]
    session[SESSION_LINKS] = {str(each.pk): each.generation for each in (*kept, link)}
