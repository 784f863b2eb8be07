"""Limits how often somebody may do something. The counts are in the database, so they hold across workers."""

from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from typing import NamedTuple

from django.db.models import Case, F, Q, Value, When
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournament.core.services.lock import write_lock
from tournament.models import RateCount

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Rate(NamedTuple):
    name: str
    most: int
    period: timedelta = HOUR  # it begins with the first use

    def take(self, *subject: object) -> bool:
        """Counts one use by a subject, and returns whether it is within the limit. A rollback gives it back."""
        now, key = timezone.now(), salted_hmac("tanteo.rate", repr((self.name, *subject)), algorithm="sha256")
        row, is_over = RateCount.objects.filter(key=key.hexdigest()), Q(ends_at__lte=now)
        with write_lock():
            RateCount.objects.filter(ends_at__lt=now - DAY).delete()
            RateCount.objects.bulk_create([RateCount(key=key.hexdigest(), ends_at=now)], ignore_conflicts=True)
            taken = row.filter(is_over | Q(count__lt=self.most)).update(
                count=Case(When(is_over, then=Value(1)), default=F("count") + 1),
                ends_at=Case(When(is_over, then=Value(now + self.period)), default=F("ends_at")),
            )
        return bool(taken)


def network_of(address: str) -> str:
    """Returns what a client's IP address is counted as. With IPv6, each client has a whole /64 to choose from."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address
