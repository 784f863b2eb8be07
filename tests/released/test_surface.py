import json
from pathlib import Path

import pytest

from tests.released.surface import surface
from tests.servers import ROOT


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_every_name_argument_route_field_and_flag_of_a_release_is_still_there(release, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert sorted(set(json.loads(release.read_text())) - set(surface())) == []
