import gc
import os
import random
import secrets

import hypothesis
import pytest
from _pytest.runner import runtestprotocol
from django.test import Client
from django.utils import translation

from scoring.transfer.services.erasing import erase
from tests.factories import UserFactory
from tests.mail import MailServer
from tests.servers import Site
from tournament.accounts.services.accounts import create_token
from tournament.core.services.lock import tournament_lock
from tournament.models import Tournament

OBJECTS_BETWEEN_COLLECTIONS = 50_000
FRAME_WORDS = 70_000  # just over a power of two, so that nearly half of its block is left free


hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis.settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Adds a worker to `-n auto`, since a test of a server or a browser spends much time waiting."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """Spares the garbage collector all that is loaded by now, which it would go through again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_configure():
    """Gives pytest's loop a large frame, which saves about a tenth of the tests' time.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever the stack crosses an edge, as Django's
    deep calls do all the time. A large frame gets a block with room for all the frames above it.
    """
    runtestprotocol.__code__ = runtestprotocol.__code__.replace(co_stacksize=FRAME_WORDS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Turns a skip into a failure in CI, where everything is installed."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def cached_bytecode(tmp_path_factory):
    """Lets the processes that tests start keep bytecode where Python is told not to, or each would compile afresh."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
        yield


@pytest.fixture(autouse=True)
def default_language():
    """Deactivates the language that a request leaves active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def seeded_lots(request, monkeypatch):
    """Gives each test the same draws at every run, so that none passes or fails by luck."""
    chance = random.Random(f"{request.node.nodeid} {os.environ.get('TANTEO_SEED', 1)}")
    monkeypatch.setattr(secrets, "randbits", chance.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)


@pytest.fixture
def owner(db):
    """Returns the site's owner, who also owns every tournament that `TournamentFactory` makes."""
    return UserFactory(username="owner", is_superuser=True)


@pytest.fixture
def desk(owner):
    """Returns the owner's browser, in English."""
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def visitor(db):
    """Returns a stranger's browser, in English."""
    return Client(headers={"Accept-Language": "en"})


@pytest.fixture
def api(owner):
    """Calls the API with the owner's token: `api("post", "/tournaments", {...})`."""
    client = Client(headers={"Authorization": f"Bearer {create_token(owner, 'tests')}"})

    def call(method, path, body=None):
        if method == "get":
            return client.get(f"/api/v1{path}")
        return getattr(client, method)(f"/api/v1{path}", {} if body is None else body, content_type="application/json")

    return call


@pytest.fixture
def committed_db(transactional_db):
    """Lets a test commit, so that a backup is made as on a site. Within a transaction, each takes seconds."""
    yield
    for tournament in Tournament.objects.all():  # Django's own clean-up may not delete an audit trail
        with tournament_lock(tournament):
            erase(tournament)


@pytest.fixture
def mail_server(db, settings):
    """Gives the site a real mail server. Its `delivered()` sends what is queued, and returns it."""
    server = MailServer().start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = server.url, "127.0.0.1", server.port
    settings.PUBLIC_URL, settings.EMAIL_TIMEOUT = "http://testserver", 5
    yield server
    server.stop()


@pytest.fixture
def open_site(mail_server, owner, settings):
    """Lets anybody register, and returns the mail server."""
    settings.IS_OPEN_SITE = True
    return mail_server


@pytest.fixture
def new_site(tmp_path):
    """Yields a real site whose data folder does not exist yet. Call `start()`, or `migrated().start()`."""
    site = Site(tmp_path / "data")
    yield site
    site.stop()
