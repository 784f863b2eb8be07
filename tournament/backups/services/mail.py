"""Keeps a restore from sending any mail, and from sending again what has gone since the backup."""

from tournament.models import Mail, PairLink
from tournament.models.access import NO_EMAIL


def settle_mail(present: str | None, restored: str) -> None:
    """Takes the aliases of the present database, if it can be read, and of the backup's."""
    Mail.objects.using(restored).update(due_at=None)
    _carry_addresses(present, restored)
    if present:
        gone = Mail.objects.using(present).filter(due_at=None).values_list("key", "created_at")
        rows = [Mail(key=key, created_at=created_at) for key, created_at in gone]
        Mail.objects.using(restored).bulk_create(rows, ignore_conflicts=True)


def _carry_addresses(present: str | None, restored: str) -> None:
    """Gives each pair's link the address that it has now, or none: any other may have been stopped, wiped or erased."""
    links = PairLink.objects.using(restored)
    links.update(**NO_EMAIL)
    if present:
        for given in PairLink.objects.using(present).exclude(email="").values("pk", "generation", *NO_EMAIL):
            links.filter(pk=given.pop("pk"), generation=given.pop("generation")).update(**given)
