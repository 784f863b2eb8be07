"""Runs schemathesis on a server of its own, on loopback: `python -m tests.fuzz_api`. It needs the `fuzz` extra.

Addresses name a tournament, pairs, stages and matches that exist, so that calls get past their 404.
TANTEO_ROUNDS is the number of examples for each operation, and TANTEO_SEED chooses other ones.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import Site

PAIRS = [{"name": f"Peña {number}", "players": ["Begoña Ibáñez", "Lluís Gómez"]} for number in range(1, 9)]
STAGES = [{"format": "groups", "groups": 2}, {"format": "knockout"}]
CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
LONGEST_SECONDS = 600  # it shares two cores with other checks


def configuration(site):
    """Returns the settings for schemathesis.

    Calls on stages go to a tournament of their own, so that the matches outlive them.
    """
    played, drawn = (site.tournament("cuarenta", PAIRS, tables=2, stages=STAGES) for _ in range(2))
    finished, live, *_others = site.matches(played)
    site.enter(finished, "resultado 2-1")
    site.enter(live, "caida A", "limpia B")
    site.api("POST", f"/tournaments/{drawn}/stages/1/take-back")
    return f"""
        [dictionaries]
        entries.values = ["caida A", "limpia B", "deshacer", "nota sigue"]
        numbers.values = [1, 2, 3]
        games.values = ["cuarenta", "truc"]

        [parameters]
        "path.slug" = "{played}"
        "path.number" = 8
        "path.match_id" = {live["id"]}
        "body.entry" = {{ dictionary = "entries", probability = 0.7 }}
        "body.game" = {{ dictionary = "games", probability = 0.9 }}
        "body.table" = {{ dictionary = "numbers", probability = 0.7 }}
        "body.entrant" = {{ dictionary = "numbers", probability = 0.7 }}
        "body.entrants[*]" = {{ dictionary = "numbers", probability = 0.7 }}

        [[operations]]
        include-path-regex = "/stages"
        parameters = {{ "path.slug" = "{drawn}", "path.number" = 1, "path.round_number" = 1 }}
    """


def main():
    with TemporaryDirectory() as folder:
        site = Site(Path(folder, "data"))
        try:
            site.start("--backup-minutes", "0")
            Path(folder, "schemathesis.toml").write_text(configuration(site))
            command = [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"http://127.0.0.1:{site.port}/api/v1/openapi.json",
                *("--header", f"Authorization: Bearer {site.token}", "--checks", CHECKS, "--phases", "fuzzing"),
                *("--max-examples", os.environ.get("TANTEO_ROUNDS", "15")),
                *("--seed", os.environ.get("TANTEO_SEED", "40"), "--no-shrink", "--max-redirects", "0"),
                *("--request-timeout", "90", "--suppress-health-check", "all", *sys.argv[1:]),
            ]
            environment = {**os.environ, "no_proxy": "127.0.0.1"}
            status = subprocess.run(command, cwd=folder, env=environment, timeout=LONGEST_SECONDS).returncode
        finally:
            site.stop()
        if status:
            print(site.output)
        verified = site.run("verify")
        print(verified.stdout, verified.stderr)
        return status or verified.returncode


if __name__ == "__main__":
    sys.exit(main())
