"""What the organizers of an open site can learn of each other, and how much each may take."""

import re
from functools import partial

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
from tournament.models import Series, Tournament
from tournament.qualifiers.selectors.sources import is_of
from tournament.series.services.identities import set_hidden
from tournament.series.services.series import start_series


@pytest.fixture
def pep(open_site):
    return Stranger("Pep")


def test_a_new_accounts_tournament_is_on_no_list_until_it_is_listed(pep, visitor):
    pep.series("lliga", "Lliga del barri")
    match = pep.tournament("copa", series="lliga").matches.first().pk
    lists = ("/", "/?q=copa", "/sitemap.xml", "/s/lliga/", "/api/v1/series/lliga", "/api/v1/search/tournaments?q=copa")
    pages = ("/t/copa/", "/t/copa/results.csv", "/api/v1/tournaments/copa", "/s/lliga/")

    def seen():
        return (
            ["/t/copa/" in (text := visitor.get(each).text) or "Trofeo copa" in text for each in lists],
            [visitor.get(each).get("X-Robots-Tag") for each in pages],
            visitor.get(f"/api/v1/matches/{match}").status_code,
            "/s/lliga/" in visitor.get("/").text + visitor.get("/sitemap.xml").text,
        )

    assert seen() == ([False] * 6, ["noindex"] * 4, 404, False)
    assert {visitor.get(each).status_code for each in (*pages, f"/api/v1/matches/{match}?tournament=copa")} == {200}
    pep.api("patch", "/tournaments/copa", {"is_listed": True})
    assert seen() == ([True] * 6, [None] * 4, 200, True)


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
    pep.series("lliga", "Lliga")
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


@pytest.mark.parametrize("is_held", [False, True])
def test_a_slug_that_is_asked_for_gets_the_same_answer_whether_or_not_a_stranger_holds_it(pep, is_held):
    theirs = edition(circuit("lliga"), FIELD, slug="copa", is_public=False)
    export, series_export = export_tournament(theirs), export_series(theirs.series)
    if not is_held:
        Tournament.objects.update(slug="otra")
        Series.objects.update(slug="otra")
    body, eva, ana = {"slug": "copa", "name": "Copa", "game": "truc"}, Stranger("Eva"), Stranger("Ana")
    imported, series = import_tournament(export, Stranger("Pau").user), import_series(series_export, ana.user)
    slugs = [
        pep.api("post", "/tournaments", body).json()["slug"],
        eva.api("post", "/tournaments", body | {"results": "1;Ana;Eva;2-0"}).json()["slug"],
        imported.tournament.slug,
        ana.user.tournaments.get().slug,
        pep.api("post", "/series", {"slug": "lliga", "name": "Lliga"}).json()["slug"],
        series.series.slug,
    ]
    assert [re.sub(r"-\w{8}$", "-…", slug) for slug in set(slugs)].count("copa-…") == 4
    assert [re.sub(r"-\w{8}$", "-…", slug) for slug in set(slugs)].count("lliga-…") == 2
    assert (len(imported.notices), series.has_moved) == (1, False)
    assert pep.api("post", "/tournaments", body).json()["code"] == "slug_taken"  # by Pep's own


def test_a_deleted_tournament_comes_back_at_its_address(pep, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    slug = pep.api("post", "/tournaments", {"slug": "copa", "name": "Copa", "game": "truc"}).json()["slug"]
    export = pep.api("post", f"/tournaments/{slug}/delete?confirm={slug}").json()["export"]
    assert pep.api("post", f"/deleted/{export}/restore").json()["slug"] == slug


def test_a_strangers_hidden_series_is_refused_as_one_that_does_not_exist(pep):
    Stranger("Eva").series("lliga", "Lliga")
    assert {pep.start("copa", series=slug).json()["code"] for slug in ("lliga", "cap")} == {"no_series"}


def test_the_api_searches_as_the_home_page_does(pep, visitor):
    pep.series("lliga", "Lliga")
    pep.start("a", venue="Xàtiva", is_listed=True, series="lliga")
    pep.start("b", venue="Quito", is_listed=True, game="cuarenta")
    pep.start("c", venue="Xàtiva")
    pep.start("d", venue="Xàtiva", is_listed=True, is_public=False)

    def found(path, get=lambda path: visitor.get(f"/api/v1{path}")):
        return "".join(sorted(each["slug"] for each in get(path).json()["items"]))

    assert [
        found(f"/search/tournaments?{asked}") for asked in ("", "q=XATIVA", "game=cuarenta", "q=a+quito+xativa")
    ] == [
        "ab",
        "a",
        "b",
        "",
    ]
    assert [found(f"/search/series?q={town}") for town in ("xativa", "quito")] == ["lliga", ""]
    assert found("/search/tournaments?own=true&q=xativa", partial(pep.api, "get")) == "acd"
    assert found("/search/tournaments?own=true", partial(Stranger("Eva").api, "get")) == ""
    assert [visitor.get(f"/api/v1/search/tournaments?{asked}").status_code for asked in ("own=true", "game=mus")] == [
        401,
        422,
    ]


def test_a_final_imported_before_its_source_still_watches_it(pep):
    heat, final = TournamentFactory(slug="previa"), TournamentFactory(slug="final", drawn=False)
    final.sources.create(slug="previa", source_created_at=heat.created_at)
    exports = [export_tournament(each) for each in (final, heat)]
    Tournament.objects.filter(pk=heat.pk).update(slug="en-otro-sitio")
    final, heat = (import_tournament(each, pep.user).tournament for each in exports)
    assert is_of(final.sources.get(), heat)
