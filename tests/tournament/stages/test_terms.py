"""A stage follows its event's terms: lives, league points, walkover scores, late rounds and who is consoled."""

import json

import pytest

from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tournament.entrants.services.withdrawals import withdraw
from tournament.models import Match
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.draws import advance

POINTS = {"win": 3, "loss": 1, "absent": -1}


def league(pairs=4, **settings):
    return TournamentFactory(slug="copa", game="cuarenta", pairs=pairs, stages=[{"format": "groups", **settings}])


def result(tournament, first, second, line):
    """Enters a line in which `{0}` is the side of the first pair, and `{1}` of the second."""
    match = match_of(tournament, first, second)
    enter(match, line.format(*("AB" if match.slots.get(side="A").entrant.name == first else "BA")))


def beat(tournament, winner, loser):
    match = match_of(tournament, winner, loser)
    enter(match, "resultado 2-0" if match.slots.get(side="A").entrant.name == winner else "resultado 0-2")


def rows(api, *fields, slug="copa"):
    table = api("get", f"/tournaments/{slug}/standings").json()[0]
    return [(row["name"], *(row[field] for field in fields)) for row in table["rows"]]


def test_league_points_rank_a_pair_that_came_and_lost_above_one_that_won_and_stayed_away(api, visitor):
    tournament = league(league_points=POINTS)
    beat(tournament, "P1", "P2")
    beat(tournament, "P3", "P2")
    beat(tournament, "P4", "P2")
    result(tournament, "P1", "P3", "ausente {0}")
    result(tournament, "P1", "P4", "ausente ambos")
    assert rows(api, "league_points", "wins") == [("P3", 6, 2), ("P2", 3, 0), ("P4", 2, 1), ("P1", 1, 1)]
    page = text(visitor, "/t/copa/standings/")
    assert "Pair League points Pts Played" in page
    assert "Ahead on league points: 3 to 2" in page
    assert "League points: 3 for a win, 1 for a loss and -1 for a no-show." in page
    assert "1. P3: 6 Pts · 2/2 (4-0)" in text(visitor, "/t/copa/share/table-1-1/")
    header, first, *_rest = visitor.get("/t/copa/standings.csv").content.decode("utf-8-sig").splitlines()
    assert ("League points" in header, first.rstrip(",;")[-1]) == (True, "6")


def test_a_withdrawal_is_a_no_show_and_a_swiss_bye_a_win(api):
    stages = [{"format": "swiss", "league_points": POINTS, "walkover_score": [40, 20]}]
    tournament = TournamentFactory(slug="copa", game="cuarenta", pairs=3, stages=stages)
    withdraw(tournament.entrants.get(name="P2"), "owner")
    assert rows(api, "league_points", "points_for", "points_against") == [
        *(("P1", 3, 80, 40), ("P3", 3, 80, 40), ("P2", -1, 40, 80))
    ]


def test_a_walkover_has_its_score_in_the_table_and_in_its_match(api):
    tournament = league(walkover_score=[40, 20])
    result(tournament, "P1", "P2", "ausente {1}")
    result(tournament, "P3", "P4", "ausente ambos")
    found = {name: points for name, *points in rows(api, "points_for", "points_against")}
    assert found == {"P1": [80, 40], "P2": [40, 80], "P3": [40, 80], "P4": [40, 80]}
    assert sorted(sorted(each.points) for each in summaries(tournament, state="done")) == [[0, 0], [40, 80]]


def test_a_sanction_takes_league_points_only_where_there_are_any(api):
    tournament = league()
    beat(tournament, "P1", "P2")
    sanction = {"entrant": 1, "figure": "league_points", "amount": -4, "reason": "Acta tardía"}
    assert api("post", "/tournaments/copa/stages/1/adjustments", sanction).json()["code"] == "no_league_points"
    assert (
        api("put", "/tournaments/copa/stages/1", {"format": "groups", "league_points": {"win": 3}}).status_code == 200
    )
    assert api("post", "/tournaments/copa/stages/1/adjustments", sanction).status_code == 201
    assert rows(api, "league_points", "wins")[-1] == ("P1", -1, 1)
    copy = import_tournament(export_tournament(tournament))
    assert rows(api, "league_points", slug=getattr(copy, "tournament", copy).slug) == rows(api, "league_points")


def test_league_points_can_be_placed_among_the_tiebreaks(api):
    tournament = league(league_points=POINTS, tiebreaks=["wins", "league_points"])
    assert Progress(tournament).standings(tournament.stages.get()).tiebreaks == ("wins", "league_points")


@pytest.mark.parametrize(
    "settings",
    [
        {"league_points": {"win": 1, "loss": 3, "absent": 0}},
        {"league_points": {"win": 3, "draw": 1}},
        {"league_points": {"win": "3"}},
        {"walkover_score": [20, 40]},
        {"walkover_score": [40]},
        {"late_from": 3},
        {"late_options": {"games_to_win": "9"}},
    ],
)
def test_terms_that_make_no_sense_are_refused(api, settings):
    league()
    assert api("put", "/tournaments/copa/stages/1", {"format": "groups", **settings}).status_code == 422


def test_the_form_asks_before_league_points_change_a_finished_table(desk):
    tournament = league(3)
    beat(tournament, "P1", "P2")
    beat(tournament, "P2", "P3")
    result(tournament, "P1", "P3", "ausente {0}")
    form = desk.get("/o/copa/stages/1/edit/")
    assert "Fill this in too" in press(desk, form, "Save", points_loss="1").text
    assert "from place" in press(desk, form, "Save", points_win="3", points_loss="1", points_absent="-2").text
    assert tournament.stages.get().league_points is None


def test_the_audit_trail_words_league_points(desk):
    league()
    press(desk, desk.get("/o/copa/stages/1/edit/"), "Save", points_win="2", walkover_won="40", walkover_lost="20")
    trail = text(desk, "/o/copa/settings/audit/")
    assert "League points · For a win: from “not set” to “2”" in trail
    assert "to “40, 20”" in trail


@pytest.mark.parametrize(("late_from", "expected"), [(1, [1, 1, 2, 3, 2]), (2, [1, 2, 2, 3, 2])])
def test_matches_are_longer_from_the_late_rounds_on(db, late_from, expected):
    layers = {f"{name}options": {"games_to_win": str(n)} for n, name in enumerate(("", "late_", "final_"), 1)}
    tournament = TournamentFactory(pairs=16, stages=[{"third_place": True, "late_from": late_from, **layers}])
    found = {each.rounds_left if each.section == "main" else "third": each.rules for each in summaries(tournament)}
    assert [found[key].games_to_win for key in (3, 2, 1, 0, "third")] == expected
    assert all(Match.objects.get(pk=each.id).rules == each.rules for each in summaries(tournament))


def test_a_withdrawal_in_a_late_round_gives_that_rounds_games(api):
    tournament = TournamentFactory(slug="copa", stages=[{"late_options": {"games_to_win": "3"}}])
    withdraw(tournament.entrants.get(name="P4"), "owner")
    assert ("P1", 3) in rows(api, "games_won")


def test_an_export_whose_late_rules_are_unknown_is_refused(db):
    document = json.loads(export_tournament(league()))
    document["stages"][0]["late_options"] = {"games_to_win": "9"}
    with refused("damaged"):
        import_tournament(json.dumps(document).encode())


@pytest.mark.parametrize("place", [1, 2])
@pytest.mark.parametrize(
    ("who", "expected"),
    [("groups", "P5 P6 P7 P8"), ("first_match", "P3 P4"), ("both", "P3 P4 P5 P6 P7 P8")],
)
def test_a_consolation_takes_those_that_it_asks_for_wherever_it_is_listed(db, place, who, expected):
    stages = [{"format": "groups", "group_count": 2, "advance": 2}, {}]
    stages.insert(place, {"role": "consolation", "consolation_for": who})
    tournament = TournamentFactory(pairs=8, stages=stages)

    def losers():
        found = Progress(tournament).early_losers(tournament.stages.get(role="consolation"))
        names = tournament.entrants.filter(pk__in=found.out).order_by("name").values_list("name", flat=True)
        return " ".join(names), len(found.awaited)

    assert losers() == ("", 8)
    play_ready(tournament)
    assert losers() == ("" if who == "first_match" else "P5 P6 P7 P8", 0 if who == "groups" else 4)
    advance(tournament, "owner")
    play_ready(tournament, round__number=1)
    assert losers() == (expected, 0)


def test_the_form_asks_who_plays_a_consolation_and_keeps_an_older_ones_way(desk):
    tournament = TournamentFactory(slug="copa", stages=[{}, {"role": "consolation"}], drawn=False)
    press(desk, desk.get("/o/copa/stages/2/edit/"), "Save")
    press(desk, desk.get("/o/copa/stages/1/edit/"), "Save")
    press(desk, desk.get("/o/copa/stages/new/?role=consolation"), "Save")
    assert [each.consolation_for for each in tournament.stages.all()] == ["", "", "first_match"]


def test_lives_are_played_to_a_champion_and_a_pair_between_rounds_is_still_playing(api, visitor):
    stages = [{"format": "lives", "format_options": {"lives": 2}}]
    tournament = TournamentFactory(slug="copa", pairs=5, stages=stages)
    play_ready(tournament)
    assert [text(visitor, "/t/copa/standings/").count(f"{left} left") for left in ("2 lives", "1 life")] == [2, 2]
    while api("post", "/tournaments/copa/advance").status_code == 200:
        play_ready(tournament)
    assert api("get", "/tournaments/copa").json()["champion"] == "P1"
    assert sorted(losses for _name, losses in rows(api, "losses")) == [0, 2, 2, 2, 2]
    assert "left" not in text(visitor, "/t/copa/standings/")


def test_a_pair_that_withdraws_from_lives_is_not_champion_though_unbeaten(api):
    tournament = TournamentFactory(slug="copa", pairs=2, stages=[{"format": "lives"}])
    play_ready(tournament)
    withdraw(tournament.entrants.get(name="P1"), "owner")
    assert api("get", "/tournaments/copa").json()["champion"] == "P2"


def test_as_many_cannot_go_on_from_lives_as_play(db):
    with refused("too_many_qualifiers"):
        TournamentFactory(stages=[{"format": "lives", "advance": 4}, {}])
