import json
import pkgutil
from pathlib import Path

import pytest

from tests.released.surface import surface
from tests.servers import ROOT


def is_imported_there(name):
    """A name may be defined in another module now."""
    try:
        pkgutil.resolve_name(name)
    except (ValueError, ImportError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_every_name_argument_route_field_and_flag_of_a_release_is_still_there(release, monkeypatch):
    monkeypatch.chdir(ROOT)
    missing = set(json.loads(release.read_text())) - set(surface())
    assert sorted(line for line in missing if not is_imported_there(line)) == []
