"""Carries into a backup's database, before it is restored, every way in that has been closed since it was made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.backups.databases import FILE_ALIAS
from tournament.backups.selectors import counterparts
from tournament.models import ApiToken, Invitation, JudgeLink, PairLink, Revocation, Series, SiteSettings, Tournament
from tournament.models.revocation import digest_of, opening, ownership

Key = tuple[int, float]  # an id, and when its row or its tournament was made: a restore hands ids out again


@dataclass(frozen=True, slots=True)
class Access:
    """Holds who may get in, as one database has it."""

    database: str
    revoked: set[str]
    users: dict[Key, User]
    judge_links: dict[Key, JudgeLink]
    pair_links: dict[Key, PairLink]
    in_force: set[str]  # tokens, invitations, sessions and ownerships
    site: SiteSettings

    @classmethod
    def read(cls, database: str) -> "Access":
        def rows(model: Any) -> QuerySet[Any]:
            found: QuerySet[Any] = model.objects.using(database)
            return found

        judges, pairs = (
            rows(JudgeLink).select_related("tournament"),
            rows(PairLink).select_related("entrant__tournament"),
        )
        return cls(
            database,
            set(rows(Revocation).values_list("digest", flat=True)),
            {(each.pk, each.date_joined.timestamp()): each for each in rows(User)},
            {(each.pk, each.tournament.created_at.timestamp()): each for each in judges},
            {(each.entrant_id, each.entrant.tournament.created_at.timestamp()): each for each in pairs},
            {
                *rows(ApiToken).values_list("digest", flat=True),
                *rows(Invitation).values_list("generation", flat=True),
                *rows(Session).values_list("pk", flat=True),
                *(ownership(event, user) for event, user in _organizers(database)),
            },
            rows(SiteSettings).first() or SiteSettings(pk=1),
        )


def carry_access(now: Access, *, predates_revocations: bool) -> list[str] | None:
    """Changes the database `FILE_ALIAS`, and returns what stays closed, in words. Another site's backup gives None.

    Up to 0.2.0 nothing recorded a revocation. So from such a backup, whatever is not in force now counts as revoked.
    """
    then = Access.read(FILE_ALIAS)
    if then.users.keys().isdisjoint(now.users):
        return None
    carrying = _AccessCarrier(now, then, counterparts(now.database, FILE_ALIAS), predates_revocations)
    kept = [*carrying.passwords(), *carrying.links(), *carrying.keys(), *carrying.organizers(), *carrying.settings()]
    Revocation.objects.using(FILE_ALIAS).bulk_create(
        [Revocation(digest=digest) for digest in now.revoked], ignore_conflicts=True
    )
    return kept


@dataclass(frozen=True, slots=True)
class _AccessCarrier:
    now: Access
    then: Access
    counterparts: dict[int, Tournament]
    predates_revocations: bool

    def passwords(self) -> Iterator[str]:
        for key, user in self.then.users.items():
            present = self.now.users.get(key)
            if present and self._was_replaced(user.password, present.password):
                is_free = not User.objects.using(FILE_ALIAS).filter(username=present.username).exists()
                user.password, user.username = present.password, present.username if is_free else user.username
                user.save(update_fields=["password", "username"])
                yield _("%(name)s keeps the present password.") % {"name": user.username}

    def links(self) -> Iterator[str]:
        for key, judge in self.then.judge_links.items():
            if self._close(judge, self.now.judge_links.get(key), judge.tournament, "for_players", "tables", "group"):
                yield self._link_text(self.now.judge_links.get(key, judge).name, judge.tournament)
        for key, pair in self.then.pair_links.items():
            if self._close(pair, self.now.pair_links.get(key), pair.entrant.tournament):
                yield self._link_text(self.now.pair_links.get(key, pair).entrant.name, pair.entrant.tournament)

    def keys(self) -> Iterator[str]:
        for token in ApiToken.objects.using(FILE_ALIAS).all():
            if self._was_ended(token.digest):
                token.delete()
                yield _("The token “%(name)s” stays revoked.") % {"name": token.name}
        invitations = [each for each in Invitation.objects.using(FILE_ALIAS).all() if self._was_ended(each.generation)]
        for invitation in invitations:
            invitation.delete()
        if invitations:
            yield _("Invitations that stay used or cancelled: %(count)s.") % {"count": len(invitations)}
        for session in Session.objects.using(FILE_ALIAS).all():
            if self._was_ended(session.pk):
                session.delete()

    def organizers(self) -> Iterator[str]:
        for event, user in _organizers(FILE_ALIAS):
            is_known = not self.predates_revocations or self._is_there_now(event, user)
            if is_known and self._was_ended(ownership(event, user)):
                event.owners.remove(user)
                if not event.owners.exists():  # its present organizer joined after the backup
                    event.owners.add(*User.objects.using(FILE_ALIAS).filter(is_superuser=True))
                yield _("%(name)s stays off “%(event)s”.") % {"name": user.username, "event": self._name_of(event)}

    def settings(self) -> Iterator[str]:
        for tournament in Tournament.objects.using(FILE_ALIAS):
            present, name = self.counterparts.get(tournament.pk), {"name": self._name_of(tournament)}
            if self._was_switched_off("is_public", tournament, present):
                Tournament.objects.using(FILE_ALIAS).filter(pk=tournament.pk).update(is_public=False)
                yield _("“%(name)s” stays private.") % name
            if self._was_switched_off("is_listed", tournament, present):
                Tournament.objects.using(FILE_ALIAS).filter(pk=tournament.pk).update(is_listed=False)
                yield _("“%(name)s” stays unlisted.") % name
            if self._was_switched_off("players_keep_score", tournament, present):
                Tournament.objects.using(FILE_ALIAS).filter(pk=tournament.pk).update(players_keep_score=False)
                yield _("In “%(name)s”, players' links and codes stay switched off.") % name
        site = self.then.site
        site.allows_friendlies &= self.now.site.allows_friendlies
        site.wifi_name, site.wifi_key = self.now.site.wifi_name, self.now.site.wifi_key  # no backup holds these
        site.save(using=FILE_ALIAS)

    def _close(
        self, link: JudgeLink | PairLink, present: JudgeLink | PairLink | None, tournament: Tournament, *more: str
    ) -> bool:
        """Gives a link the secret that has replaced its own, or ends it. Returns whether it did."""
        has_new_links = self.counterparts.get(tournament.pk, tournament).pk != tournament.pk  # it was brought back
        if present and self._was_replaced(link.generation, present.generation):
            for field in ("generation", "is_revoked", *more):
                setattr(link, field, getattr(present, field))
        elif not (present or link.is_revoked) and (has_new_links or digest_of(link.generation) in self.now.revoked):
            link.is_revoked = True
        else:
            return False
        link.save()
        return True

    def _was_replaced(self, secret: str, present: str) -> bool:
        """Returns whether a backup's secret has been replaced since.

        The backup is the later of the two if it has revoked the present one, as on a second laptop.
        """
        is_later = digest_of(present) in self.then.revoked and digest_of(secret) not in self.now.revoked
        return secret != present and not is_later

    def _was_switched_off(self, setting: str, tournament: Tournament, present: Tournament | None) -> bool:
        """Returns whether a setting has been switched off since the backup.

        A tournament that is not here now was deleted, or lost by restoring an older backup.
        """
        is_off = (
            not getattr(present, setting) if present else digest_of(opening(tournament, setting)) in self.now.revoked
        )
        return bool(getattr(tournament, setting) and is_off)

    def _name_of(self, event: Tournament | Series) -> str:
        """Returns the name that a backup's tournament has now, since the old one may name somebody who was erased."""
        return (self.counterparts.get(event.pk, event) if isinstance(event, Tournament) else event).name

    def _link_text(self, name: str, tournament: Tournament) -> str:
        message = _("In “%(event)s”, the old link of %(name)s stays closed.")
        return message % {"event": self._name_of(tournament), "name": name}

    def _was_ended(self, secret: str) -> bool:
        return secret not in self.now.in_force and (self.predates_revocations or digest_of(secret) in self.now.revoked)

    def _is_there_now(self, event: Tournament | Series, user: User) -> bool:
        """Returns whether the event still exists.

        A tournament that was deleted has taken nobody off, and comes back with its organizers.
        """
        start = ownership(event, user).rpartition(" ")[0]
        return any(each.startswith(f"{start} ") for each in self.now.in_force)


def _organizers(database: str) -> list[tuple[Tournament | Series, User]]:
    events: list[Tournament | Series] = [
        *Tournament.objects.using(database).prefetch_related("owners"),
        *Series.objects.using(database).prefetch_related("owners"),
    ]
    return [(event, user) for event in events for user in event.owners.all()]
