"""The largest picture of each kind, drawn afresh, alone and beside a judge."""

from statistics import median

from tests.benchmarks.events import beside_a_judge, fetch, running_site, tablet_elsewhere
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer

NAMES = [f"María Fernanda Guamán Chiluisa {number} / José Luis Andrade Villavicencio" for number in range(24)]
TIMES = 7


def measure():
    with running_site() as site:
        league, cup = (site.tournament(pairs=NAMES, stages=[{"format": each}]) for each in ("groups", "knockout"))
        subjects = [(league, "table-1"), (league, "round-1-1"), (cup, "stage-1"), (cup, "event")]
        subjects.append((cup, f"match-{site.matches(cup, 'ready')[0]['id']}"))
        tablet, names = tablet_elsewhere(Organizer(site)), (f"Copa {number}" for number in range(1000))

        def afresh(slug, key):
            site.api("PATCH", f"/tournaments/{slug}", {"name": next(names)})
            return f"/t/{slug}/share/{key}.png"

        times = [median(seconds_for(fetch, site, afresh(*each)) for _ in range(TIMES)) for each in subjects]
        size = max(len(fetch(site, afresh(*each))) for each in subjects)
        wait = max(beside_a_judge(tablet, fetch, site, afresh(*each))[1] for each in subjects * 4)
    return [
        Figure(
            "A picture to share, drawn afresh",
            "Under 200 ms and 300 kB",
            f"the slowest {ms(max(times))}; the largest {size / 1e3:.0f} kB",
            max(times) < 0.2 and size < 300e3,
        ),
        Figure("", "No entry is held up: the slowest under 100 ms", ms(wait), wait < 0.1),
    ]
