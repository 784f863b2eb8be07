"""Places, ties, declines and doubles, before any draw."""

import pytest

from tests.factories import TournamentFactory, UserFactory
from tests.journeys.steps import beats, pair, play_a_ring
from tests.qualifiers import FIRST, FOURTH, MURO, SECOND, THIRD, fates, names, town
from tournament.entrants.services.entrants import add_pairs, remove
from tournament.rosters.roster import Pair

SETTLED = {"reason": "A la carta més alta"}
CALLS = (("get", ""), ("post", "/1/keep"), ("delete", "/1"))


def test_pairs_come_with_their_details_and_twice_counts_once(muro, final, bring, api):
    shown = bring(places=[1, 2], path="/preview")
    assert (fates(shown), names(final)) == ([(FIRST, "enters"), (SECOND, "enters")], [])
    assert fates(bring(places=[1, 2], body={"seen": shown["stamp"]})) == fates(shown)
    events = final.events.count()
    assert fates(bring(places=[1, 2], body={"seen": shown["stamp"]})) == [(FIRST, "holds"), (SECOND, "holds")]
    assert final.events.count() == events
    details = ("name", "players", "substitutes", "club", "phone", "document", "venue", "home_day")
    assert list(final.entrants.values(*details)) == list(muro.entrants.values(*details)[:2])
    [source] = api("get", "/tournaments/final/qualifiers").json()
    assert [(each["place"], each["name"]) for each in source["places"]] == [(1, FIRST), (2, SECOND)]
    assert FIRST not in str(list(final.sources.values()))


def test_first_places_are_seeded_above_second_ones(muro, final, bring):
    town("inca", ["Es Raiguer", "Dijous Bo"])
    bring(*({"tournament": slug, "places": [1, 2]} for slug in ("muro", "inca")))
    assert names(final) == [FIRST, "Es Raiguer", SECOND, "Dijous Bo"]


def test_a_preview_that_no_longer_holds_is_refused(muro, final, bring):
    shown = bring(places=[1], path="/preview")
    beats(muro, SECOND, FIRST)
    assert (bring(places=[1], body={"seen": shown["stamp"]})["code"], names(final)) == ("stale", [])


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"tournament": "petra"}, "no_such_source"),
        ({"tournament": "secret"}, "no_such_source"),
        ({"tournament": "final"}, "own_source"),
        ({"tournament": "quito"}, "other_game"),
        ({"tournament": "inca"}, "source_unfinished"),
        ({"places": [5]}, "no_such_place"),
        ({"places": [0]}, "invalid"),
        ({"place": 1}, "invalid"),
        ({"places": [1], "into": "Segona"}, "place_taken"),
        ({"group": "B"}, "no_such_group"),
        ({"declined": [9]}, "no_such_pair"),
        ({"places": [3], "order": [3]}, "reason_needed"),
    ],
)
def test_one_bad_source_stores_nothing(muro, final, bring, asked, code):
    TournamentFactory(slug="secret", owner=UserFactory(), is_public=False, drawn=False)
    TournamentFactory(slug="quito", game="cuarenta", drawn=False)
    TournamentFactory(slug="inca")
    reply = bring({"tournament": "muro", "places": [1]}, {"tournament": "muro", "places": [2]} | asked)
    assert (reply["code"], names(final), final.sources.count()) == (code, [], 0)


def test_a_new_source_needs_places(muro, bring):
    assert bring(declined=[1])["code"] == "no_places"


def test_anothers_public_tournament_gives_no_phones(final, bring):
    town("muro", MURO, owner=UserFactory())
    bring(places=[1])
    assert list(final.entrants.values_list("name", "phone", "document")) == [(FIRST, "", "")]


def test_beaten_semifinalists_are_refused_by_name_until_settled(muro, final, bring):
    refused = bring(places=[1, 2, 3])
    assert (refused["code"], names(final)) == ("tie_at_cut", [])
    assert f"{THIRD}; {FOURTH}" in refused["message"]
    assert [each["number"] for each in refused["ties"][0]["pairs"]] == [3, 4]
    for _time in range(2):
        assert "pairs" in bring(places=[1, 2, 3], order=[4, 3], body=SETTLED)
    assert names(final) == [FIRST, SECOND, FOURTH]
    assert bring(order=[3, 4], body=SETTLED)["code"] == "no_such_tie"
    bring(reopen_ties=True, order=[3], body=SETTLED)
    assert names(final) == [FIRST, SECOND, THIRD]


def test_a_tie_within_the_places_or_with_a_pair_that_declines_is_no_obstacle(muro, final, bring):
    assert fates(bring(places=[3, 4], path="/preview")) == [(THIRD, "enters"), (FOURTH, "enters")]
    assert fates(bring(places=[3], declined=[3])) == [(FOURTH, "enters")]


def test_a_dead_tie_for_a_leagues_title_is_refused_by_name(final, bring):
    league = TournamentFactory(slug="muro", pairs=MURO, stages=[{"format": "groups", "tiebreaks": ["wins"]}])
    play_a_ring(league, FIRST, SECOND, THIRD)
    assert f"{FIRST}; {SECOND}; {THIRD}" in bring(places=[1])["message"]
    assert fates(bring(places=[-1])) == [(FOURTH, "enters")]


def test_a_pair_declines_and_comes_after_all(muro, final, bring):
    add_pairs(final, [Pair("Els Convidats")], "owner")
    bring(places=[1])
    add_pairs(final, [Pair("Els Darrers")], "owner")
    assert fates(bring(declined=[1])) == [(SECOND, "enters"), (FIRST, "leaves")]
    assert fates(bring(places=[1])) == [(SECOND, "holds")]
    assert bring(declined=[2])["code"] == "tie_at_cut"
    bring(accepted=[1])
    assert list(final.entrants.values_list("name", flat=True)) == ["Els Convidats", FIRST, "Els Darrers"]


def test_a_pair_that_has_paid_is_withdrawn_and_comes_back_paid(muro, final, bring):
    bring(places=[1])
    final.entrants.update(paid=True)
    bring(declined=[1])
    assert fates(bring(accepted=[1])) == [(FIRST, "returns"), (SECOND, "leaves")]
    assert list(final.entrants.values_list("name", "paid", "withdrawn")) == [(FIRST, True, False)]


def test_a_place_that_nobody_is_left_for_is_vacant(muro, bring):
    assert fates(bring(places=[3, 4], declined=[4])) == [(THIRD, "enters"), (None, "vacant")]


def test_a_pair_that_qualifies_twice_enters_once_and_stays_while_it_has_a_place(muro, final, bring):
    town("inca", [Pair("Bàrbara i Sebastià", ("SEBASTIA OLIVER", "Barbara Bennassar")), "Dijous Bo"])
    reply = bring(*({"tournament": slug, "places": [1]} for slug in ("muro", "inca")))
    assert fates(reply) == [(FIRST, "enters"), (FIRST, "twice")]
    assert fates(bring(declined=[1])) == [(SECOND, "enters"), (FIRST, "stays")]
    bring({"tournament": "inca", "declined": [1]})
    assert names(final) == ["Dijous Bo", SECOND]


def test_a_shared_name_is_not_a_shared_pair(muro, final, bring):
    town("inca", [Pair(FIRST, ("Joana Maria Coll", "Tomeu Català")), SECOND])
    bring(places=[1, 2])
    assert fates(bring({"tournament": "inca", "places": [1, 2]}, path="/preview"))[1] == (SECOND, "twice")
    bring({"tournament": "inca", "places": [1, 2], "apart": [2]})
    assert names(final) == [FIRST, SECOND, FIRST, SECOND]


def test_a_pair_entered_by_hand_is_not_doubled_or_removed(muro, final, bring):
    add_pairs(final, [MURO[0]], "owner", status="applied")
    assert fates(bring(places=[1])) == [(FIRST, "present")]
    assert fates(bring(take_back=True)) == [(FIRST, "stays")]
    assert (pair(final, FIRST).status, final.sources.count()) == ("entered", 0)


def test_a_pair_removed_by_hand_comes_back_only_when_its_place_is_asked_again(muro, final, bring):
    bring(places=[1])
    remove(pair(final, FIRST), "owner")
    assert fates(bring(places=[2])) == [(FIRST, "removed"), (SECOND, "enters")]
    assert fates(bring(places=[1])) == [(FIRST, "enters"), (SECOND, "holds")]


def test_only_its_organizers_may_bring_pairs_in_or_read_them_back(muro, final, bring, api):
    final.owners.set([UserFactory()])
    replies = [bring(places=[1]), bring(places=[1], path="/preview")]
    replies += [api(method, f"/tournaments/final/qualifiers{path}").json() for method, path in CALLS]
    assert [reply["code"] for reply in replies] == ["forbidden"] * 5
