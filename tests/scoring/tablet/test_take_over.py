"""Players write on a judge's sheet only after a take-over, the judge is told, and the result then needs Confirm."""

import pytest
from django.test import Client

from scoring.pairs.services.links import make_missing_links
from scoring.pairs.services.results import report_result, take_back
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import log
from tests.factories import TournamentFactory, enter, judge_client, match_of, summaries
from tests.refusals import refused
from tests.tablets import TabletClient
from tournament.models import JudgeLink

pytestmark = pytest.mark.django_db
TAKEN = "The players have taken this match over from its judge."
VOID = {"action": "void", "target": 1}


@pytest.fixture
def hall():
    return TournamentFactory(tables=2, players_keep_score=True, open_options=["deck"])


@pytest.fixture
def judge(hall):
    tablet = TabletClient(judge_client(hall), f"/judge/{hall.slug}/table/1/")
    tablet.tap("reparte A1")
    return tablet


def scanning_the_table(client, hall):
    code, _is_new = JudgeLink.objects.get_or_create(tournament=hall, name="Mesa 1", tables=[1], for_players=True)
    client.get(code.get_absolute_url())
    return client


@pytest.fixture(params=["the table's code", "a pair's link", "the judge's own tablet"])
def players(request, hall, judge):
    client = Client(headers={"Accept-Language": "en"})
    if request.param == "a pair's link":
        make_missing_links(hall)
        page = hall.entrants.get(name="P1").links.get().get_absolute_url()
        return TabletClient(client, f"{page}{summaries(hall)[0].id}/score/")
    client = scanning_the_table(judge.client if "own" in request.param else client, hall)
    return TabletClient(client, f"/judge/{hall.slug}/table/1/")


def reading(hall):
    return read_match(match_of(hall, "P1", "P4"))


def test_no_route_writes_without_a_take_over(hall, players):
    post, page = players.client.post, players.page
    assert players.copy["hold"] == {"text": "A judge is scoring this match.", "is_a_judges": True}
    for tap in ("gana B", "deshacer", VOID, {"lines": ["deshacer", "gana B"]}):
        assert players.tap(tap)["refusal"]["code"] == "other_tablet"
    post(f"/judge/{hall.slug}/{summaries(hall)[0].id}/result/", {"result": "resultado 0-2"})
    agreeing = post(f"{page}agree/", {"deck": "26", "assent_A": "on", "assent_B": "on"})
    correcting = post(f"{page}log/1/void/", {"confirm": "", "previewed": ""})
    assert ["A judge is scoring this match." in each.text for each in (agreeing, correcting)] == [True, True]
    with refused("other_tablet"):
        report_result(match_of(hall, "P1", "P4"), hall.entrants.get(name="P1"), "2-0", None)
    assert (reading(hall).ledger.length, reading(hall).state.rules["deck"]) == (1, "22")


def test_a_take_over_is_told_until_the_judge_takes_it_back_also_once_the_match_has_ended(hall, judge, players):
    players.sync(players.made(VOID, "resultado 0-2"), takes_over=True)
    judge.client.get(judge.client.link.get_absolute_url())
    judge.sync()
    assert (judge.copy["lock"], judge.copy["hold"]) == ("held", {"text": TAKEN, "was_taken": True})
    assert [TAKEN in judge.client.get(page).text for page in (f"/judge/{hall.slug}/", f"{judge.page}log/")] == [
        True
    ] * 2
    assert judge.tap("deshacer")["refusal"]["message"] == TAKEN
    judge.sync(judge.made("deshacer", "resultado 2-0"), takes_over=True)
    assert (judge.copy["lock"], reading(hall).summary.games) == ("", (2, 0))


def test_what_players_changed_needs_confirm_though_the_judge_ends_the_match(hall, judge):
    players = TabletClient(scanning_the_table(Client(), hall), f"/judge/{hall.slug}/table/1/")
    players.sync(players.made(VOID), takes_over=True)
    judge.sync()
    judge.sync(judge.made("resultado 2-0"), takes_over=True)
    assert (reading(hall).summary.awaits_confirmation, summaries(hall)[-1].a.name) == (True, None)
    players.sync()
    assert players.sync(players.made("deshacer"), takes_over=True)["refusal"]["code"] == "reported"
    log.confirm_result(reading(hall).sheet, None, "owner")
    assert summaries(hall)[-1].a.name == "P1"


def test_a_pair_does_not_hide_its_take_over_by_taking_its_report_back(hall, judge):
    players = TabletClient(scanning_the_table(Client(), hall), f"/judge/{hall.slug}/table/1/")
    players.sync(players.made(VOID), takes_over=True)
    match, pair = match_of(hall, "P1", "P4"), hall.entrants.get(name="P1")
    report_result(match, pair, "2-0", None)
    take_back(match, pair, None)
    assert (reading(hall).was_taken_by_players, reading(hall).sheet.kept_by_players) == (True, True)


def test_the_desks_entries_are_kept_from_players_as_a_judges_are(hall):
    enter(summaries(hall)[0], "gana A")
    players = TabletClient(scanning_the_table(Client(), hall), f"/judge/{hall.slug}/table/1/")
    assert (players.tap("deshacer")["refusal"]["code"], reading(hall).sheet.holder) == ("other_tablet", "")


def test_a_judge_who_only_looked_or_undid_leaves_the_players_their_sheet(hall):
    players = TabletClient(scanning_the_table(Client(), hall), f"/judge/{hall.slug}/table/1/")
    players.tap("gana A", "gana B")
    TabletClient(judge_client(hall), f"/judge/{hall.slug}/table/1/")
    enter(summaries(hall)[0], "deshacer")
    players.sync()
    assert ("refusal" in players.tap("gana A"), reading(hall).state.score) == (False, (2, 0))


def test_players_taps_that_a_judge_delivers_take_the_sheet_over_as_theirs(hall, judge):
    players = TabletClient(scanning_the_table(Client(), hall), f"/judge/{hall.slug}/table/1/")
    taps = players.made({"line": "gana B", "waited": 60_000})
    players.client.get(judge.client.link.get_absolute_url())
    assert "refusal" not in players.sync(taps, takes_over=True)
    assert reading(hall).was_taken_by_players
