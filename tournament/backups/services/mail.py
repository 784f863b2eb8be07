"""Keeps a restore from sending any mail, and from sending again what has gone since the backup."""

from tournament.models import Mail


def settle_mail(present: str | None, restored: str) -> None:
    """Takes the aliases of the present database, if it can be read, and of the backup's."""
    Mail.objects.using(restored).update(due_at=None)
    if present:
        gone = Mail.objects.using(present).filter(due_at=None).values_list("key", "created_at")
        rows = [Mail(key=key, created_at=created_at) for key, created_at in gone]
        Mail.objects.using(restored).bulk_create(rows, ignore_conflicts=True)
