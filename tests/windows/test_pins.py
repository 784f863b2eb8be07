"""The bundle's pins keep up with `pyproject.toml`. `.ci/windows/pin` writes them again."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT


def test_each_dependency_is_pinned_by_hash_to_a_version_that_is_allowed():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    pins = dict(re.findall(r"(\S+)==(\S+) \\\n +--hash=sha256:", (ROOT / ".ci/windows/packages.txt").read_text()))
    versions = {each: pins.get(canonicalize_name(each.name)) for each in map(Requirement, dependencies)}
    stale = [str(each) for each, version in versions.items() if not (version and version in each.specifier)]
    assert stale == [], "Run .ci/windows/pin"
