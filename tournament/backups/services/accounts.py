"""Keeps a restore from lifting a suspension, or bringing back an account or an address that is gone."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.backups.selectors import counterparts
from tournament.models import Registration, Revocation, Series, Tournament
from tournament.models.revocation import deletion, digest_of, suspension


def carry_accounts(present: str, restored: str) -> list[str]:
    """Takes the aliases of two databases of one site, and returns what it carried, in words.

    A deleted account is only shut here: `finish_erasures` deletes it again.
    """
    revoked = set(Revocation.objects.using(present).values_list("digest", flat=True))
    Registration.objects.using(restored).all().delete()
    return [*_carry_users(present, restored, revoked), *_carry_tournaments(present, restored, revoked)]


def _carry_users(present: str, restored: str, revoked: set[str]) -> Iterator[str]:
    now, deleted = {suspension(each): each for each in User.objects.using(present)}, 0
    for user in User.objects.using(restored):
        own, row = now.get(suspension(user)), User.objects.using(restored).filter(pk=user.pk)
        if own and own.email and own.email != user.email:
            User.objects.using(restored).filter(email=own.email).update(email="")
            row.update(email=own.email)
        if digest_of(deletion(user)) in revoked:
            row.update(is_active=False)
            _hand_over(user, present, restored)
            deleted += 1
        elif user.is_active and (not own.is_active if own else digest_of(suspension(user)) in revoked):
            row.update(is_active=False)
            yield _("The account of %(name)s stays suspended.") % {"name": user.username}
    if deleted:
        yield _("Accounts that stay deleted, with their tournaments: %(count)s.") % {"count": deleted}


def _hand_over(user: User, present: str, restored: str) -> None:
    """Gives the site's owner what has outlived an account, if its other organizers joined after the backup."""
    owners = User.objects.using(restored).filter(is_superuser=True)
    events: list[Tournament | Series] = [*user.tournaments.all(), *user.series.all()]
    for event in events:
        is_here = type(event).objects.using(present).filter(pk=event.pk, created_at=event.created_at)
        if is_here.filter(owners__isnull=False).exists() and event.owners.count() == 1:
            event.owners.add(*owners)


def _carry_tournaments(present: str, restored: str, revoked: set[str]) -> Iterator[str]:
    now = counterparts(present, restored)
    users = {suspension(each): each.pk for each in User.objects.using(restored)}
    count = 0
    for tournament in Tournament.objects.using(restored):
        own, row = now.get(tournament.pk), Tournament.objects.using(restored).filter(pk=tournament.pk)
        if tournament.is_suspended:
            row.update(was_public=tournament.was_public and bool(own and (own.is_public or own.was_public)))
        elif own.is_suspended if own else digest_of(suspension(tournament)) in revoked:
            count += row.update(
                is_suspended=True,
                was_public=bool(own and own.was_public),
                is_public=False,
                suspended_with=users.get(suspension(own.suspended_with)) if own and own.suspended_with else None,
            )
    if count:
        yield _("Tournaments that stay suspended: %(count)s.") % {"count": count}
