"""Writes in the audit trail."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Model
from django.utils.text import Truncator

from tournament.core.services.rows import insert_row
from tournament.core.words.dates import full_date
from tournament.models import AuditEvent, Stage, Tournament
from tournament.models.privacy import Holds, fields_holding

MAX_NOTED = 300  # characters of a long text


def audit(tournament: Tournament, actor: str, action: str, **details: object) -> None:
    insert_row(AuditEvent(tournament=tournament, actor=actor, action=action, details=details))


def audit_settings(tournament: Tournament, actor: str, before: Model, after: Model, names: Iterable[str]) -> None:
    """Writes an audit event for each of these fields that differs, and for each rule option that does."""
    stage = str(after) if isinstance(after, Stage) else ""
    wiped = fields_holding(type(after), Holds.CONTACT)
    for name in names:
        old, new = getattr(before, name), getattr(after, name)
        values = {"": (old, new)}
        if isinstance(old, dict) or isinstance(new, dict):
            old, new = old or {}, new or {}
            values = {key: (old.get(key), new.get(key)) for key in old | new}
        for option, (was, now) in values.items():
            if was != now:
                was, now = ("…", "…") if name in wiped else (was, now)  # a wipe cannot reach the trail
                noted = {"old": _noted(was, tournament), "new": _noted(now, tournament)}
                audit(tournament, actor, "setting_changed", stage=stage, setting=name, option=option, **noted)


def _noted(value: object, tournament: Tournament) -> object:
    if isinstance(value, datetime):
        return full_date(value, True, tournament.zone)
    return Truncator(value).chars(MAX_NOTED) if isinstance(value, str) and len(value) > MAX_NOTED else value
