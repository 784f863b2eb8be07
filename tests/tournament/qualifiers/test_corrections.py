"""What follows when a source changes, goes, or is moved to another install."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.transfer.services.erasing import erase
from scoring.transfer.services.transfer import export_tournament, import_tournament, site_differences
from tests.factories import TournamentFactory, UserFactory, enter, match_of, play_ready, summaries
from tests.journeys.steps import beats, pair, pairings
from tests.qualifiers import FIRST, FOURTH, MURO, SECOND, THIRD, fates, names, town
from tests.reading import text
from tournament.entrants.services.entrants import add_pairs
from tournament.entrants.services.withdrawals import withdraw
from tournament.formats.registry import FORMATS
from tournament.models import Tournament
from tournament.qualifiers.selectors.sources import changes_around
from tournament.qualifiers.services.sources import relink_sources
from tournament.rosters.roster import Pair
from tournament.stages.services.drafts import draft
from tournament.stages.services.draws import advance

GUESTS = ["Es Raiguer", "Dijous Bo", "Sa Pobla Truca"]
CHANGED = f"Now with a place: {SECOND}. No longer with one: {FIRST}."


@pytest.fixture
def fed(muro, final, bring):
    bring(places=[1])
    add_pairs(final, [Pair(name) for name in GUESTS], "owner")
    return final


def source_of(api, slug="final"):
    return api("get", f"/tournaments/{slug}/qualifiers").json()[0]


def test_both_desks_are_told_until_it_is_followed(muro, fed, bring, desk):
    beats(muro, SECOND, FIRST)
    assert CHANGED in text(desk, "/o/final/")
    assert "“Final de l'Open de Mallorca” has taken pairs" in text(desk, "/o/muro/")
    assert (bring(places=[1])["code"], names(fed)[0]) == ("source_changed", FIRST)
    bring(follow=True)
    assert names(fed) == [SECOND, *GUESTS]
    assert all("have changed" not in text(desk, f"/o/{slug}/") for slug in ("muro", "final"))


def test_a_change_of_order_among_the_same_pairs_raises_nothing(muro, final, bring, api):
    bring(places=[1, 2])
    beats(muro, SECOND, FIRST)
    source = source_of(api)
    assert (source["change"], [each["name"] for each in source["places"]]) == (None, [SECOND, FIRST])


def test_a_source_that_is_open_again_is_told_and_cannot_be_followed(muro, fed, bring, desk):
    enter(match_of(muro, FIRST, SECOND), "deshacer")
    assert "has something to play again" in text(desk, "/o/final/")
    assert bring(follow=True)["code"] == "source_unfinished"


def test_a_ruling_does_not_reach_a_pair_that_joins_the_tie(final, bring, api):
    league = town("muro", MURO, stages=[{"format": "groups", "tiebreaks": ["wins"]}])
    beats(league, FOURTH, FIRST)  # two pairs on two wins, and two on one
    bring(places=[1], order=[2, 1], body={"reason": "Sorteig"})
    beats(league, FIRST, FOURTH)
    beats(league, THIRD, FIRST)
    assert source_of(api)["change"]["kind"] == "tie"
    bring(follow=True, order=[1, 2, 3], body={"reason": "Desempat"})
    assert names(final) == [FIRST]


def test_what_is_kept_stays_kept_until_the_source_changes_again(final, bring, api, owner):
    muro = town("muro", MURO, stages=[{"third_place": True}])
    bring(places=[1, 3])
    beats(muro, FOURTH, THIRD)
    source = source_of(api)
    keep = f"/tournaments/final/qualifiers/{source['id']}/keep?seen="
    assert api("post", keep + "old").json()["code"] == "stale"
    assert [api("post", keep + source["change"]["stamp"]).status_code for _time in range(2)] == [204, 204]
    bring(declined=[1])
    assert (names(final), changes_around(final, owner)) == ([SECOND, THIRD], ([], []))
    beats(muro, SECOND, FIRST)
    assert source_of(api)["change"]["is_kept"] is False


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("is_published", [False, True])
def test_after_the_draw_the_next_pair_takes_the_seat_and_gives_it_back(fed, bring, format, is_published):
    fed.stages.update(format=format)
    advance(fed, "owner") if is_published else draft(fed.stages.get(), "owner")
    seats = fed.stages.get().slots.order_by("pk").values_list("entrant__name", flat=True)
    drawn = list(seats.all())
    bring(declined=[1])
    assert list(seats.all()) == [SECOND if name == FIRST else name for name in drawn]
    assert fed.entrants.filter(name=FIRST).exists() == is_published
    bring(accepted=[1])
    assert (list(seats.all()), names(fed), list(site_differences())) == (drawn, [FIRST, *GUESTS], [])


def test_the_seat_of_a_pair_that_had_withdrawn_is_played_after_all(fed, bring):
    advance(fed, "owner")
    withdraw(pair(fed, FIRST), "owner")
    bring(declined=[1])
    assert pairings(fed, state="ready") == [(SECOND, GUESTS[2]), (GUESTS[0], GUESTS[1])]


def test_a_seat_in_a_dated_draw_comes_with_a_reminder(fed, bring):
    advance(fed, "owner")
    fed.matches.update(starts_at="2027-03-05T21:30Z")
    assert "conservan fecha y lugar" in bring(declined=[1], path="/preview")["pairs"][0]["message"]


def test_play_is_voided_only_with_consent(muro, fed, bring):
    advance(fed, "owner")
    beats(fed, FIRST, GUESTS[2])
    beats(muro, SECOND, FIRST)
    refused = bring(follow=True)
    assert (refused["code"], names(fed)) == ("next_match_begun", [FIRST, *GUESTS])
    reply = bring(follow=True, body={"void": refused["matches"]})
    assert fates(reply) == [(SECOND, "enters"), (FIRST, "leaves")]
    assert (pairings(fed, state="ready")[0], list(site_differences())) == ((SECOND, GUESTS[2]), [])


def test_once_a_later_round_is_drawn_no_seat_changes_hands(fed, bring):
    fed.stages.update(format="swiss")
    advance(fed, "owner")
    play_ready(fed)
    advance(fed, "owner")
    assert (bring(declined=[1])["code"], names(fed)) == ("later_stage_drawn", [FIRST, *GUESTS])


def test_a_source_made_private_shows_nothing_more(final, bring, api, desk):
    muro = town("muro", MURO, name="Classificatori de Muro", owner=UserFactory())
    bring(places=[1])
    Tournament.objects.filter(pk=muro.pk).update(is_public=False)
    beats(muro, SECOND, FIRST)
    seen = text(desk, "/o/final/") + text(desk, "/o/final/pairs/qualifiers/") + str(source_of(api))
    assert (FIRST in seen, SECOND in seen, "Classificatori" in seen, "changed" in seen) == (True, False, False, False)
    assert bring(follow=True)["code"] == "no_such_source"


def test_a_sources_organizer_is_not_told_of_a_private_final(final, bring):
    other = UserFactory()
    muro = town("muro", MURO, owner=other)
    bring(places=[1])
    beats(muro, SECOND, FIRST)
    muro.refresh_from_db()
    assert len(changes_around(muro, other)[1]) == 1
    Tournament.objects.filter(pk=final.pk).update(is_public=False)
    assert changes_around(muro, other) == ([], [])


def test_a_deleted_source_is_not_mistaken_for_the_next_at_its_address(muro, fed, bring, api, desk):
    erase(muro)
    town("muro", ["Els Nouvinguts", "Els Altres"])
    assert "That tournament is gone" in text(desk, "/o/final/pairs/qualifiers/")
    bring(places=[1])
    assert api("delete", f"/tournaments/final/qualifiers/{source_of(api)['id']}").status_code == 204
    assert (names(fed), source_of(api)["is_watched"]) == ([FIRST, *GUESTS, "Els Nouvinguts"], True)


def test_imported_together_they_watch_each_other_under_new_slugs(muro, fed, api):
    copies = {each.slug: import_tournament(export_tournament(each)).tournament for each in (fed, muro)}
    assert source_of(api, "final-2")["tournament"] == "muro"
    relink_sources(copies)
    beats(copies["muro"], SECOND, FIRST)
    assert (source_of(api)["change"], source_of(api, "final-2")["change"]["kind"]) == (None, "qualifiers")


def test_sixteen_sources_cost_a_desk_two_queries_and_a_judge_none(final, bring, owner, django_assert_num_queries):
    towns = [town(f"poble-{number}", [f"Campions {number}", f"Segons {number}"]) for number in range(16)]
    bring(*({"tournament": each.slug, "places": [1]} for each in towns))
    changes_around(final, owner)
    with django_assert_num_queries(2):
        assert changes_around(final, owner) == ([], [])
    lone = TournamentFactory(pairs=2)
    with django_assert_num_queries(1):
        changes_around(lone, owner)
    advance(final, "owner")
    with CaptureQueriesContext(connection) as queries:
        enter(summaries(final, state="ready")[0], "resultado 2-0")
        beats(towns[0], "Segons 0", "Campions 0")
    assert not [each for each in queries if "qualifiersource" in each["sql"]]
