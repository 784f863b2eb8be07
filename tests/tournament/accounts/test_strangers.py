"""What the organizers of an open site can learn of each other, and how much each may take."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.transfer.services.series import export_series, import_series
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.circuits import FIELD, MARIA, circuit, edition, player
from tests.exposure import holding, on_the_site
from tests.factories import TournamentFactory
from tests.organizers import Stranger
from tests.refusals import refused
from tournament.accounts.services import quotas
from tournament.core.services.rates import DAY, Rate
from tournament.event.services import store_picture
from tournament.models import Tournament
from tournament.series.services.identities import set_hidden
from tournament.series.services.series import start_series


@pytest.fixture
def pep(open_site):
    return Stranger("Pep")


def test_a_new_accounts_tournament_is_on_no_list_until_it_is_listed(pep, visitor):
    pep.api("post", "/series", {"slug": "lliga", "name": "Lliga del barri"})
    match = pep.tournament("copa", series="lliga").matches.first().pk
    lists = ("/", "/?q=copa", "/sitemap.xml", "/s/lliga/", "/api/v1/series/lliga")
    pages = ("/t/copa/", "/t/copa/results.csv", "/api/v1/tournaments/copa", "/s/lliga/")

    def seen():
        return (
            ["/t/copa/" in (text := visitor.get(each).text) or "Trofeo copa" in text for each in lists],
            [visitor.get(each).get("X-Robots-Tag") for each in pages],
            visitor.get(f"/api/v1/matches/{match}").status_code,
            "/s/lliga/" in visitor.get("/").text + visitor.get("/sitemap.xml").text,
        )

    assert seen() == ([False] * 5, ["noindex"] * 4, 404, False)
    assert {visitor.get(each).status_code for each in (*pages, f"/api/v1/matches/{match}?tournament=copa")} == {200}
    pep.api("patch", "/tournaments/copa", {"is_listed": True})
    assert seen() == ([True] * 5, [None] * 4, 200, True)


def test_every_way_of_making_one_leaves_it_unlisted_at_an_address_that_tells_nothing(pep, api):
    api("post", "/tournaments", {"slug": "copa", "name": "Copa", "game": "truc", "is_public": False})
    secret = Tournament.objects.get()
    assert secret.is_listed
    pep.browser.post("/new/?game=truc", {"name": "Copa", "preset": secret.preset, "is_public": "True"})
    import_tournament(export_tournament(TournamentFactory(slug="otra")), pep.user)
    import_series(export_series(edition(circuit(), FIELD).series), pep.user)
    pep.api("post", "/tournaments", {"slug": "liga", "name": "Liga", "game": "truc", "results": "1;Ana;Eva;2-0"})
    assert list(pep.user.tournaments.values_list("is_listed", flat=True)) == [False] * 4
    assert len(pep.user.tournaments.get(name="Copa").slug) == len("copa-") + 8


def test_a_series_with_nothing_public_is_its_organizers_alone(pep, visitor):
    pep.api("post", "/series", {"slug": "lliga", "name": "Lliga"})
    pep.tournament("copa", series="lliga", is_public=False)
    assert [client.get("/s/lliga/").status_code for client in (visitor, pep.browser)] == [404, 200]
    assert Stranger("Eva").api("get", "/series/lliga").status_code == 404


def test_an_unlisted_tournament_still_hides_a_hidden_player(open_site, visitor):
    tournament = edition(circuit(), FIELD, is_listed=False)
    set_hidden(player(tournament.series, MARIA), True)
    assert holding(on_the_site(visitor, tournament), MARIA) == []


def test_an_account_is_refused_past_each_limit_and_the_owner_is_not(pep, api, monkeypatch):
    for name, most in {"TOURNAMENTS": 2, "SERIES": 1, "PAIRS_IN_ALL": 6, "PICTURE_MEGABYTES": 1}.items():
        monkeypatch.setattr(quotas, f"MAX_{name}", most)
    copa = pep.tournament("copa")
    assert pep.start("b", pairs=3).json()["code"] == "account_full"
    with refused("account_full"):
        import_tournament(export_tournament(copa), pep.user)
    assert pep.start("b", pairs=2).status_code == 201
    assert pep.api("post", "/tournaments/b/entrants", {"name": "Una más"}).json()["code"] == "account_full"
    assert " 2 to" in pep.start("c", pairs=0).json()["message"]
    start_series("Una", pep.user)
    with refused("account_full", 409):
        start_series("Otra", pep.user)
    store_picture(copa, "logo", "", b"a" * 600_000, "Pep")
    with refused("account_full"):
        store_picture(copa, "sponsor", "Bar", b"b" * 600_000, "Pep")
    assert Tournament.objects.count() == 2
    assert TournamentFactory(pairs=8).entrants.count() == 8


def test_long_jobs_are_one_an_account_and_two_a_site(pep, monkeypatch):
    export, eva, ana = export_tournament(pep.tournament("copa")), Stranger("Eva"), Stranger("Ana")
    with quotas.long_job(pep.user):
        assert "still running" in pep.browser.post("/import/", {"file": SimpleUploadedFile("a.json", export)}).text
        assert pep.start("liga", pairs=0, results="1;Ana;Eva;2-0").json()["code"] == "job_running"
        with quotas.long_job(eva.user), refused("site_busy", 429):
            import_tournament(export, ana.user)
    monkeypatch.setattr(quotas, "LONG_JOBS", Rate("few", 1, DAY))
    import_tournament(export, ana.user)
    assert ana.api("get", "/account/export").json()["code"] == "too_often"


def test_a_stranger_gets_nothing_of_the_laptop_or_of_others_deleted_tournaments(pep):
    eva = Stranger("Eva")
    eva.tournament("copa")
    eva.api("post", "/tournaments/copa/delete?confirm=copa")
    assert [len(each.api("get", "/deleted").json()) for each in (pep, eva)] == [0, 1]
    assert "wifi_key" not in pep.browser.get("/connect/").text
