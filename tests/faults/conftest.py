import pytest

from tests.faults.databases import KINDS, empty_database
from tests.servers import Site


@pytest.fixture(params=KINDS)
def site(request, tmp_path):
    """Yields a running server on an empty database."""
    with empty_database(request.param) as environment:
        site = Site(tmp_path / "data", TANTEO_LANGUAGE="en", **environment)
        try:
            yield site.migrated().start()
        finally:
            site.stop()
