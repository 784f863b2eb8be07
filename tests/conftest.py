import os

import pytest
from django.test import Client
from django.utils import translation

from tests.factories import UserFactory
from tests.servers import Site
from tournament.accounts.services.accounts import create_token


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI everything is installed, so a skip is a fault."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def owner(db):
    """The site's owner, who also owns every tournament that `TournamentFactory` makes."""
    return UserFactory(username="owner", is_superuser=True)


@pytest.fixture
def desk(owner):
    """The owner's browser, in English."""
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def visitor(db):
    """A stranger's browser, in English."""
    return Client(headers={"Accept-Language": "en"})


@pytest.fixture
def api(owner):
    """`api("post", "/tournaments", {...})`, with the owner's token."""
    client = Client(headers={"Authorization": f"Bearer {create_token(owner, 'tests')}"})

    def call(method, path, body=None):
        if method == "get":
            return client.get(f"/api/v1{path}")
        return getattr(client, method)(f"/api/v1{path}", {} if body is None else body, content_type="application/json")

    return call


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """An empty site's data, to copy: migrating takes longer than starting."""
    site = Site(tmp_path_factory.mktemp("migrated") / "data")
    assert site.run("verify").returncode == 0
    return site.folder


@pytest.fixture
def new_site(tmp_path):
    """A real `tanteo serve` on an empty data folder. Call `start()`."""
    site = Site(tmp_path / "data")
    yield site
    site.stop()
