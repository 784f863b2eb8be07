"""Each refusal about accounts, forms, files and commands, by its code."""

import ast
import io
import socket
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from filelock import FileLock

from scoring.transfer.services.deletion import check_may_delete
from scoring.transfer.services.transfer import import_tournament
from tests.factories import TournamentFactory, UserFactory
from tests.refusals import refused
from tests.servers import ROOT
from tournament.accounts.services import accounts, sharing
from tournament.backups import commands
from tournament.backups.archive import read_manifest
from tournament.core import errors
from tournament.core.commands import open_input, output_file
from tournament.models import FormReceipt
from tournament.server.management.commands import serve

AS_JSON = {"Accept": "application/json"}


def test_names_of_organizers(owner):
    with refused("username_taken", 422):
        accounts.check_username("ÓWNER", None)
    with refused("username_mixed", 422):
        accounts.check_username("Am\N{CYRILLIC SMALL LETTER ER}aro", None)


def test_sharing_a_tournament(owner):
    tournament, guest = TournamentFactory(), UserFactory()
    with refused("last_organizer", 409):
        sharing.remove_organizer(tournament, owner, "owner")
    invitation = sharing.invite(owner, tournament)
    sharing.accept_invitation(invitation, guest)
    with refused("link_used", 409):
        sharing.accept_invitation(invitation, UserFactory())
    with refused("not_removable", 403):
        sharing.remove_organizer(tournament, owner, guest.username)
    with refused("owner_only", 403):
        check_may_delete(tournament, guest)


def test_sessions_and_forms(client, owner):
    FormReceipt.objects.create(key="lost", created_at=timezone.now() - timedelta(hours=1))
    wrong = [client.post("/login/", {"username": "owner", "password": "no"}, headers=AS_JSON) for _ in range(10)]
    replies = [
        wrong[-1],
        client.get("/account/", headers=AS_JSON | {"HX-Request": "true"}),
        Client(enforce_csrf_checks=True).post("/logout/", headers=AS_JSON),
        client.get("/sent/never/", headers=AS_JSON),
        client.get("/sent/lost/", headers=AS_JSON),
    ]
    assert [(each.json()["code"], each.status_code) for each in replies] == [
        ("locked_out", 429),
        ("session_ended", 403),
        ("csrf", 403),
        ("not_saved", 404),
        ("unknown", 404),
    ]


def test_a_file_of_another_kind_or_a_later_version():
    with refused("not_an_export", 422):
        import_tournament(b"PK")
    with refused("newer_version", 422):
        import_tournament(b'{"format": "tanteo-export", "version": 99}')
    with refused("not_a_backup", 422):
        read_manifest(io.BytesIO(b"{}"))


def test_a_new_password(owner, monkeypatch):
    with refused("no_such_user"):
        call_command("password", "nadie")
    monkeypatch.setattr("sys.stdin", io.StringIO("corta\n"))
    with refused("bad_password"):
        call_command("password")


def test_a_commands_files(tmp_path, settings):
    with refused("unreadable"):
        open_input(str(tmp_path / "missing"))
    with refused("own_file"), output_file(str(settings.SECRET_KEY_FILE)):
        pass
    with refused("unwritable"), output_file(str(tmp_path / "missing" / "file")):
        pass
    (tmp_path / "file").touch()
    settings.DATA_DIR = tmp_path / "file" / "data"
    with refused("data_folder"), commands.data_folder():
        pass


def test_starting_a_server(tmp_path, monkeypatch):
    with refused("host"):
        serve._address("x" * 64)  # too long for a name, so nobody is asked
    with socket.create_server(("127.0.0.1", 0)) as taken, refused("port"):
        serve._check_port(*taken.getsockname())
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "tanteo.sqlite3")
    with FileLock(tmp_path / "tanteo.sqlite3.lock"), refused("already_serving"):
        commands.claim_sqlite_file("")


def nodes_in(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


@pytest.mark.parametrize("package", ["scoring", "tournament"])
def test_every_code_is_named_by_a_test(package):
    kinds = {name for name, kind in vars(errors).items() if isinstance(kind, type) and issubclass(kind, errors.Problem)}
    calls = (node for node in nodes_in(package) if isinstance(node, ast.Call) and len(node.args) == 2)
    firsts = (call.args[0] for call in calls if ast.unparse(call.func) in {*kinds, "super().__init__"})
    codes = {first.value for first in firsts if isinstance(first, ast.Constant)}
    assert len(codes) > 20
    assert codes - {node.value for node in nodes_in("tests") if isinstance(node, ast.Constant)} == set()
