"""Checks the winning chances against simulated matches, and prints the table of docs/chances.md."""

import argparse
import sys

from rules_engine.chances import EVEN
from rules_engine.games import GAMES
from tests.calibration.counts import counts
from tests.calibration.matches import EQUAL, GOAL, RULES, UNEQUAL, as_the_demo, chance_before, tenths, worst_gap

DEMO_SHARE = 3  # its matches take far longer, so there are fewer


def checks(games, matches, seed):
    for game in games:
        for options in RULES[game]:
            rules = GAMES[game].rules(options=options)
            named = ", ".join(f"`{name}: {value}`" for name, value in options.items()) or "Defaults"
            for care in (EQUAL, UNEQUAL):
                before = chance_before(rules, care, matches // 2, seed)
                pairs = "Equal" if care == EQUAL else f"Unequal, {before:.0%}"
                yield game, named, pairs, tenths(rules, care, before, matches, seed)
        by_lot = tenths(GAMES[game].rules(), EQUAL, EVEN, matches // DEMO_SHARE, seed, as_the_demo)
        yield game, "Defaults", "The demo's", by_lot


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.calibration", description=__doc__)
    parser.add_argument("--matches", type=int, default=2400, help="judged for each row")
    parser.add_argument("--games", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--seed", default="figures")
    parser.add_argument("--counts", action="store_true", help="print the constants of each game's race instead")
    asked = parser.parse_args()
    if asked.counts:
        print(*(f"{game}: {kind}: {times}" for game in asked.games for kind, times in counts(game)), sep="\n")
        return 0
    print("| Game | Options | Pairs | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% |\n" + "|---" * 8 + "|")
    worst = 0
    for game, named, pairs, found in checks(asked.games, asked.matches, asked.seed):
        gaps = " | ".join(f"{tenth.gap:+.1f}" for tenth in found[5:])
        print(f"| {GAMES[game].title} | {named} | {pairs} | {gaps} |", flush=True)
        worst = max(worst, worst_gap(found))
    print(f"\nThe largest gap is {worst:.1f} points, and the goal is {GOAL}.")
    return int(worst > GOAL)


if __name__ == "__main__":
    sys.exit(main())
