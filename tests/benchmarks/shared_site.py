"""One organizer's work, or a crowd of strangers, beside another organizer's."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

from tests.benchmarks.events import advance, beside_a_judge, fetch, outdate, running_site, tablet_elsewhere
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.benchmarks.league import PAIRS, import_file, played_out
from tests.benchmarks.series import made_up_names, played_exports, write_series
from tests.faults.clients import Organizer
from tests.faults.databases import KINDS, empty_database

SERIES, FEW_SERIES, EDITIONS, PLAYERS = 20, 8, 5, 500
READERS, CROWD_SECONDS = 32, 20
EDITIONS_OF_THE_ERASED = 20


def measure_many_series():
    with running_site() as site:
        _import_series(site, EDITIONS, copies=SERIES)
        slugs = ["open", *(f"open-{number}" for number in range(2, SERIES + 1))]
        few, many = (_in_turn(site, slugs[:count]) for count in (FEW_SERIES, SERIES))
    measured = f"{many / few:.2f}×: a ranking takes {ms(many)} against {ms(few)}"
    return [Figure(f"{SERIES} series read in turn", f"At most 2× what {FEW_SERIES} cost", measured, many <= 2 * few)]


def measure_crowd():
    with running_site() as site:
        organizer, own = Organizer(site), site.tournament(pairs=16, tables=4)
        large = site.tournament(pairs=PAIRS, stages=[{"format": "groups"}], drawn=False)
        advance(site, large)
        pages = ["/", f"/api/v1/tournaments/{large}/matches", f"/t/{large}/standings/", f"/t/{large}/results.csv"]
        until, waits = time.monotonic() + CROWD_SECONDS, []
        with ThreadPoolExecutor(READERS) as pool:
            readers = [pool.submit(_read, site, page, until) for page in islice(cycle(pages), READERS)]
            while time.monotonic() < until:
                waits.append(seconds_for(_open_the_desk, organizer, own))
                if len(waits) % 10 == 0:
                    outdate(site, large)
                time.sleep(0.2)
            read = sum(each.result() for each in readers)
    work = f"{READERS} strangers on the home page and a league of 19,900 matches"
    measured = f"the slowest of {len(waits)} took {ms(max(waits))}, beside {read:,} pages"
    return [Figure(work, "Another's desk never waits over 1 s", measured, max(waits) <= 1)]


def measure_removals():
    """On PostgreSQL if `TANTEO_TEST_POSTGRES` names one, and otherwise on SQLite."""
    [kind] = KINDS
    with empty_database(kind) as database, running_site(database=database) as site:
        organizer = Organizer(site)
        tablet = tablet_elsewhere(organizer)
        _import_series(site, EDITIONS_OF_THE_ERASED, copies=1)
        player = max(site.api("GET", "/series/open/players"), key=lambda each: each["played"])
        league = site.tournament(pairs=PAIRS, stages=[{"format": "groups"}])
        import_file(organizer, played_out(site, league, "played"))
        erasure = f"/series/open/players/{player['id']}/erase?confirm=true"
        calls = {
            f"Erasing a player of a series of {EDITIONS_OF_THE_ERASED} tournaments": erasure,
            "Deleting a league of 19,900 results": "/tournaments/played/delete?confirm=played",
        }
        timed = {work: beside_a_judge(tablet, site.api, "POST", path) for work, path in calls.items()}
    return [
        Figure(
            f"{work}, on {kind}",
            "No entry elsewhere waits over 0.5 s",
            f"the slowest took {ms(wait)}, in {seconds:.2f} s of work",
            wait <= 0.5,
        )
        for work, (seconds, wait) in timed.items()
    ]


def _import_series(site, editions, copies):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "series.zip"
        write_series(file, list(played_exports(Path(folder))), editions, made_up_names(PLAYERS, chance), chance)
        for _copy in range(copies):
            assert site.run("import", file, timeout=900).returncode == 0


def _in_turn(site, slugs):
    """The mean of three laps, after one that is not counted."""
    laps = [[seconds_for(fetch, site, f"/s/{slug}/ranking/") for slug in slugs] for _lap in range(4)]
    return mean(seconds for lap in laps[1:] for seconds in lap)


def _read(site, page, until):
    count = 0
    while time.monotonic() < until:
        count += site.request("GET", page)[0] == 200
    return count


def _open_the_desk(organizer, slug):
    assert organizer.get(f"/o/{slug}/").status == 200
