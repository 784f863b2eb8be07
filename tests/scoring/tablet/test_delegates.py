"""A delegate's link reaches one group's matches, and no others."""

from urllib.parse import urlsplit

import pytest
from django.test import Client

from scoring.sheets.services.log import open_sheet
from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tournament.rosters.roster import Pair
from tournament.stages.services import draws


def delegate(api, group):
    browser = Client(headers={"Accept-Language": "en"})
    link = api("post", "/tournaments/jcf/judges", {"name": "Amparo", "group": group}).json()
    browser.get(urlsplit(link["url"]).path)
    return browser


@pytest.mark.parametrize("group", ["Sector 2", "B"])
def test_a_link_made_before_the_draw_types_its_groups_results_alone(api, group):
    pairs = [Pair(f"P{n}", group=f"Sector {n % 26 + 1}") for n in range(78)]
    first = {"format": "groups", "advance": 1, **({"group_count": 26} if group == "B" else {"draw": "given"})}
    tournament = TournamentFactory(slug="jcf", pairs=pairs, stages=[first, {}], drawn=False)
    browser = delegate(api, group)
    draws.advance(tournament, "owner")
    playable = tournament.matches.exclude(state="bye")
    own, other = playable.filter(group__number=2), playable.filter(group__number=3).first()
    listed = browser.get("/judge/jcf/")
    assert {summary.id for summary, _sheet in listed.context["rows"]} == set(own.values_list("pk", flat=True))
    result = next(link for link in listed.text.split('"') if link.endswith("/result/"))
    press(browser, browser.get(result), "Save", typed="24-10 24-12")
    assert own.filter(state="done").count() == 1
    theirs = result.replace(str(own.get(state="done").pk), str(other.pk))
    assert browser.post(theirs, {"result": "resultado 2-0"}).status_code == 403
    sync = f"{open_sheet(other).get_absolute_url()}sync/"
    assert browser.post(sync, {"taps": []}, "application/json").status_code == 403
    play_ready(tournament)
    draws.advance(tournament, "owner")
    assert browser.get("/judge/jcf/").context["rows"] == []


def test_a_group_that_is_not_there_is_refused_and_one_that_has_gone_is_told(api, desk):
    tournament = TournamentFactory(slug="jcf", pairs=8, stages=[{"format": "groups", "group_count": 2}])
    assert api("post", "/tournaments/jcf/judges", {"name": "Amparo", "group": "C"}).json()["code"] == "bad_judge"
    press(desk, desk.get("/o/jcf/judges/"), "Make the link", name="Amparo", group="B")
    assert [each["group"] for each in api("get", "/tournaments/jcf/judges").json()] == ["B"]
    tournament.judge_links.update(group="Z")
    assert "No group has that name now" in desk.get("/o/jcf/judges/").text
    knockout = TournamentFactory().slug
    assert api("post", f"/tournaments/{knockout}/judges", {"name": "Amparo", "group": "A"}).status_code == 422
