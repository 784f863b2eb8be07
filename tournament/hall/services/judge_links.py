"""Manages the private links that let a judge in with no account."""

from collections.abc import Iterable

from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

from tournament.accounts.selectors import SESSION_HANDOVERS, SESSION_LINKS, lets_in, links_held
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.models import JudgeLink, Tournament
from tournament.models.access import new_nonce

HANDOVERS_KEPT = 20


def create_link(tournament: Tournament, name: str, tables: Iterable[int], actor: str, group: str = "") -> JudgeLink:
    with tournament_lock(tournament):
        audit(tournament, actor, "link_created", judge=name)
        return JudgeLink.objects.create(tournament=tournament, name=name, tables=sorted(set(tables)), group=group)


def change_link(link: JudgeLink, name: str, tables: Iterable[int], actor: str, group: str = "") -> None:
    with tournament_lock(link.tournament):
        link.name, link.tables, link.group = name, sorted(set(tables)), group
        link.save(update_fields=["name", "tables", "group"])
        audit(link.tournament, actor, "link_changed", judge=name)


def revoke_link(link: JudgeLink, actor: str, *, renew: bool = False) -> None:
    """Ends the link and every tablet that came in by it. `renew` gives the same judge a new one."""
    with tournament_lock(link.tournament):
        link.generation, link.is_revoked = new_nonce(), not renew
        link.save(update_fields=["generation", "is_revoked"])
        audit(link.tournament, actor, "link_renewed" if renew else "link_revoked", judge=link.name)


def admit(session: SessionBase, link: JudgeLink) -> None:
    """Lets a browser in by a link.

    A browser holds one link a tournament: the last that it opened, which says who signs and at which tables.
    """
    if not lets_in(link, link.tournament):
        return
    kept = [held for held in links_held(session) if held.tournament_id != link.tournament_id]
    links = {str(each.pk): each.generation for each in (*kept, link)}
    now = timezone.now().timestamp()
    handovers = [(int(pk), now) for pk in reversed(session.get(SESSION_LINKS, {})) if pk not in links]
    session[SESSION_HANDOVERS] = [*session.get(SESSION_HANDOVERS, []), *handovers][-HANDOVERS_KEPT:]
    session[SESSION_LINKS] = links
