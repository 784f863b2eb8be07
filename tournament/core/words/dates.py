"""Formats dates and times as the public reads them."""

from datetime import datetime, timedelta, tzinfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

# Listed so that our catalogues override Django's, whose long dates in Valencian lack their “de”: “3 gener de 2027”.
MONTHS_IN_DATES = [
    pgettext_lazy("alt. month", "January"),
    pgettext_lazy("alt. month", "February"),
    pgettext_lazy("alt. month", "March"),
    pgettext_lazy("alt. month", "April"),
    pgettext_lazy("alt. month", "May"),
    pgettext_lazy("alt. month", "June"),
    pgettext_lazy("alt. month", "July"),
    pgettext_lazy("alt. month", "August"),
    pgettext_lazy("alt. month", "September"),
    pgettext_lazy("alt. month", "October"),
    pgettext_lazy("alt. month", "November"),
    pgettext_lazy("alt. month", "December"),
]


def day_and_time(when: datetime, has_hour: bool = True) -> str:
    """Formats a datetime in the active time zone. One that is over a year away, perhaps by a slip, has its year."""
    if when > timezone.now() + timedelta(days=366):
        return day_with_year(when, has_hour)
    layout = pgettext("Django date format", "D j M, H:i") if has_hour else pgettext("Django date format", "D j M")
    return date_format(timezone.localtime(when), layout)


def day_with_year(when: datetime, has_hour: bool) -> str:
    """Formats a datetime with its year, in the active time zone, so that what was typed without one can be checked."""
    return date_format(timezone.localtime(when), "D d/m/Y H:i" if has_hour else "D d/m/Y")


def full_date(when: datetime | None, has_hour: bool, zone: tzinfo) -> str:
    """Formats a datetime in digits and with its year, for a record or a check."""
    return when.astimezone(zone).strftime("%d/%m/%Y %H:%M" if has_hour else "%d/%m/%Y") if when else ""


def local_time_note(zone: str) -> str:
    """Says whose clock the hours go by, naming a time zone by its city."""
    return _("Hours are those of %(city)s.") % {"city": zone.rpartition("/")[2].replace("_", " ")}
