"""Dates as the public reads them."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import pgettext


def day_and_time(moment: datetime) -> str:
    """In the active time zone."""
    return date_format(timezone.localtime(moment), pgettext("Django date format", "D j M, H:i"))
