"""Limits what one account may take of an open site. Nothing here binds the site's owner, or any other site."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournament.core.errors import Conflict, TooMany
from tournament.core.services.rates import DAY, Rate
from tournament.models import Entrant, Picture, PictureFile, Tournament

MAX_TOURNAMENTS = 500
MAX_SERIES = 50
MAX_PAIRS_IN_ALL = 20_000
MAX_PICTURE_MEGABYTES = 50
LONG_JOBS_AT_ONCE = 2  # on one host, so that the desks' threads are never all taken
LONG_JOBS = Rate("long jobs", 60)
NEW_TOURNAMENTS = Rate("new tournaments", 100, DAY)  # each that is deleted leaves its export for a month
NEW_KEYS = Rate("tokens and invitations", 100, DAY)


def is_limited(user: User) -> bool:
    return settings.IS_OPEN_SITE and not user.is_superuser


def check_room(user: User, *, tournaments: int = 0, series: int = 0, pairs: int = 0, picture_bytes: int = 0) -> None:
    """Refuses if an account cannot hold that much more."""
    if not is_limited(user):
        return
    if tournaments and user.tournaments.count() + tournaments > MAX_TOURNAMENTS:
        raise _full(_("An account here holds at most %(limit)s tournaments."), MAX_TOURNAMENTS)
    if series and user.series.count() + series > MAX_SERIES:
        raise _full(_("An account here holds at most %(limit)s series."), MAX_SERIES)
    if pairs and Entrant.objects.filter(tournament__owners=user).count() + pairs > MAX_PAIRS_IN_ALL:
        raise _full(_("An account here holds at most %(limit)s pairs in all."), MAX_PAIRS_IN_ALL)
    if picture_bytes and _picture_bytes(user) + picture_bytes > MAX_PICTURE_MEGABYTES * 2**20:
        raise _full(_("An account here holds at most %(limit)s MB of pictures."), MAX_PICTURE_MEGABYTES)


def check_room_in(tournament: Tournament, **more: int) -> None:
    """Calls `check_room` for a tournament's first organizer."""
    if settings.IS_OPEN_SITE and any(more.values()):
        joined = Tournament.owners.through.objects.filter(tournament=tournament).select_related("user")
        if first := joined.order_by("pk").first():
            check_room(first.user, **more)


def check_rate(user: User, rate: Rate) -> None:
    if is_limited(user) and not rate.take(user.pk, user.date_joined.timestamp()):
        by_the_hour = _("An account here can do this %(limit)s times an hour. Try again later.")
        by_the_day = _("An account here can do this %(limit)s times a day. Try again tomorrow.")
        raise TooMany("too_often", (by_the_day if rate.period == DAY else by_the_hour) % {"limit": rate.most})


@contextmanager
def long_job(user: User) -> Iterator[None]:
    """Holds an account's one turn for long work, or refuses at once. The locks die with their process."""
    with ExitStack() as held:
        if is_limited(user):
            if not _take(held, f"account-{user.pk}"):
                raise TooMany("job_running", _("Your last import or download is still running. Wait for it to end."))
            if not any(_take(held, f"turn-{number}") for number in range(LONG_JOBS_AT_ONCE)):
                raise TooMany("site_busy", _("The site is busy with other people's files. Try again in a minute."))
            check_rate(user, LONG_JOBS)
        yield


def _take(held: ExitStack, name: str) -> bool:
    with suppress(Timeout):
        held.enter_context(FileLock(settings.DATA_DIR / "jobs" / name, timeout=0))
        return True
    return False


def _picture_bytes(user: User) -> int:
    files = PictureFile.objects.filter(digest__in=Picture.objects.filter(tournament__owners=user).values("digest"))
    return int(files.aggregate(total=Sum(Length("encoded"), default=0))["total"]) * 3 // 4


def _full(message: str, limit: int) -> Conflict:
    advice = _("To make room, its organizer can export an old tournament or series, and delete it.")
    return Conflict("account_full", f"{message % {'limit': limit}} {advice}")
