"""Says who wrote on a sheet, as the public is told."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.translation import gettext as _

from tournament.core.selectors.published import once_in_a_copy
from tournament.models import Tournament


def public_signature(tournament: Tournament) -> Callable[[str], str]:
    """Returns a function that signs by role for an organizer, whose name is half of their login."""
    known: dict[str, str] = once_in_a_copy((public_signature, tournament.pk), dict)

    def sign(author: str) -> str:
        if author not in known:
            known[author] = _("The organizers") if _may_be_a_login(tournament, author) else author
        return known[author]

    return sign


def _may_be_a_login(tournament: Tournament, author: str) -> bool:
    """Returns whether an author may be a login name, which has no spaces.

    One from another site has no account here, so only a judge or a pair is let through.
    """
    if not author or " " in author:
        return False
    is_known = tournament.judge_links.filter(name=author).exists() or tournament.entrants.filter(name=author).exists()
    accounts = User.objects.filter(username=author)
    if settings.IS_OPEN_SITE:  # a stranger's choice of name must not change anybody's actas
        accounts = accounts.filter(Q(tournaments=tournament) | Q(series__tournaments=tournament))
    return not is_known or accounts.exists()
