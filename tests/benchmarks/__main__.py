"""Loads a real `tanteo serve` on loopback, and prints each goal with what was measured. See docs/performance.md."""

import argparse
import resource

from tests.benchmarks import draws, entries, growth, night, polls, standings

ROWS = {
    "night": night.measure,
    "polls": polls.measure,
    "standings": standings.measure,
    "large-event": entries.measure_large_event,
    "long-match": entries.measure_long_match,
    "draws": draws.measure,
    "growth": growth.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="by default, all")
    asked = parser.parse_args().rows
    allow_open_files(night.VIEWERS + 1024)
    print("| Work | Goal | Measured | Result |\n|---|---|---|---|", flush=True)
    for name in asked:
        for figure in ROWS[name]():
            print(figure, flush=True)


def allow_open_files(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


if __name__ == "__main__":
    main()
