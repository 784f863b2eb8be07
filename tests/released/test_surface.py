"""What a release's user docs showed is still there."""

import json
import pkgutil
from pathlib import Path

import pytest

from rules_engine.chances import Chances
from rules_engine.games import GAMES
from tests.released.surface import surface
from tests.servers import ROOT


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_every_address_field_flag_variable_and_name_of_a_release_is_still_there(release, monkeypatch):
    monkeypatch.chdir(ROOT)
    pinned = json.loads(release.read_text())
    names = {line for line in pinned if line.startswith("python ")}
    assert sorted(set(pinned) - names - set(surface())) == []
    for line in names:
        pkgutil.resolve_name(line.removeprefix("python "))


def test_the_example_of_0_2_0_still_runs():
    assert Chances(GAMES["cuarenta"].rules(), before=0.5).at(score=(0, 0), games=(1, 0)) == pytest.approx(0.75)
