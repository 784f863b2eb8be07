"""Invites more organizers to a tournament or a series, and takes them off."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.accounts.selectors import owns, owns_series
from tournament.accounts.services.accounts import check_username, site_lock
from tournament.accounts.services.quotas import NEW_KEYS, check_rate, check_room
from tournament.core.errors import Conflict, Forbidden
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.models import Invitation, Series, Tournament


def invite(inviter: User, tournament: Tournament | None, series: Series | None = None) -> Invitation:
    with write_lock():
        check_rate(inviter, NEW_KEYS)
        return Invitation.objects.create(invited_by=inviter, tournament=tournament, series=series)


def cancel_invitation(invitation: Invitation) -> None:
    with write_lock():
        invitation.delete()


def is_of_use(invitation: Invitation, user: User) -> bool:
    """Returns whether an invitation would give anything to a user who already has an account."""
    if invitation.series:
        return not owns_series(user, invitation.series)
    return invitation.tournament is not None and not owns(user, invitation.tournament)


def accept_invitation(invitation: Invitation, user: User) -> None:
    """Saves a new user. The invitation works once."""
    with site_lock():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Conflict("link_used", _("This invitation has been used or has expired. Ask for another."))
        if user.pk is None:
            check_username(user.get_username(), None)
            user.save()
        check_room(user, tournaments=bool(invitation.tournament), series=bool(invitation.series))
        if invitation.series:
            invitation.series.owners.add(user)
        if tournament := invitation.tournament:
            with tournament_lock(tournament, even_archived=True):
                tournament.owners.add(user)
                audit(tournament, user.get_username(), "organizer_joined")


def removable_organizers(tournament: Tournament, actor: str) -> list[User]:
    joined = Tournament.owners.through.objects.filter(tournament=tournament).select_related("user").order_by("pk")
    return removable_among([each.user for each in joined], actor)


def removable_among(in_order_of_joining: list[User], actor: str) -> list[User]:
    """Returns the organizers that `actor` may remove.

    Anyone may leave, but nobody removes the site's owner or the first organizer.
    """
    first, *others = in_order_of_joining
    invited = [user for user in others if not user.is_superuser]
    return [user for user in (first, *others) if others and (user in invited or user.get_username() == actor)]


def remove_organizer(tournament: Tournament, user: User, actor: str) -> None:
    with tournament_lock(tournament, even_archived=True):
        if not tournament.owners.exclude(pk=user.pk).exists():
            raise Conflict("last_organizer", _("A tournament needs at least one organizer."))
        if user not in removable_organizers(tournament, actor):
            raise Forbidden("not_removable", _("Only %(name)s can give this tournament up.") % {"name": user})
        tournament.owners.remove(user)
        tournament.invitations.filter(invited_by=user).delete()
        audit(tournament, actor, "organizer_removed", organizer=user.get_username())
