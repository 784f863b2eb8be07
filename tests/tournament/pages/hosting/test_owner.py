"""The site's owner suspends and deletes, an organizer leaves, and a restore undoes neither."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import time_machine
from django.contrib.auth.models import User
from django.utils import timezone, translation

from scoring.pairs.services.links import make_missing_links
from scoring.transfer.services.accounts import delete_account, stamp_of_going
from scoring.transfer.services.deletion import deleted_by
from scoring.transfer.services.series import import_series
from scoring.transfer.services.transfer import import_tournament
from tests.exposure import all_that_is_stored
from tests.factories import judge_client
from tests.forms import press
from tests.mail import paths_in
from tests.organizers import PASSWORD, Stranger, browser, logs_in
from tests.refusals import refused
from tournament.accounts.services import suspension
from tournament.backups.services.backups import new_backup
from tournament.backups.services.restore import restore
from tournament.models import AbuseReport, PairLink, Series, Tournament
from tournament.pages.hosting import services


@pytest.fixture
def pep(open_site, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    pep = Stranger("Pep")
    pep.series("lliga", "Lliga")
    pep.copa = pep.tournament("copa", series="lliga", is_listed=True, players_keep_score=True)
    pep.tournament("privat", is_public=False)
    return pep


def agree(desk, query, button, yes="Yes, go ahead"):
    return press(desk, press(desk, desk.get("/site/", {"q": query}), button), yes)


def test_a_suspended_account_loses_everything_and_gets_back_only_its_pages(pep, desk, visitor):
    shared = pep.tournament("compartit")
    shared.owners.add(Stranger("Eva").user)
    make_missing_links(pep.copa)
    judge, pair = judge_client(pep.copa), PairLink.objects.filter(entrant__tournament=pep.copa).first()
    pages = ("/t/copa/", "/s/lliga/", "/api/v1/tournaments/copa", pair.get_absolute_url())

    def open_pages():
        replies = [*map(visitor.get, pages), judge.get("/t/copa/"), judge.get("/judge/copa/")]
        return [reply.status_code == 200 for reply in replies]

    assert open_pages() == [True] * 6
    agree(desk, "pep@example", "Suspend it")
    assert open_pages() == [False] * 6
    assert visitor.get("/t/compartit/").status_code == 200
    assert "suspended this" in browser().post("/login/", {"username": "pep", "password": PASSWORD}).text
    press(desk, desk.get("/site/?q=pep@example"), "Lift the suspension")
    assert open_pages() == [True] * 6
    assert visitor.get("/t/privat/").status_code == 404
    assert (pep.browser.get("/account/").status_code, pep.api("get", "/deleted").status_code) == (302, 401)
    assert logs_in("pep")


def test_a_reported_tournament_is_found_suspended_and_deleted(pep, desk, visitor, owner, open_site):
    User.objects.filter(pk=owner.pk).update(email="owner@example.org")
    assert 'href="/report/?page=/t/copa/"' in visitor.get("/t/copa/").text
    press(visitor, visitor.get("/report/?page=/t/copa/"), "Send the report", reason="<b>Insultos")
    assert [paths_in(mail) for mail in open_site.delivered()] == [["/site/"]]
    found = desk.get("/site/?q=/t/copa/")
    assert "&lt;b&gt;Insultos" in found.text
    assert [list(found.context[name]) for name in ("accounts", "tournaments")] == [[pep.user], [pep.copa]]
    agree(desk, "trofeo copa", "Suspend it")
    assert pep.api("patch", "/tournaments/copa", {"is_public": True}).json()["code"] == "site_suspended"
    assert visitor.get("/t/copa/").status_code == 404
    agree(desk, "trofeo copa", "Delete", "Delete it")
    press(desk, found, "Dealt with")
    assert [each.slug for each in Tournament.objects.all()] == ["privat"]
    assert (deleted_by(pep.user), AbuseReport.objects.count()) == ([], 0)


def test_the_owner_sets_the_texts_and_cannot_be_shut_out(open_site, desk, visitor, owner):
    press(desk, desk.get("/site/texts/"), "Save", terms="Sin **apuestas**", privacy_notice="<script>Lo lleva Amparo")
    assert "<strong>apuestas" in visitor.get("/terms/").text
    assert "&lt;script&gt;Lo lleva Amparo" in visitor.get("/privacy/").text
    with refused("site_owner", 403):
        delete_account(owner, "owner", stamp_of_going(owner))
    for _report in range(services.REPORTS.most):
        services.add_report(AbuseReport(), "192.0.2.1")
    with refused("too_many_reports", 429):
        services.add_report(AbuseReport(), "192.0.2.1")


def test_an_organizer_downloads_all_their_data_and_leaves_nothing_behind(pep, owner):
    eva = Stranger("Eva")
    eva.tournament("ajeno")
    pep.tournament("borrado")
    pep.api("post", "/tournaments/borrado/delete?confirm=borrado")
    archive = ZipFile(BytesIO(pep.browser.get("/account/export.zip").getvalue()))
    assert [name.split("-")[0] for name in archive.namelist()] == [
        *("account.json", "series/lliga.zip", "tournaments/privat.json", "deleted/deleted")
    ]
    assert json.loads(archive.read("account.json"))["email"] == "pep@example.org"

    page = pep.browser.get("/account/delete/")
    assert "not your password" in press(pep.browser, page, "Delete your account", password="x").text
    eva.user.tournaments.get().owners.add(pep.user)
    pep.tournament("nuevo")
    page = press(pep.browser, page, "Delete your account", password=PASSWORD)
    assert "nothing was deleted" in page.text
    assert "Your account is deleted" in press(pep.browser, page, "Delete your account", password=PASSWORD).text
    assert [each.slug for each in Tournament.objects.all()] == ["ajeno"]
    assert (Series.objects.count(), User.objects.count(), deleted_by(owner)) == (0, 2, [])
    assert '"pep"' not in all_that_is_stored()
    assert import_series(archive.read("series/lliga.zip")).tournaments == 1
    assert import_tournament(archive.read("tournaments/privat.json")).tournament.entrants.count() == 4


def test_a_tournament_outlives_its_organizer_in_anothers_series(pep, desk):
    eva = Stranger("Eva")
    pep.copa.series.owners.add(eva.user)
    agree(desk, "pep@example", "Delete")
    assert [(each.slug, each.is_public, list(each.owners.all())) for each in Tournament.objects.all()] == [
        ("copa", True, [eva.user])
    ]


def test_a_restore_lifts_no_suspension_and_brings_no_account_back(committed_db, pep, owner, api):
    eva, ana = Stranger("Eva"), Stranger("Ana")
    eva.tournament("de-eva")
    shared, _listed = eva.tournament("compartit"), ana.tournament("de-ana", is_listed=True)
    backup = new_backup()
    suspension.suspend_account(pep.user, "owner")
    shared.owners.add(Stranger("Nou").user)
    delete_account(eva.user, "Eva", stamp_of_going(eva.user))
    ana.api("patch", "/tournaments/de-ana", {"is_listed": False})
    User.objects.filter(pk=ana.user.pk).update(email="nueva@example.org")

    with translation.override("en"):
        kept = restore(BytesIO(backup.getvalue())).kept
    assert {"The account of Pep stays suspended.", "Accounts that stay deleted, with their tournaments: 1."} <= {*kept}
    assert [logs_in(each) for each in ("pep", "eva", "ana@example.org", "nueva@example.org")] == [False] * 3 + [True]
    notes = {each.slug: each.audience_note for each in Tournament.objects.all()}
    assert notes == {"copa": "suspended", "privat": "suspended", "compartit": "unlisted", "de-ana": "unlisted"}
    assert not User.objects.filter(username="Eva").exists()
    assert list(shared.owners.all()) == [owner]
    suspension.reinstate_account(pep.user, "owner")
    assert [browser().get(f"/t/{slug}/").status_code for slug in ("copa", "privat")] == [200, 404]
    assert pep.browser.get("/account/").status_code == 302


def test_the_api_finds_suspends_and_deletes_for_the_owner_alone(pep, api, owner, visitor):
    eva, account = Stranger("Eva"), f"/site/accounts/{pep.user.pk}"
    for path in ("/site/accounts", "/site/tournaments", "/site/reports", "/site/texts"):
        assert (visitor.get(f"/api/v1{path}").status_code, eva.api("get", path).json()["code"]) == (401, "owner_only")
    assert eva.api("post", f"{account}/delete", {"password": PASSWORD}).json()["code"] == "owner_only"

    def found(kind, query, *fields):
        return [[each[name] for name in fields] for each in api("get", f"/site/{kind}?q={query}").json()["items"]]

    assert found("tournaments", "&page=2", "slug") == []
    pep.copa.entrants.get_or_create(number=1, defaults={"name": "Ana y Eva"})
    make_missing_links(pep.copa)
    link = PairLink.objects.first().get_absolute_url()
    assert (found("tournaments", link, "slug"), found("accounts", link, "username")) == ([["copa"]], [["Pep"]])
    assert found("tournaments", f"{link[:-2]}/", "slug") == []
    api("post", "/site/tournaments/copa/suspend")
    assert found("tournaments", "pep@", "slug", "is_suspended", "organizers") == [
        ["privat", False, ["Pep"]],
        ["copa", True, ["Pep"]],
    ]
    api("post", "/site/tournaments/copa/reinstate")
    api("post", f"{account}/suspend")
    assert found("accounts", "/t/privat/", "email", "is_suspended", "tournament_count") == [
        ["pep@example.org", True, 2]
    ]
    assert visitor.get("/t/copa/").status_code == 404
    api("post", f"{account}/reinstate")
    assert (visitor.get("/t/copa/").status_code, logs_in("pep")) == (200, True)

    assert api("post", "/site/tournaments/copa/delete").json()["code"] == "not_confirmed"
    export = api("post", "/site/tournaments/copa/delete?confirm=copa").json()["export"]
    assert ([each.name for each in deleted_by(owner)], found("tournaments", "", "slug")) == ([export], [["privat"]])
    assert api("post", f"{account}/delete", {"password": PASSWORD}).json()["code"] == "wrong_password"
    assert api("post", f"/site/accounts/{owner.pk}/delete", {"password": "una clave larga"}).status_code == 403
    assert api("post", f"{account}/delete", {"password": "una clave larga"}).status_code == 204
    assert (found("accounts", "", "username"), found("tournaments", "", "slug")) == ([["Eva"], ["owner"]], [])


def test_the_api_sets_the_texts_and_reads_the_reports(open_site, api, visitor, settings):
    texts = {"terms": "Juga net", "privacy_notice": "Res de res"}
    api("put", "/site/texts", texts)
    assert (api("get", "/site/texts").json(), "Juga net" in visitor.get("/terms/").text) == (texts, True)
    visitor.post("/report/", {"reason": "Insults"})
    [report] = api("get", "/site/reports").json()["items"]
    api("delete", f"/site/reports/{report['id']}")
    assert (report["reason"], api("get", "/site/reports").json()["total"]) == ("Insults", 0)
    settings.IS_OPEN_SITE = False
    assert api("get", "/site/texts").status_code == api("post", "/account/delete", {"password": ""}).status_code == 404


def test_a_token_alone_deletes_no_account_and_cannot_guess_its_password(pep):
    def leave(password):
        return pep.api("post", "/account/delete", {"password": password})

    assert pep.api("post", "/account/delete").status_code == 422
    assert [leave("guess").json()["code"] for _ in range(11)] == ["wrong_password"] * 10 + ["locked_out"]
    assert leave(PASSWORD).status_code == 429
    assert "too many times" in pep.browser.post("/account/delete/", {"password": PASSWORD}).text
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert leave(PASSWORD).status_code == 204
    assert (User.objects.count(), Tournament.objects.count(), Series.objects.count()) == (1, 0, 0)


def test_the_owner_finds_a_name_whatever_its_case_and_accents(pep, desk):
    User.objects.filter(pk=pep.user.pk).update(username="Ángela-Muñoz")
    found = [desk.get("/site/", {"q": text}).context for text in ("angela", "MUÑOZ", "munoz", "nadie")]
    assert [(each["accounts"].total, each["tournaments"].total) for each in found] == [(1, 2)] * 3 + [(0, 0)]
