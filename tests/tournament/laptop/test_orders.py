"""Stopping, restoring and a forgotten password: twice, late, and from old pages. The supervisor is played by hand."""

import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.factories import TournamentFactory, UserFactory, enter, summaries
from tests.forms import press
from tests.refusals import refused
from tournament.backups.services import ordering
from tournament.backups.services.backups import keep_backup, new_backup
from tournament.core import runs
from tournament.core.selectors import site
from tournament.server.management.commands import serve

pytestmark = pytest.mark.django_db

NEW = {"password1": "otra clave bien larga", "password2": "otra clave bien larga"}
YES = "Yes, go ahead"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.RUN_KEY = tmp_path, "key"
    runs.begin(tmp_path, runs.Run("http://127.0.0.1:8000", 8000, "key"))
    return tmp_path


def offer(desk, data):
    return press(desk, desk.get("/backup/"), "See what would change", file=SimpleUploadedFile("còpia.zip", data))


def test_stopping_asks_first_and_never_stops_a_later_run(desk, folder, settings):
    TournamentFactory(tables=2)
    question = desk.get("/stop/")
    assert ("2 matches are being played" in question.text, runs.next_order(folder)) == (True, None)
    settings.RUN_KEY = "later"
    again = press(desk, question, YES)
    assert ("has changed since you were asked" in again.text, runs.next_order(folder)) == (True, None)
    for _time in range(2):
        assert "Tanteo is stopping" in press(desk, again, YES).text
    assert runs.next_order(folder).name == runs.STOP
    runs.begin(folder, runs.latest(folder))
    assert runs.next_order(folder) is None


def test_only_the_owner_stops_or_restores_and_only_under_serve(desk, settings):
    other = Client()
    other.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    assert [other.post(each).status_code for each in ("/stop/", "/backup/", "/backup/restore/1/")] == [403] * 3
    assert "/stop/" not in other.get("/").text
    settings.RUN_KEY = ""
    assert desk.get("/stop/", headers={"Accept": "application/json"}).json()["code"] == "not_stoppable"
    assert ("tanteo restore" in desk.get("/backup/").text, "/stop/" in desk.get("/").text) == (True, False)


def test_a_restore_names_a_changed_winner_a_running_score_and_a_late_pair(committed_db, desk, folder):
    tournament = TournamentFactory(name="Copa", pairs=["Los Ñaños", "Els Col·legues", "Sol", "Mar"])
    first, second = summaries(tournament, state="ready")
    one, other = first.a.name, first.b.name
    enter(first, "resultado 2-0")
    enter(second, "gana A")
    backup = new_backup().read()
    assert offer(desk, backup).context["items"] == []
    enter(first, "deshacer", "resultado 1-2")
    enter(second, "gana B")
    tournament.entrants.create(number=5, seed=5, name="Zoe d'Alòs")
    assert offer(desk, backup).context["items"] == [
        f"In “Copa”, “{other} 2-1 {one}” goes back to “{one} 2-0 {other}”.",
        "Matches in play in “Copa” whose score changes: 1.",
        "The pairs of “Copa” go from 5 to 4.",
    ]


def test_a_restore_names_a_few_lost_results_and_counts_the_rest(committed_db, desk, folder):
    tournament = TournamentFactory(name="Copa", pairs=16)
    backup = new_backup().read()
    for match in summaries(tournament, state="ready"):
        enter(match, "resultado 2-0")
    items = offer(desk, backup).context["items"]
    assert (len(items), items[-1]) == (7, "Other results of “Copa” that change: 3.")


def test_a_restore_says_what_is_lost_and_asks_again_if_that_changes(committed_db, desk, folder):
    first, second = summaries(TournamentFactory(name="Festes d'Agost"), state="ready")
    backup = new_backup().read()
    TournamentFactory(name="Copa de Nadal")
    enter(first, "resultado 2-0")
    question = offer(desk, backup)
    assert question.context["items"] == [
        "The results of “Festes d'Agost” go from 1 to 0.",
        f"In “Festes d'Agost”, “{first.a.name} 2-0 {first.b.name}” is lost.",
        "“Copa de Nadal” is not in the backup, and goes. Its results: 0.",
    ]
    enter(second, "resultado 2-0")
    again = press(desk, question, YES)
    assert ("go from 2 to 0" in again.text, runs.next_order(folder)) == (True, None)
    for _time in range(2):
        assert "Restoring it." in press(desk, again, YES).text
    runs.order_stop(folder)
    assert runs.next_order(folder).read_bytes() == backup
    with refused("busy_restoring"):
        ordering.order_restore("another")

    runs.begin(folder, runs.latest(folder))  # the laptop lost power
    assert "It is not known whether" in press(desk, again, YES).text
    assert runs.next_order(folder) is None


def test_only_the_backup_that_was_chosen_last_can_be_confirmed(committed_db, desk, folder):
    kept = keep_backup("before-upgrade")
    old = press(desk, desk.get("/backup/"), "See what would change", kept=kept.name)
    offer(desk, kept.read_bytes())
    assert ("no longer waits" in press(desk, old, YES).text, runs.next_order(folder)) == (True, None)


@pytest.mark.parametrize(("data", "words"), [(b"PK nonsense", "is damaged"), (b'{"format": 1}', "Import a tournament")])
def test_what_is_no_backup_is_refused_before_anything_stops(desk, folder, data, words):
    assert (words in offer(desk, data).text, list(folder.glob("restoring/*"))) == (True, [])


def test_neither_or_both_or_a_file_outside_the_list_is_refused(committed_db, desk):
    kept, page = keep_backup("auto").name, desk.get("/backup/")
    for chosen in ({}, {"kept": kept, "file": SimpleUploadedFile("a.zip", b"x")}, {"kept": "../secret-key"}):
        assert press(desk, page, "See what would change", **chosen).context["form"].errors


def test_a_restore_that_fails_is_told(committed_db, desk, folder):
    waiting = press(desk, offer(desk, new_backup().read()), YES).request["PATH_INFO"]
    order = runs.next_order(folder)
    assert Client().get(waiting, headers={"HX-Request": "true"}).status_code == 204
    order.write_bytes(b"The disk has failed")
    ordering.carry_out(order)
    order.unlink()
    assert "The backup was not restored." in desk.get(waiting).text


def test_the_launcher_sets_a_password_that_is_forgotten_and_locked(desk, visitor, owner):
    owner.set_password("la que se ha olvidado")
    owner.save()
    for _try in range(10):
        locked = visitor.post("/login/", {"username": "owner", "password": "no"})
    assert (locked.status_code, visitor.get("/launcher/key/").url) == (429, "/")
    form = visitor.get("/launcher/key/password/")
    assert "Your tournaments" in press(visitor, form, "Save and enter", **NEW).text
    assert Client().post("/login/", {"username": "owner", "password": NEW["password1"]}).status_code == 302


@pytest.mark.parametrize(
    ("key", "sent", "device"), [("key", "guess", "127.0.0.1"), ("key", "key", "192.0.2.9"), ("", "x", "::1")]
)
def test_nobody_else_can(owner, settings, key, sent, device):
    settings.RUN_KEY = key
    visitor = Client(REMOTE_ADDR=device, HTTP_HOST=device.strip(":"))
    assert visitor.get(f"/launcher/{sent}/").status_code == 403
    assert visitor.post(f"/launcher/{sent}/password/", {"username": "owner", **NEW}).status_code == 403


@pytest.mark.parametrize(("platform", "links"), [("win32", 1), ("linux", 0)])
def test_with_no_window_on_windows_serve_shows_a_link_for_a_new_password(
    visitor, settings, monkeypatch, platform, links
):
    monkeypatch.setattr(site, "sys", SimpleNamespace(platform=platform))
    settings.RUN_KEY, printed = "key", StringIO()
    serve.Command(stdout=printed).announce("http://127.0.0.1:8000", "127.0.0.1", 8000, demo=False)
    paths = re.findall(r"http://127.0.0.1:8000(/launcher/\S+)", printed.getvalue())
    assert ['name="password1"' in visitor.get(path).text for path in paths] == [True] * links
