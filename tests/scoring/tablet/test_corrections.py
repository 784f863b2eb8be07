"""Whole hands and spilled plays, by a tablet's tap, on the correction page and by the API."""

import pytest

from rules_engine.acta import entries_in_force
from scoring.sheets.selectors.corrections import corrections_made
from scoring.sheets.selectors.sheets import read_match
from scoring.transfer.exports.replay import differences
from scoring.transfer.selectors import contents_of
from tests.factories import TournamentFactory, enter, judge_client, match_of
from tests.forms import press
from tests.tablets import TabletClient

pytestmark = pytest.mark.django_db
LATER_HANDS = ["piedras A envido 2", "gana B", "gana A"]


def scored(game, *lines):
    match = match_of(TournamentFactory(game=game, tables=1), "P1")
    enter(match, *lines)
    return match, TabletClient(judge_client(match.tournament), f"/judge/{match.tournament.slug}/table/1/")


@pytest.fixture
def truc():
    return scored("truc", "truc A", "no-quiero B", *LATER_HANDS)


@pytest.fixture
def cuarenta():
    return scored("cuarenta", "marcador 34-20", "caida A", "caida A", "limpia B", "caida A", "caida B")


def lines(match):
    assert differences(contents_of(match.tournament)) == []
    return [str(entry) for entry in entries_in_force(read_match(match).state)]


def test_a_tap_changes_a_whole_hand_once_and_another_tablet_replays_it(truc):
    match, tablet = truc
    taps = tablet.made({"action": "amend", "target": 2, "line": "mano - B:1", "whole_hand": True, "seen": "3-2 (0-0)"})
    assert ["refusal" in tablet.sync(taps) for _ in range(2)] == [False, False]
    assert lines(match) == ["piedras B truc 1", *LATER_HANDS]
    assert tablet.ask("view")["standing"] == "Cama 1: 3-2"


def test_the_page_leads_from_a_refused_change_to_the_whole_hand(truc):
    match, tablet = truc
    client = tablet.client
    refused = press(client, client.get(f"{tablet.page}log/1/amend/"), "See the new score", picked="truc B")
    assert ("Entry 2 " in refused.text, f'href="{tablet.page}log/1/amend/?hand"' in refused.text) == (True, True)
    page = client.get(f"{tablet.page}log/1/amend/?hand")
    assert [answer for _question, answer in page.context["questions"]] == ["-", "A:1"]
    page = press(client, page, "See the new score", lines="Truc B\r\n\r\nno-quiero A\r\n")
    assert (page.context["after"], lines(match)[0]) == ("Cama 1: 3-2", "truc A")
    press(client, page, "Confirm the correction")
    assert lines(match) == ["truc B", "no-quiero A", *LATER_HANDS]


def test_the_page_voids_a_whole_hand(truc):
    match, tablet = truc
    press(tablet.client, tablet.client.get(f"{tablet.page}log/4/void/?hand"), "Confirm the correction")
    assert lines(match) == ["truc A", "no-quiero B", "gana A"]


def test_the_api_changes_a_whole_hand_and_the_history_has_only_what_changed(truc, api):
    match, _tablet = truc
    body = {"id": "a", "action": "amend", "target": 3, "entries": ["piedras A envido 2", "gana A"]}
    assert api("post", f"/matches/{match.pk}/corrections", body).status_code == 422
    assert api("post", f"/matches/{match.pk}/corrections", body | {"whole_hand": True}).json()["score"] == [5, 0]
    assert len(corrections_made(read_match(match))) == 1


@pytest.mark.parametrize(("more", "score"), [({}, [0, 2]), ({"keep_spill": True}, [2, 4])])
def test_the_api_drops_what_would_spill_unless_told_to_keep_it(cuarenta, api, more, score):
    body = {"id": "a", "action": "amend", "target": 1, "entry": "marcador 36-20", **more}
    assert api("post", f"/matches/{cuarenta[0].pk}/corrections", body).json()["score"] == score


def test_the_page_preselects_dropping_and_confirms_only_what_it_showed(cuarenta):
    match, tablet = cuarenta
    page = press(tablet.client, tablet.client.get(f"{tablet.page}log/1/amend/"), "See the new score", line="36-20")
    assert [entry["number"] for entry in page.context["spill"]["entries"]] == [4, 5]
    keeping = press(tablet.client, page, "Confirm the correction", spill="keep")
    assert (keeping.context["after"], len(lines(match))) == ("Chica 1: 40-20 · Chica 2: 2-4", 6)
    press(tablet.client, page, "Confirm the correction")
    assert lines(match) == ["marcador 36-20", "caida A", "caida A", "caida B"]


@pytest.mark.parametrize(("more", "seen"), [({"drops_spill": True}, "0-2"), ({}, "2-4")], ids=["today's", "of 0.2.0"])
def test_a_tap_gives_the_score_that_its_judge_saw(cuarenta, more, seen):
    match, tablet = cuarenta
    tap = {"action": "amend", "target": 1, "line": "marcador 36-20", "seen": f"{seen} (1-0)", **more}
    assert "refusal" not in tablet.sync(tablet.made(tap), is_turned=False)
    assert "{}-{}".format(*read_match(match).state.score) == seen
