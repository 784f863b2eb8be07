"""Writing in the audit trail."""

from collections.abc import Iterable

from django.db.models import Model

from tournament.models import AuditEvent, Stage, Tournament


def audit(tournament: Tournament, actor: str, action: str, **details: object) -> None:
    AuditEvent.objects.create(tournament=tournament, actor=actor, action=action, details=details)


def audit_settings(tournament: Tournament, actor: str, before: Model, after: Model, names: Iterable[str]) -> None:
    """An event for each of these fields that differs, and for each rule option."""
    stage = str(after) if isinstance(after, Stage) else ""
    for name in names:
        old, new = getattr(before, name), getattr(after, name)
        values = {key: (old.get(key), new.get(key)) for key in old | new} if isinstance(old, dict) else {"": (old, new)}
        for option, (was, now) in values.items():
            if was != now:
                audit(tournament, actor, "setting_changed", stage=stage, setting=name, option=option, old=was, new=now)
