"""Takes visitors' reports, stores the site's texts, and takes tournaments down."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.transfer.services.deletion import delete_tournament
from tournament.accounts.selectors import site_owner
from tournament.accounts.services.accounts import site_lock
from tournament.accounts.services.suspension import suspend_tournament
from tournament.core.errors import TooMany
from tournament.core.services.lock import write_lock
from tournament.core.services.mail import Letter, queue_mail
from tournament.core.services.rates import Rate, network_of
from tournament.models import AbuseReport, SiteSettings, Tournament

MAX_TEXT = 40_000
REPORTS = Rate("reports", 10)


def add_report(report: AbuseReport, client: str) -> None:
    with write_lock():
        if not REPORTS.take(network_of(client)):
            raise TooMany("too_many_reports", _("Too many reports have come from here. Try again in an hour."))
        report.save()
        queue_mail(reports_waiting, key=f"reports {timezone.now():%Y-%m-%d %H}", language=settings.LANGUAGE_CODE)


def reports_waiting() -> Letter | None:
    owner = site_owner()
    if not (owner and owner.email and AbuseReport.objects.exists()):
        return None
    subject = _("Somebody has reported a page of your site")
    return Letter(owner.email, subject, f"{subject}:\n\n{settings.PUBLIC_URL}{reverse('site')}\n")


def dismiss_report(number: int) -> None:
    with write_lock():
        AbuseReport.objects.filter(pk=number).delete()


def save_texts(terms: str, privacy_notice: str) -> None:
    with site_lock():
        SiteSettings.objects.update(terms=terms, privacy_notice=privacy_notice)


def take_down(tournament: Tournament, owner: User) -> Path:
    """Deletes anybody's tournament, and returns its export."""
    suspend_tournament(tournament, owner.get_username())  # so that no restore puts it back on show
    return delete_tournament(tournament, owner)
