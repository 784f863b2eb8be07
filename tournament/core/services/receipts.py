"""Receipts of forms. Each is claimed before its form is acted on, and kept only if that worked."""

from datetime import timedelta

from django.utils import timezone

from tournament.core.services.lock import write_lock
from tournament.models import FormReceipt

KEPT_FOR = timedelta(days=2)


def claim(key: str) -> bool:
    """Returns true for the one request that is to act on a form."""
    with write_lock():
        FormReceipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        return FormReceipt.objects.get_or_create(key=key)[1]


def settle(key: str, location: str, notices: list[tuple[int, str]]) -> None:
    with write_lock():
        FormReceipt.objects.filter(key=key).update(location=location, notices=notices)


def release(key: str) -> None:
    with write_lock():
        FormReceipt.objects.filter(key=key).delete()
