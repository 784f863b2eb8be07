"""A fifth format needs its module and a line in `FORMATS`, and nothing else."""

import subprocess
import sys

from tests.servers import ROOT


def test_a_toy_format_runs_through_the_pages_the_api_and_an_export():
    """The API's schemas are built once, from the registry, so the journeys need a process of their own."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.toy_format.registration"]
    run = subprocess.run(
        [*command, "tests/toy_format/journeys.py"], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
