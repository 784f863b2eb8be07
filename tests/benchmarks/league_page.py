"""The public page of a league of 20 pairs, home and away, worked out afresh at mid-season and at its end."""

from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.calendars import club_names

PAGES = {"": "Its public page", "statistics/": "Its statistics, with every round's table"}
ROUNDS = 38


class Timed(NamedTuple):
    page: str
    round: int
    seconds: float


def measure():
    with running_site() as site:
        timed = list(timed_requests(site))
    return [_figure(work, [each for each in timed if each.page == page]) for page, work in PAGES.items()]


def timed_requests(site):
    """Plays the league, and yields the first request for each page after each result of two rounds."""
    slug = site.tournament(pairs=club_names(20), stages=[{"format": "groups", "legs": 2}])
    first_day = date.today() - timedelta(weeks=ROUNDS // 2)
    site.api("POST", f"/tournaments/{slug}/stages/1/season", {"first_day": first_day.isoformat()})
    for place, match in enumerate(sorted(site.matches(slug), key=lambda match: match["round"])):
        site.enter(match, ("resultado 2-0", "resultado 1-2", "resultado 2-1")[place * 7 % 11 % 3])
        for page in PAGES if match["round"] in (ROUNDS // 2, ROUNDS) else ():
            yield Timed(page, match["round"], seconds_for(_open, site, f"/t/{slug}/{page}"))


def _open(site, address):
    assert site.request("GET", address)[0] == 200


def _figure(work, times):
    half, whole = (median(each.seconds for each in times if each.round == number) for number in (ROUNDS // 2, ROUNDS))
    measured = f"{ms(half)} at mid-season; {ms(whole)} at its end"
    return Figure(f"A league of 380 fixtures: {work.lower()}", "Under 100 ms", measured, max(half, whole) < 0.1)
