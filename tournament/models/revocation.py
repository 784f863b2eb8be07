"""Stores a digest of each revoked password or link, so that restoring an older backup does not bring it back.

Signals write them, so that no way of changing a password or a link can forget to.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.db import models
from django.db.models.signals import m2m_changed, post_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from tournament.models.access import ApiToken, Invitation, JudgeLink, PairLink
from tournament.models.erasure import birth_of, stamp_of
from tournament.models.privacy import Holds, public
from tournament.models.series import Series
from tournament.models.tournament import Tournament

# The field of each model that holds what lets somebody in.
SECRETS: dict[type[models.Model], str] = {
    User: "password",
    JudgeLink: "generation",
    PairLink: "generation",
    Invitation: "generation",
    ApiToken: "digest",
}
OPENINGS = ("is_public", "is_listed", "players_keep_score")  # a tournament's settings that let people in


class Revocation(models.Model):
    digest = public(models.CharField(max_length=64, unique=True), Holds.CODE)

    def __str__(self) -> str:
        return self.digest


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def ownership(event: Tournament | Series, user: User) -> str:
    """Returns what stands for an organizer's hold on a tournament or a series, in any copy of the database."""
    return f"{event._meta.model_name} {event.pk} {event.created_at.timestamp()} {user.date_joined.timestamp()}"


def opening(tournament: Tournament, setting: str) -> str:
    """Returns what stands for one of a tournament's `OPENINGS`, in any copy of the database."""
    return f"{setting} {birth_of(tournament)}"


def contacts(tournament: Tournament) -> str:
    """Returns what stands for the private details that a tournament has gathered since its last wipe."""
    return f"contacts {birth_of(tournament)} {tournament.wiped_at and tournament.wiped_at.timestamp()}"


def showing(series: Series, key: str) -> str:
    """Returns what stands for a series' showing of the player with that key, in any copy of the database."""
    return f"shown {stamp_of(series)} {key}"


def suspension(row: User | Tournament) -> str:
    """Returns what stands for an account or a tournament that was ever suspended, in any copy of the database."""
    return f"suspended {row._meta.model_name} {_stamp(row)}"


def deletion(user: User) -> str:
    return f"deleted {_stamp(user)}"


def _stamp(row: User | Tournament) -> str:
    return f"{row.pk} {row.date_joined.timestamp()}" if isinstance(row, User) else birth_of(row)


def record_revoked(secrets: Iterable[str], database: str | None = None) -> None:
    rows = [Revocation(digest=digest_of(secret)) for secret in secrets]
    Revocation.objects.using(database).bulk_create(rows, ignore_conflicts=True)


@receiver(pre_save, sender=User)
@receiver(pre_save, sender=JudgeLink)
@receiver(pre_save, sender=PairLink)
def _replaced(sender: Any, instance: Any, using: str, update_fields: Any, **_rest: Any) -> None:
    field = SECRETS[sender]
    if instance.pk and (update_fields is None or field in update_fields):
        stored = sender.objects.using(using).filter(pk=instance.pk).exclude(**{field: getattr(instance, field)})
        record_revoked(stored.values_list(field, flat=True), using)


@receiver(pre_save, sender=Tournament)
def _closed(instance: Tournament, using: str, update_fields: Any, **_rest: Any) -> None:
    """Records what is closed or wiped, for a restore that finds the tournament gone and cannot ask it."""
    saved = {*OPENINGS, "wiped_at"}
    if update_fields is not None:
        saved &= update_fields
    if saved and instance.pk and (stored := Tournament.objects.using(using).filter(pk=instance.pk).first()):
        changed = (name for name in saved if getattr(stored, name) != getattr(instance, name))
        ended = (name for name in changed if name == "wiped_at" or getattr(stored, name))
        record_revoked((contacts(stored) if name == "wiped_at" else opening(stored, name) for name in ended), using)


def record_hidden(series: Series) -> None:
    """Records who is hidden, for a restore that finds the series gone and cannot ask it."""
    keys = series.players.filter(is_hidden=True, is_erased=False).values_list("key", flat=True)
    record_revoked(showing(series, key) for key in keys)


@receiver(post_delete, sender=ApiToken)
@receiver(post_delete, sender=Invitation)
def _deleted(sender: Any, instance: Any, using: str, **_rest: Any) -> None:
    record_revoked([getattr(instance, SECRETS[sender])], using)


@receiver(m2m_changed, sender=Tournament.owners.through)
@receiver(m2m_changed, sender=Series.owners.through)
def _removed(instance: Any, action: str, model: Any, pk_set: set[int], using: str, **_rest: Any) -> None:
    if action == "post_remove":
        others = model.objects.using(using).filter(pk__in=pk_set)
        record_revoked(
            (ownership(instance, each) if model is User else ownership(each, instance) for each in others), using
        )


@receiver(user_logged_out)
def _logged_out(request: HttpRequest, **_rest: Any) -> None:
    record_revoked(filter(None, [request.session.session_key]))
