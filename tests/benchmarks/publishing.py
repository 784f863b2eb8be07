"""Publishing 1,000 pairs: by the command, and by the site beside a judge."""

import random
import subprocess
import sys

from tests.benchmarks.events import beside_a_judge, played_swiss, running_site, tablet_elsewhere
from tests.benchmarks.figures import Figure, ms, seconds_for
from tests.faults.clients import Organizer

PAIRS = [f"María Fernanda Guamán {number} / José Luis Andrade" for number in range(1000)]
SWISS_ROUNDS = 10
PLAY_EVERY_HAND = """
import random
from scoring.demo.playing import play
from tournament.models import Match
chance = random.Random(1)
while matches := list(Match.objects.filter(state="ready")):
    for match in matches:
        play(match, chance)
"""


def measure():
    with running_site() as site:
        knockout = site.tournament("cuarenta", PAIRS)
        shell = [sys.executable, "manage.py", "shell", "--no-imports", "-c", PLAY_EVERY_HAND]
        subprocess.run(shell, env=site.environment, cwd=site.cwd, check=True)
        swiss = played_swiss(site, PAIRS, SWISS_ROUNDS, random.Random(1))
        figures = [_by_command(site, knockout, "a knockout"), _by_command(site, swiss, "a Swiss of ten rounds")]
        took, wait = beside_a_judge(tablet_elsewhere(Organizer(site)), _by_the_site, site, knockout)
    measured = f"the slowest took {ms(wait)}, in {took:.1f} s of work"
    return [*figures, Figure("The knockout, as a zip from the site", "No entry waits over 0.5 s", measured, wait < 0.5)]


def _by_command(site, slug, kind):
    folder = site.folder.with_name(slug)
    took = seconds_for(lambda: site.run("publish", slug, folder, timeout=600).check_returncode())
    sizes = [file.stat().st_size for file in folder.rglob("*") if file.is_file()]
    measured = f"{took:.1f} s, for {len(sizes):,} files and {sum(sizes) / 1e6:.0f} MB"
    return Figure(f"Publishing 1,000 pairs: {kind}", "Under 60 s", measured, took < 60)


def _by_the_site(site, slug):
    headers = {"Authorization": f"Bearer {site.token}"}
    assert site.request("POST", f"/api/v1/tournaments/{slug}/publish", b"", headers)[0] == 200
