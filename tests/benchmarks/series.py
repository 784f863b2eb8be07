"""A series of 200 tournaments, 5,000 players and 50,000 matches, and one of a tenth that size."""

import json
import random
import tempfile
import zipfile
from itertools import product
from pathlib import Path
from statistics import median

from tests.benchmarks.events import advance, beside_a_judge, fetch, finish_round, running_site, tablet_elsewhere, take
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.benchmarks.memory import megabytes_of
from tests.faults.clients import HttpTablet, Organizer

TOURNAMENTS, PLAYERS, SEASONS = 200, 5000, 10
FORMATS = ((100, {"format": "swiss", "rounds": 5}), (126, {"format": "double_elimination", "second_final": False}))
GIVEN = "José María Vicent Amparo Núria Iñaki Ximo Zoe Empar Toni Rocío Efraín Inés Raúl Mónica Pau Lola Joan Reme Pep"
SYLLABLES = "ba ce chi do fe gu la lló mar ne ño pe qui ro san ta val vi xa zo"
RESULTS = 7


def measure():
    with tempfile.TemporaryDirectory() as folder:
        played = list(played_exports(Path(folder)))
        small, large = (_measured(played, TOURNAMENTS // part, PLAYERS // part, Path(folder)) for part in (10, 1))
    slowest = [max(large[when].items(), key=lambda each: each[1]) for when in ("pages", "after a result")]
    growth = [large[name] / small[name] for name in ("recount", "memory")]
    in_series, alone = large["entries"]
    return [
        Figure(
            f"A series of {TOURNAMENTS} tournaments, {large['players']:,} players and {large['matches']:,} matches",
            "Each page under 150 ms",
            f"the slowest, {slowest[0][0]}, {ms(slowest[0][1])}",
            slowest[0][1] < 0.15,
        ),
        Figure(
            "",
            "The same as the first after a result",
            f"the slowest, {slowest[1][0]}, {ms(slowest[1][1])}",
            slowest[1][1] < 0.15,
        ),
        Figure("", "A full recount under 10 s", f"{large['recount']:.1f} s", large["recount"] < 10),
        Figure(
            "", "No entry waits over 0.5 s on a recount", f"the slowest took {ms(large['wait'])}", large["wait"] < 0.5
        ),
        Figure(
            "",
            "An entry no slower than with no series, within 5%",
            f"{ms(in_series)} against {ms(alone)}",
            in_series <= 1.05 * alone,
        ),
        Figure(
            "",
            "Time and memory at most 10× those at a tenth",
            f"time {growth[0]:.1f}×; memory {growth[1]:.1f}×, of {large['memory']:.0f} MB",
            max(growth) <= 10,
        ),
    ]


def played_exports(folder):
    """The export of one tournament in each format, of 250 matches."""
    chance = random.Random(1)
    with running_site() as site:
        for pairs, stage in FORMATS:
            slug = site.tournament("cuarenta", pairs, stages=[stage])
            while (step := site.api("GET", f"/tournaments/{slug}")["next_step"]) != "finished":
                if step == "settle_tie":
                    tied = site.api("GET", f"/tournaments/{slug}/stages/1")["ties"][0]["entrants"]
                    site.api("POST", f"/tournaments/{slug}/stages/1/ties", {"method": "lots", "entrants": tied})
                elif step == "play":
                    finish_round(site, slug, chance)
                else:
                    advance(site, slug)
            assert site.run("export", slug, folder / f"{slug}.json").returncode == 0
            yield (folder / f"{slug}.json").read_text()


def made_up_names(count, chance):
    surnames = chance.sample(["".join(each).title() for each in product(SYLLABLES.split(), repeat=3)], 600)
    names = {}
    while len(names) < count:
        names[f"{chance.choice(GIVEN.split())} {chance.choice(surnames)} {chance.choice(surnames)}"] = None
    return list(names)


def write_series(file, played, tournaments, names, chance):
    manifest = {"format": "tanteo-series", "version": 1, "slug": "open", "name": "Open", "best_of": 8}
    manifest |= {"points": list(range(320, 0, -10)), "created_at": "2020-01-01T00:00:00Z", "players": [], "clubs": []}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("series.json", json.dumps(manifest | {"tournaments": list(map(str, range(tournaments)))}))
        for number in range(tournaments):
            export, season = json.loads(played[number % 2]), 2017 + number * SEASONS // tournaments
            export["tournament"] |= {"slug": f"copa-{number}", "name": f"Copa {number}", "season": str(season)}
            for entrant, pair in zip(export["entrants"], _pairs(names, len(export["entrants"]), chance), strict=True):
                entrant |= pair
            archive.writestr(str(number), json.dumps(export))


def _pairs(names, count, chance):
    chosen = chance.sample(names, 2 * count)
    return [
        {"name": f"{a} / {b}", "players": [a, b], "club": f"Club {a[-3:]}"}
        for a, b in zip(chosen[::2], chosen[1::2], strict=True)
    ]


def _measured(played, tournaments, players, folder):
    chance = random.Random(1)
    names, file = made_up_names(players, chance), folder / f"{tournaments}.zip"
    write_series(file, played, tournaments, names, chance)
    with running_site() as site:
        assert site.run("import", file, timeout=900).returncode == 0
        organizer = Organizer(site)
        _took, wait = beside_a_judge(tablet_elsewhere(organizer), fetch, site, "/s/open/")
        site.stop()
        site.start()
        fetch(site, "/t/copa-0/")
        before = megabytes_of(site.process.pid)[1]
        recount = seconds_for(fetch, site, "/s/open/")
        memory, listed = megabytes_of(site.process.pid)[1] - before, site.api("GET", "/series/open/players")
        found = {"recount": recount, "memory": memory, "wait": wait, "players": len(listed)}
        found["matches"] = sum(each["played"] for each in listed) // 4
        settings = {"pairs": _pairs(names, 240, chance), "tables": 4}
        live = site.tournament("cuarenta", series="open", season="2026", **settings)
        found["entries"] = _entries(organizer, live, site.tournament("cuarenta", **settings))
        return found | _pages(site, live, max(listed, key=lambda each: each["played"])["id"])


def _entries(organizer, *slugs):
    site = organizer.site
    tablets = [
        HttpTablet(site, organizer.judge_link(slug)).open_match(site.matches(slug, "ready")[0]) for slug in slugs
    ]
    times = [[seconds_for(take, tablet, line) for tablet in tablets] for line in ["caida A", "deshacer"] * 100]
    return [median(each) for each in zip(*times, strict=True)]


def _pages(site, live, player):
    club, ready = site.api("GET", "/series/open/clubs")[0]["id"], site.matches(live, "ready")
    pages = {"its first": "", "the players": "players/", "a player": f"players/{player}/", "a club": f"clubs/{club}/"}
    pages |= {f"the {by}s' ranking": f"ranking/?by={by}" for by in ("player", "pair", "club")}
    addresses = {name: f"/s/open/{page}" for name, page in pages.items()} | {
        "a match": f"/t/{live}/matches/{ready[0]['id']}/"
    }

    def after_a_result(address):
        site.enter(ready.pop(), "resultado 2-1")
        return seconds_for(fetch, site, address)

    return {
        "after a result": {
            name: median(after_a_result(each) for _ in range(RESULTS)) for name, each in addresses.items()
        },
        "pages": {
            name: median(seconds_for(fetch, site, each) for _ in range(RESULTS)) for name, each in addresses.items()
        },
    }
