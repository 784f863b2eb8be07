"""Several organizers, and a tournament carried over to next year."""

from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from tournament.errors import Conflict, Forbidden
from tournament.models import Entrant, Invitation, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.selectors.access import owns
from tournament.services.accounts import check_username
from tournament.services.judge_links import create_link
from tournament.services.lock import audit, changing, writing
from tournament.services.stages import SETTINGS as STAGE_SETTINGS
from tournament.services.tournaments import SETTINGS, create_tournament

NOT_COPIED = ("name", "signup_is_open", "announcement")


def invite(inviter: User, tournament: Tournament | None) -> Invitation:
    with writing():
        return Invitation.objects.create(invited_by=inviter, tournament=tournament)


def cancel_invitation(invitation: Invitation) -> None:
    with writing():
        invitation.delete()


def is_of_use(invitation: Invitation, user: User) -> bool:
    """To someone who has an account already."""
    return invitation.tournament is not None and not owns(user, invitation.tournament)


def accept_invitation(invitation: Invitation, user: User) -> None:
    """Saves a new user. The invitation works once."""
    with writing():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Conflict("link_used", _("This invitation has been used or has expired. Ask for another."))
        if user.pk is None:
            check_username(user.get_username(), None)
            user.save()
        if tournament := invitation.tournament:
            with changing(tournament, even_archived=True):
                tournament.owners.add(user)
                audit(tournament, user.get_username(), "organizer_joined")


def removable_organizers(tournament: Tournament, actor: str) -> list[User]:
    """Anyone may leave, but nobody removes the site's owner or the tournament's first organizer."""
    joined = Tournament.owners.through.objects.filter(tournament=tournament).select_related("user").order_by("pk")
    first, *others = [each.user for each in joined]
    invited = [user for user in others if not user.is_superuser]
    return [user for user in (first, *others) if others and (user in invited or user.get_username() == actor)]


def remove_organizer(tournament: Tournament, user: User, actor: str) -> None:
    with changing(tournament, even_archived=True):
        if not tournament.owners.exclude(pk=user.pk).exists():
            raise Conflict("last_organizer", _("A tournament needs at least one organizer."))
        if user not in removable_organizers(tournament, actor):
            raise Forbidden("not_removable", _("Only %(name)s can give this tournament up.") % {"name": user})
        tournament.owners.remove(user)
        tournament.invitations.filter(invited_by=user).delete()
        audit(tournament, actor, "organizer_removed", organizer=user.get_username())


def copy_tournament(source: Tournament, name: str, owner: User, *, with_pairs: bool) -> Tournament:
    """Its rules, tables, stages and judges, with no draw or result. The judges get new links."""
    copy = Tournament(
        name=name, game=source.game, **{key: getattr(source, key) for key in SETTINGS if key not in NOT_COPIED}
    )
    planned = source.stages.exclude(role=Stage.Role.PLAYOFF)
    stages = [Stage(**model_to_dict(stage, fields=STAGE_SETTINGS)) for stage in planned]
    entrants = source.entrants.filter(status=Entrant.Status.ENTERED) if with_pairs else []
    pairs = [Pair(each.name, tuple(each.players), each.club, tuple(each.substitutes)) for each in entrants]
    with writing():
        create_tournament(copy, owner, tables=source.tables.filter(in_use=True).count(), pairs=pairs, stages=stages)
        for link in source.judge_links.filter(is_revoked=False, for_players=False):
            create_link(copy, link.name, link.tables, owner.get_username())
        audit(copy, owner.get_username(), "copied", source=source.name)
    return copy
