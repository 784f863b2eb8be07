"""Pasting the whole calendar of 20 pairs, home and away, over a draw that has nothing to do with it."""

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure, seconds_for
from tests.calendars import another_calendar, as_text, club_names

NAMES = club_names(20)


def measure():
    rows = another_calendar(NAMES, legs=2, seed=1)
    with running_site() as site:
        whole, part = (_seconds_to_paste(site, each) for each in (rows, rows[:100]))
    measured = f"preview {whole[0]:.2f} s; storing {whole[1]:.2f} s"
    return [
        Figure(f"Pasting {len(rows)} fixtures", "Under 2 s", measured, sum(whole) < 2),
        Figure("", "The same for 100, with the rest fitted around them", f"{sum(part):.2f} s in all", sum(part) < 2),
    ]


def _seconds_to_paste(site, rows):
    slug = site.tournament(pairs=[{"name": name} for name in NAMES], stages=[{"format": "groups", "legs": 2}])
    path, body = f"/tournaments/{slug}/stages/1/calendar", {"text": as_text(rows)}
    seconds = [seconds_for(site.api, "POST", address, body) for address in (f"{path}/preview", path)]
    stored = {(each["round"], each["venue"], each["a"], each["b"]) for each in site.matches(slug)}
    assert {(row[0], *row[2:]) for row in rows} <= stored
    return seconds
