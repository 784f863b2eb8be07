from pathlib import Path

import pytest

from rules_engine.acta import read_acta


def worked_cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.cases")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                title, entries, expected = (part.strip() for part in line.split("|"))
                yield pytest.param([f"game: {path.stem}", *entries.split("; ")], expected, id=f"{path.stem}: {title}")


def summary(state):
    text = "{}-{}".format(*state.score)
    if state.games != (0, 0) or state.ending:
        text += " games {}-{}".format(*state.games)
    return f"{text} {state.winner or 'nobody'} by {state.ending}" if state.ending else text


def outcome(lines):
    """Returns what the lines lead to, as a case writes it. Only the last line may be refused."""
    reading = read_acta("\n".join(lines))
    if reading.refusal:
        return f"! {reading.refusal.code}" + ("" if reading.line == len(lines) else f" at line {reading.line}")
    return summary(reading.state)


READERS = summary, outcome  # they also run under Pyodide


@pytest.mark.parametrize(("lines", "expected"), list(worked_cases()))
def test_worked_case(lines, expected):
    assert outcome(lines) == expected
