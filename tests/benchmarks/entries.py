"""Whether a tap costs more in a large event, or late in a match. The two cases take turns, to share any noise."""

from statistics import median

from tests.benchmarks.events import running_site, take
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.benchmarks.play import LONG_TRUC, long_truc
from tests.faults.clients import HttpTablet, Organizer

MATCHES = 24
ENDED_IN_A_SMALL_EVENT = 4  # so that its queue, like the large one's, always has a match for the freed table
LONG_MATCHES = 3


def measure_large_event():
    with running_site() as site:
        organizer = Organizer(site)
        small_events = (_tables(organizer, 16, 4) for _ in range(MATCHES // ENDED_IN_A_SMALL_EVENT))
        small = [tablet for tablets in small_events for tablet in tablets]
        large = _tables(organizer, 1000, 30)[:MATCHES]
        entry = _compared(small, large, ["caida A", "limpia B", "caida B", "limpia A"])
        ending = _compared(small, large, ["resultado 2-0"])
    return [
        _figure("An entry in a 1,000-pair event", 1.5, "one in a 16-pair event", *entry),
        _figure("A match-ending entry in a 1,000-pair event", 1.5, "one in a 16-pair event", *ending),
    ]


def measure_long_match():
    *earlier, last = long_truc(400)
    with running_site() as site:
        slug = site.tournament(pairs=4 * LONG_MATCHES, stages=[{"format": "swiss"}], **LONG_TRUC)
        link = Organizer(site).judge_link(slug)
        tablets = [HttpTablet(site, link).open_match(match) for match in site.matches(slug, "ready")]
        times = []
        for new, old in zip(tablets[::2], tablets[1::2], strict=True):
            for line in earlier:
                take(old, line)
            times.append((seconds_for(take, new, earlier[0]), seconds_for(take, old, last)))
    return [_figure("A match's 400th entry", 2, "its first", *map(median, zip(*times, strict=True)))]


def _tables(organizer, pairs, tables):
    site = organizer.site
    slug = site.tournament("cuarenta", pairs, tables=tables)
    link = organizer.judge_link(slug)
    return [HttpTablet(site, link).open_match(match) for match in site.matches(slug, "ready") if match["table"]]


def _compared(small, large, lines):
    times = [
        [seconds_for(take, tablet, line) for tablet in both]
        for line in lines
        for both in zip(small, large, strict=True)
    ]
    return map(median, zip(*times, strict=True))


def _figure(work, most, yardstick, base, measured):
    figures = f"{measured / base:.2f}×: {ms(measured)} against {ms(base)}"
    return Figure(work, f"At most {most}× {yardstick}", figures, measured <= most * base)
