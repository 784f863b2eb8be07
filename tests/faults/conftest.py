import os

import pytest

from tests.faults.databases import KINDS, empty_database
from tests.servers import Site


@pytest.fixture(scope="module", autouse=True)
def cached_bytecode(tmp_path_factory):
    """Where Python is told to keep none, each of these many processes would compile Django afresh."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
        yield


@pytest.fixture(params=KINDS)
def site(request, tmp_path):
    """A running server on an empty database."""
    with empty_database(request.param) as environment:
        site = Site(tmp_path / "data", TANTEO_LANGUAGE="en", **environment)
        try:
            yield site.start()
        finally:
            site.stop()
