"""A restore opens nothing that was closed after its backup, and a backup holds nothing that was wiped."""

import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.utils import translation

from scoring.pairs.services import links as pair_links
from scoring.pairs.services.mails import forget_address
from scoring.transfer.services.deletion import bring_back, delete_tournament, deleted_by
from scoring.transfer.services.erasing import erase
from tests.circuits import MARIA, circuit, edition, player
from tests.factories import TournamentFactory, UserFactory, enter, judge_client, summaries
from tests.servers import Site
from tournament.accounts.selectors import invitation_with, judge_link_with, owns, site_settings, user_with_token
from tournament.accounts.services import accounts, sharing
from tournament.backups.selectors import held_in, waiting_backup
from tournament.backups.services.backups import new_backup
from tournament.backups.services.ordering import hold_for_confirmation
from tournament.backups.services.restore import restore
from tournament.backups.words import changes
from tournament.core.services.lock import tournament_lock
from tournament.entrants.services.entrants import wipe_private_details
from tournament.hall.services.judge_links import revoke_link
from tournament.laptop.services.network import save_wifi
from tournament.models import Entrant, JudgeLink, PairLink, Tournament
from tournament.rosters.roster import Pair
from tournament.series.services.identities import set_hidden
from tournament.series.services.series import delete_series
from tournament.setup.services.tournaments import save_settings

OLD = Path(__file__).parents[2] / "fixtures/0.2.0"


@pytest.fixture(autouse=True)
def in_english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def event(committed_db, owner):
    pairs = [Pair(f"P{number}", phone=f"69911122{number}") for number in range(1, 5)]
    return TournamentFactory(pairs=pairs, players_keep_score=True)


def restored(backup):
    return restore(BytesIO(backup.getvalue())).kept


def test_everything_that_was_closed_stays_closed(event, owner, desk):
    judge, helper = judge_client(event, name="Amparo"), UserFactory(username="Vicent")
    event.owners.add(helper)
    pair_links.make_missing_links(event)
    pair = event.entrants.get(number=1)
    old_links = [judge.link.get_absolute_url(), pair.links.get().get_absolute_url()]
    token, invitation = accounts.create_token(helper, "marcador"), sharing.invite(owner, event)
    secret, kept_token = invitation.secret, accounts.create_token(owner, "pantalla")
    backup = new_backup()

    revoke_link(judge.link, "owner", renew=True)
    pair_links.revoke_link(pair, "owner")
    accounts.change_password(helper, "una clave nueva")
    sharing.cancel_invitation(invitation)
    sharing.remove_organizer(event, helper, "owner")
    event.is_public = False
    save_settings(event, "owner", fields=["is_public"])
    wipe_private_details(event, "owner")

    assert restored(backup) == [
        "Vicent keeps the present password.",
        "In “Campeonato”, the old link of Amparo stays closed.",
        "In “Campeonato”, the old link of P1 stays closed.",
        "The token “marcador” stays revoked.",
        "Invitations that stay used or cancelled: 1.",
        "Vicent stays off “Campeonato”.",
        "“Campeonato” stays private.",
        "In “Campeonato”, phones and documents stay wiped.",
    ]
    assert [Client().get(address).status_code for address in old_links] == [403, 403]
    assert judge.get(f"/judge/{event.slug}/").status_code == 403
    assert judge_link_with(judge.link.secret)
    assert (user_with_token(token), invitation_with(secret), owns(helper, event)) == (None, None, False)
    assert user_with_token(kept_token) == owner
    assert User.objects.get(pk=helper.pk).check_password("una clave nueva")
    assert Client().get(event.get_absolute_url()).status_code == 404
    assert set(Entrant.objects.values_list("phone", flat=True)) == {""}
    assert PairLink.objects.filter(is_revoked=False).count() == 3


def test_somebody_erased_since_is_erased_again(event, owner, api):
    event.entrants.filter(number=1).update(name="Remei Bataller / Luis Gil", players=["Remei Bataller", "Luis Gil"])
    backup, address = new_backup(), f"/tournaments/{event.slug}/entrants/1/erase?confirm=true"
    assert api("post", address, {"name": "Vicent Peris"}).json()["code"] == "not_in_the_pair"
    assert api("post", address, {"name": "Remei Bataller"}).status_code == 200
    restored(backup)
    assert "Luis Gil" in Entrant.objects.get(number=1).name
    assert b"Bataller" not in ZipFile(new_backup()).read("tanteo.sqlite3")


def test_nor_does_the_preview_name_them_in_a_tournament_that_was_deleted(event, api):
    event.entrants.filter(number=1).update(name="Remei Bataller / Luis Gil", players=["Remei Bataller", "Luis Gil"])
    Tournament.objects.update(name="Copa Remei Bataller")
    pair_links.make_missing_links(event)
    backup = new_backup()
    pair_links.revoke_link(event.entrants.get(number=1), "owner")
    api("post", f"/tournaments/{event.slug}/entrants/1/erase?confirm=true", {"name": "Remei Bataller"})
    erase(event)
    translation.activate("en")  # the API's call has left Spanish active
    waiting = waiting_backup(hold_for_confirmation(backup))
    said = " ".join([*changes(held_in(), waiting.held), *waiting.kept])
    assert ("comes back" in said, "stays closed" in said, "Bataller" in said) == (True, True, False)


def test_a_session_that_was_logged_out_stays_out(event, desk):
    backup, lost = new_backup(), Client()
    lost.cookies[settings.SESSION_COOKIE_NAME] = desk.cookies[settings.SESSION_COOKIE_NAME].value
    desk.post("/logout/")
    restored(backup)
    assert lost.get(f"/o/{event.slug}/").status_code == 302


def test_a_deleted_tournament_comes_back_without_the_links_revoked_before(event, owner):
    revoked, kept = judge_client(event).link, judge_client(event).link
    secrets, backup = [revoked.secret, kept.secret], new_backup()
    revoke_link(revoked, "owner")
    with tournament_lock(event):
        erase(event)
    restored(backup)
    assert [bool(judge_link_with(secret)) for secret in secrets] == [False, True]
    assert owns(owner, Tournament.objects.get())


def test_undoing_a_restore_brings_back_what_was_made_and_not_revoked(event, owner):
    first = new_backup()
    token, second = accounts.create_token(owner, "marcador"), new_backup()
    restored(first)
    assert user_with_token(token) is None
    assert (restored(second), user_with_token(token)) == ([], owner)


def test_a_later_backup_of_the_same_site_is_not_given_its_older_password_and_links(event, owner):
    """As on a second laptop, which has an earlier copy."""
    link = judge_client(event).link
    earlier = User.objects.get(pk=owner.pk).password, link.generation
    accounts.change_password(owner, "una clave nueva")
    revoke_link(link, "owner", renew=True)
    later = new_backup()
    User.objects.update(password=earlier[0])
    JudgeLink.objects.update(generation=earlier[1])
    assert restored(later) == []
    assert (User.objects.get().check_password("una clave nueva"), JudgeLink.objects.get().generation) == (
        True,
        link.generation,
    )


def test_the_wifi_is_in_no_backup_and_outlasts_a_restore(event):
    save_wifi("Casal", "caída-y-limpia")
    backup = new_backup()
    assert "caída-y-limpia".encode() not in ZipFile(backup).read("tanteo.sqlite3")
    restored(backup)
    assert site_settings().wifi_key == "caída-y-limpia"


@pytest.mark.slow
def test_what_was_revoked_under_the_last_release_stays_so_and_damaged_data_is_told_of(tmp_path):
    site = Site(tmp_path / "data", TANTEO_LANGUAGE="en")
    assert "is not that backup's" in site.run("restore", OLD / "backup.zip").stdout
    file = site.folder / "tanteo.sqlite3"
    file.write_bytes((OLD / "tanteo.sqlite3").read_bytes())
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE tournament_judgelink SET generation = 'renewed'")
        database.execute("UPDATE tournament_tournament SET is_public = 0")
    said = site.run("restore", OLD / "backup.zip").stdout
    assert ("stays closed" in said, "stays private" in said, "cannot be read" in said) == (True, True, False)
    file.write_bytes(b"\0" * 4096)
    assert "cannot be read" in site.run("restore", OLD / "backup.zip").stdout


def test_a_backup_holds_no_wiped_phone_even_where_sqlite_leaves_deleted_bytes(tmp_path):
    """Debian's SQLite overwrites them by default, and others' builds do not."""
    site = Site(tmp_path / "data")
    assert site.run("verify").returncode == 0
    file, phones = site.folder / "tanteo.sqlite3", [f"6991{number:05}" for number in range(100)]
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executemany("INSERT INTO django_session VALUES (?, ?, '2030-01-01')", enumerate(phones))
        database.execute("DELETE FROM django_session WHERE 1")
    assert any(phone.encode() in file.read_bytes() for phone in phones)
    assert site.run("backup", tmp_path / "night.zip").returncode == 0
    copy = ZipFile(tmp_path / "night.zip").read("tanteo.sqlite3")
    assert [phone for phone in phones if phone.encode() in copy] == []
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"PRAGMA secure_delete=OFF; {settings.DATABASES['default']['OPTIONS']['init_command']}")
        assert database.execute("PRAGMA secure_delete").fetchone() == (1,)


def test_a_wrong_backup_restored_first_does_not_reopen_what_the_right_one_has(committed_db, owner, request):
    too_old, event = new_backup(), request.getfixturevalue("event")
    right = new_backup()
    event.is_public = event.players_keep_score = False
    save_settings(event, "owner", fields=["is_public", "players_keep_score"])
    wipe_private_details(event, "owner")
    event.entrants.filter(number=1).update(phone="655000111")
    latest = new_backup()
    restored(too_old)
    assert restored(right) == [
        "“Campeonato” stays private.",
        "In “Campeonato”, players' links and codes stay switched off.",
        "In “Campeonato”, phones and documents stay wiped.",
    ]
    assert Tournament.objects.values_list("is_public", "players_keep_score").get() == (False, False)
    assert set(Entrant.objects.values_list("phone", flat=True)) == {""}
    assert (restored(latest), Entrant.objects.get(number=1).phone) == ([], "655000111")


def test_a_second_wipe_outlasts_restoring_backups_from_the_oldest_on(committed_db, owner, request):
    too_old, event = new_backup(), request.getfixturevalue("event")
    never_wiped = new_backup()
    wipe_private_details(event, "owner")
    event.entrants.filter(number=1).update(phone="655000111")
    wiped_once = new_backup()
    wipe_private_details(event, "owner")
    restored(too_old)
    restored(never_wiped)
    assert restored(wiped_once) == ["In “Campeonato”, phones and documents stay wiped."]
    assert set(Entrant.objects.values_list("phone", flat=True)) == {""}


def test_a_tournament_that_was_never_closed_comes_back_open(event):
    save_settings(event, "owner")
    backup = new_backup()
    with tournament_lock(event):
        erase(event)
    assert (restored(backup), Tournament.objects.get().is_public) == ([], True)
    assert Entrant.objects.get(number=1).phone == "699111221"


def test_the_preview_does_not_bring_back_an_erased_name(event, api):
    field = [("Remei Bataller", "Luis Gil"), ("Eva Sanz", "Pep Roig")]
    event = edition(circuit(), field, name="Copa Remei Bataller", language="en", players_keep_score=True)
    pair_links.make_missing_links(event)
    backup, address = new_backup(), f"/tournaments/{event.slug}/entrants/1/erase?confirm=true"
    pair_links.revoke_link(event.entrants.get(number=1), "owner")
    api("patch", f"/series/{event.series.slug}/players/{player(event.series, 'Eva Sanz').pk}", {"hidden": True})
    assert api("post", address, {"name": "Remei Bataller"}).status_code == 200
    waiting = waiting_backup(hold_for_confirmation(backup))
    assert any(play["results"] for play in waiting.held.values())
    assert [*changes(held_in(), waiting.held), *waiting.kept] == [
        "In “Copa Anonymous 1”, the old link of Anonymous 1 / Luis Gil stays closed.",
        "Players who stay hidden: 1.",
        "People who stay erased: 1.",
    ]


def test_nor_does_it_for_a_tournament_that_left_the_series_before_the_erasure(event, api, owner):
    series, field = circuit(), [("Remei Bataller", "Luis Gil"), ("Eva Sanz", "Pep Roig")]
    left, deleted, stayed = (edition(series, field, season=season, language="en") for season in "123")
    backup = new_backup()
    api("patch", f"/tournaments/{left.slug}", {"series": None})
    delete_tournament(deleted, owner)
    api("post", f"/tournaments/{stayed.slug}/entrants/1/erase?confirm=true", {"name": "Remei Bataller"})
    held = waiting_backup(hold_for_confirmation(backup)).held
    assert [each for each in changes(held_in(), held) if "Luis Gil" in each] == []
    assert ["Remei" in str(each) for each in held.values()][-2:] == [False, False]


def test_a_player_stays_hidden_though_the_tournament_and_the_series_were_deleted(event, owner, visitor):
    series = circuit()
    tournament = edition(series, slug="falles")
    backup = new_backup()
    set_hidden(player(series, MARIA), True)
    delete_tournament(tournament, owner)
    delete_series(series, owner)

    assert "Players who stay hidden: 1." in restored(backup)
    page = visitor.get("/t/falles/pairs/").text
    assert ("Hidden player" in page, MARIA in page) == (True, False)


def test_a_restore_keeps_only_the_addresses_that_pairs_have_now(event):
    stopped, kept = (PairLink.objects.get_or_create(entrant=each)[0] for each in event.entrants.all()[:2])
    PairLink.objects.update(email="ana@example.org", is_email_confirmed=True)
    backup = new_backup()
    forget_address(PairLink.objects.get(pk=stopped.pk))
    restored(backup)
    assert [PairLink.objects.get(pk=each.pk).email for each in (stopped, kept)] == ["", "ana@example.org"]


def with_remei(event):
    event.entrants.filter(number=1).update(name="Remei Bataller / Luis Gil", players=["Remei Bataller", "Luis Gil"])


def erase_from_first_pair(api, tournament, name):
    reply = api("post", f"/tournaments/{tournament.slug}/entrants/1/erase?confirm=true", {"name": name})
    assert reply.status_code == 200
    translation.activate("en")  # the API's call has left Spanish active


def test_what_protects_a_tournament_that_was_brought_back_outlasts_a_backup_from_before_its_deletion(event, owner, api):
    with_remei(event)
    link, backup = judge_client(event, name="Amparo").link.get_absolute_url(), new_backup()
    again = bring_back(delete_tournament(event, owner).name, owner).tournament
    erase_from_first_pair(api, again, "Remei Bataller")
    wipe_private_details(again, "owner")

    assert restored(backup) == [
        "In “Campeonato”, the old link of Amparo stays closed.",
        "“Campeonato” stays private.",
        "In “Campeonato”, phones and documents stay wiped.",
        "People who stay erased: 1.",
    ]
    assert (Client().get(link).status_code, Client().get(event.get_absolute_url()).status_code) == (403, 404)
    database = ZipFile(new_backup()).read("tanteo.sqlite3")
    assert (b"Bataller" in database, b"6991112" in database, b"Luis Gil" in database) == (False, False, True)


def test_the_preview_takes_a_tournament_that_was_brought_back_for_the_backups_own(event, owner, api):
    with_remei(event)
    upper, _lower, _final = summaries(event)
    enter(upper, "resultado 2-0")
    backup = new_backup()
    again = bring_back(delete_tournament(event, owner).name, owner).tournament
    enter(summaries(again)[1], "resultado 2-1")
    again.entrants.filter(number=1).update(name="Remei Soler / Luis Gil", players=["Remei Soler", "Luis Gil"])
    erase_from_first_pair(api, again, "Remei Soler")
    translation.activate("en")
    assert list(changes(held_in(), waiting_backup(hold_for_confirmation(backup)).held)) == [
        "“Campeonato” was brought back or imported after the backup, whose copy takes its place.",
        "The results of “Campeonato” go from 2 to 1.",
        "In “Campeonato”, “P2 2-1 P3” is lost.",
    ]


def test_a_tournament_is_brought_back_without_whoever_was_erased_from_its_restored_copy(event, owner, api):
    with_remei(event)
    backup, export = new_backup(), delete_tournament(event, owner)
    assert [each.title for each in deleted_by(owner) if each.file == export] == ["Campeonato"]
    restored(backup)
    erase_from_first_pair(api, event, "Remei Bataller")
    again = bring_back(export.name, owner).tournament
    assert again.pk != event.pk
    assert again.entrants.get(number=1).players[1:] == ["Luis Gil"]
    assert b"Bataller" not in ZipFile(new_backup()).read("tanteo.sqlite3")


@pytest.mark.parametrize(
    "players", [["Remei Bataller Gil", "Luis Gil"], ["Luis Gil", "Remei Bataller Gil"], ["Remei Bataller Gil", "Lluís"]]
)
def test_a_name_that_was_corrected_and_then_erased_is_erased_as_the_backup_spells_it(event, api, players):
    with_remei(event)
    backup = new_backup()
    event.entrants.filter(number=1).update(name=" / ".join(players), players=players)
    erase_from_first_pair(api, event, "Remei Bataller Gil")
    for _again in range(2):
        assert restored(backup) == ["People who stay erased: 1."]
        assert Entrant.objects.get(number=1).players[1:] == ["Luis Gil"]
        assert b"Bataller" not in ZipFile(new_backup()).read("tanteo.sqlite3")


def test_erasing_a_substitute_spares_the_player_whom_they_replaced_after_the_backup(committed_db, owner, api):
    event = edition(circuit(), [("Remei Bataller", "Luis Gil"), ("Eva Sanz", "Pep Roig")], language="en")
    backup, pair = new_backup(), event.entrants.get(number=1)
    pair.slots.update(lineup={"name": "", "players": pair.players})
    event.entrants.filter(number=1).update(name="Vicent Peris / Luis Gil", players=["Vicent Peris", "Luis Gil"])
    erase_from_first_pair(api, event, "Vicent Peris")
    restored(backup)
    assert Entrant.objects.get(number=1).players == ["Remei Bataller", "Luis Gil"]
