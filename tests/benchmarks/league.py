"""The largest league, while a judge taps in another tournament."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.events import advance, beside_a_judge, fetch, outdate, running_site, tablet_elsewhere
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer

PAIRS = 200
VISITORS = 8
LONGEST_WAIT = 0.5
RESULT_FIELDS = ("state", "winner", "has_play", "ending", "score_a", "score_b", "games_a", "games_b")


def measure():
    with running_site() as site:
        organizer = Organizer(site)
        tablet = tablet_elsewhere(organizer)
        slug = site.tournament(pairs=PAIRS, stages=[{"format": "groups"}], drawn=False)
        timed = {"its draw": beside_a_judge(tablet, advance, site, slug)}
        other = site.tournament(pairs=PAIRS, stages=[{"format": "groups", "draw": "random"}], drawn=False)
        site.api(*(draw := ("POST", f"/tournaments/{other}/stages/1/draw")))
        timed["its draft, drawn again"] = beside_a_judge(tablet, site.api, *draw)
        export = played_out(site, slug, "played")
        timed["a withdrawal"] = beside_a_judge(tablet, site.api, "POST", f"/tournaments/{slug}/entrants/7/withdraw")
        timed["its import, played out"] = beside_a_judge(tablet, import_file, organizer, export)
        outdate(site, "played")
        timed[f"{VISITORS} visitors on its standings"] = beside_a_judge(tablet, _visit, site, "/t/played/standings/")
        timed["`results.xlsx`"] = beside_a_judge(tablet, fetch, site, "/t/played/results.xlsx")
        again = seconds_for(fetch, site, "/t/played/results.xlsx")
    figures = [
        Figure(
            f"A league of 19,900 matches: {work}",
            f"No entry elsewhere waits over {LONGEST_WAIT} s",
            f"the slowest took {ms(wait)}, in {seconds:.2f} s of work",
            wait <= LONGEST_WAIT,
        )
        for work, (seconds, wait) in timed.items()
    ]
    return [*figures, Figure("", "Not worked out again: under 100 ms the second time", ms(again), again < 0.1)]


def played_out(site, slug, new_slug):
    """Its export, with every match ended as the first is. Entering each would take minutes."""
    site.enter(site.matches(slug)[0], "resultado 2-0")
    file = site.folder / "league.json"
    assert site.run("export", slug, file).returncode == 0
    export = json.loads(file.read_text(encoding="utf-8"))
    (sheet,), (row,) = export["sheets"], export["log"]
    played = next(match for match in export["matches"] if match["has_play"])
    numbers = {entrant["id"]: entrant["number"] for entrant in export["entrants"]}
    seats = {(slot["match"], slot["side"]): numbers[slot["entrant"]] for slot in export["slots"]}
    export["sheets"], export["log"], export["tournament"]["slug"] = [], [], new_slug
    for match in export["matches"]:
        pk = match["id"]
        match |= {name: played[name] for name in RESULT_FIELDS}
        export["sheets"].append(sheet | {"id": pk, "match": pk, "seating": f"{seats[pk, 'A']}-{seats[pk, 'B']}-0"})
        export["log"].append(row | {"id": pk, "sheet": pk})
    return json.dumps(export).encode()


def import_file(organizer, content):
    start = b'--part\r\nContent-Disposition: form-data; name="file"; filename="export.json"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=part"}
    reply = organizer._send("POST", "/import/", start + content + b"\r\n--part--\r\n", kind)
    assert reply.status == 302, reply.text


def _visit(site, path):
    with ThreadPoolExecutor(VISITORS) as visitors:
        list(visitors.map(fetch, [site] * VISITORS, [path] * VISITORS))
