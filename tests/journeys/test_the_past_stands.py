"""A withdrawal, a substitution or a new setting changes only what comes after it."""

import pytest

from scoring.transfer.services.transfer import site_differences
from tests.factories import JUDGE, TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import press
from tests.journeys.checks import at_tables, check_event
from tests.journeys.steps import beats, pair, pairings, podium, ranking, stage, summary_of, table_of
from tournament.accounts.selectors import Scorer
from tournament.core.errors import Forbidden
from tournament.entrants.services import entrants
from tournament.entrants.services.withdrawals import bring_back, withdraw
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import draws

pytestmark = pytest.mark.django_db

DOUBLE = {"format": "double_elimination"}
LEAGUE = {"format": "groups"}
SWISS = {"format": "swiss", "swiss_rounds": 3}
MARIA, JOSE, ZOE = "María Fernanda Guamán Chiluisa", "José Luis Andrade Villavicencio", "Zoe d'Alòs i Peñalver"


def leaves(tournament, *names):
    for name in names:
        withdraw(pair(tournament, name), "owner")


def results(tournament):
    return {
        summary.id: (summary.a.name, summary.b.name, summary.winner, summary.games)
        for summary in summaries(tournament, state="done")
    }


def test_a_finalist_that_withdraws_leaves_the_title_to_the_other():
    tournament = TournamentFactory(pairs=8)
    leaves(tournament, "P8")
    play_ready(tournament, round__number__lte=2)
    leaves(tournament, "P1")
    assert podium(tournament) == ("P2", ["P1"], ["P3", "P4"])
    assert summary_of(tournament, "P1", "P8").winning_seat.name == "P1"


@pytest.mark.parametrize("settings", [{}, DOUBLE, LEAGUE, SWISS], ids=["knockout", "double", "league", "swiss"])
def test_a_walkover_outlasts_its_winners_withdrawal(settings):
    tournament = TournamentFactory(pairs=8, stages=[settings])
    rival = summary_of(tournament, "P8", round__number=1).a.name
    leaves(tournament, "P8")
    play_ready(tournament, round__number__lte=2)
    before = results(tournament)
    leaves(tournament, rival, rival)
    assert results(tournament).items() >= before.items()
    assert summary_of(tournament, "P8", round__number=1).winning_seat.name == rival
    assert list(site_differences()) == []


def test_a_pair_that_comes_back_wins_from_a_rival_that_has_left_since():
    tournament = TournamentFactory(stages=[LEAGUE])
    leaves(tournament, "P4", "P1")
    bring_back(pair(tournament, "P4"), "owner")
    leaves(tournament, "P4")
    assert summary_of(tournament, "P1", "P4").winning_seat.name == "P4"


def test_voiding_a_result_calls_no_pair_that_has_left():
    tournament = TournamentFactory(tables=2)
    play_ready(tournament)
    leaves(tournament, "P1")
    assert podium(tournament)[0] == "P1"
    enter(match_of(tournament, "P1", "P2"), "deshacer")
    assert (at_tables(tournament), podium(tournament)[0]) == ({}, "P2")
    assert list(site_differences()) == []


def test_a_swiss_pair_rejoins_from_the_next_round(desk):
    tournament = TournamentFactory(pairs=8, stages=[SWISS | {"swiss_rounds": 4}])
    leaves(tournament, "P8")
    for _round in range(2):
        play_ready(tournament)
        draws.advance(tournament, "owner")
    asked = press(desk, desk.get(f"/o/{tournament.slug}/pairs/8/"), "Let it come back")
    assert ("Round 1: P4 – P8" in asked.text, "taken back" in asked.text) == (True, False)
    press(desk, asked, "Rejoin from the next round")
    play_ready(tournament)
    draws.advance(tournament, "owner")
    assert summary_of(tournament, "P8", round__number=1).winning_seat.name == "P4"
    assert [summary.round for summary in summaries(tournament) if "P8" in (summary.a.name, summary.b.name)] == [1, 4]


def test_the_api_takes_no_win_from_an_earlier_swiss_round(api):
    tournament = TournamentFactory(pairs=8, stages=[SWISS])
    leaves(tournament, "P8")
    play_ready(tournament)
    draws.advance(tournament, "owner")
    before = results(tournament)
    for withdrawn in (False, True, False):
        reply = api("post", f"/tournaments/{tournament.slug}/entrants/8/withdraw", {"withdrawn": withdrawn})
        assert (reply.json()["withdrawn"], results(tournament)) == (withdrawn, before)


@pytest.mark.parametrize(("button", "standing"), [("Rejoin from the next round", [1]), ("Undo the withdrawal", [])])
def test_a_league_pair_comes_back_either_way(desk, button, standing):
    tournament = TournamentFactory(stages=[LEAGUE])
    leaves(tournament, "P4")
    play_ready(tournament, round__number=1)
    press(desk, press(desk, desk.get(f"/o/{tournament.slug}/pairs/4/"), "Let it come back"), button)
    leaves(tournament, "P4")
    bring_back(pair(tournament, "P4"), "owner")
    assert [summary.round for summary in summaries(tournament, state="done", has_play=False)] == standing


def test_a_return_takes_back_only_the_walkovers_that_it_showed(desk):
    tournament = TournamentFactory(stages=[DOUBLE])
    leaves(tournament, "P4")
    asked = press(desk, desk.get(f"/o/{tournament.slug}/pairs/4/"), "Let it come back")
    beats(tournament, "P2", "P3")
    assert "nothing was done" in press(desk, asked, "Undo the withdrawal").text
    assert pair(tournament, "P4").withdrawn


def test_a_leader_that_withdraws_goes_to_the_foot_of_the_table():
    tournament = TournamentFactory(pairs=5, stages=[LEAGUE])
    last = summary_of(tournament, "P4", "P5")
    for summary in summaries(tournament):
        if summary.id != last.id:
            beats(tournament, *sorted([summary.a.name, summary.b.name]))
    leaves(tournament, "P1")
    beats(tournament, "P4", "P5")
    assert table_of(tournament) == [(1, "P2", 3), (2, "P3", 2), (3, "P4", 1), (4, "P5", 0), (5, "P1", 4)]
    assert podium(tournament) == ("P2", ["P3"], ["P4"])


def test_two_absent_pairs_rank_below_one_that_came_and_lost():
    tournament = TournamentFactory(stages=[LEAGUE])
    enter(match_of(tournament, "P1", "P4"), "ausente ambos")
    beats(tournament, "P2", "P3", (2, 1))
    rows = Progress(tournament).standings(stage(tournament)).rows[1]
    assert [(row.rank, row.member.name, row.record.games_lost) for row in rows] == [
        (1, "P2", 1),
        (2, "P3", 2),
        (3, "P1", 2),
        (3, "P4", 2),
    ]


@pytest.mark.parametrize("third_place", [False, True])
def test_absent_semifinalists_are_not_on_the_podium(third_place):
    tournament = TournamentFactory(stages=[{"third_place": third_place}])
    enter(match_of(tournament, "P1"), "ausente ambos")
    beats(tournament, "P2", "P3")
    assert podium(tournament) == ("P2", ["P3"], [])
    assert ranking(tournament) == [(1, "P2"), (2, "P3"), (3, "P1"), (3, "P4")]


@pytest.mark.parametrize("pairs", [2, 4, 7, 8])
@pytest.mark.parametrize("absent_in", [(1,), (2,), (1, 2), (4,)])
def test_no_pair_leaves_a_double_elimination_with_one_loss(pairs, absent_in):
    def result(summary):
        is_absent = summary.section == "main" and summary.round in absent_in and summary.number % 4 != 2
        return "ausente ambos" if is_absent else "resultado 0-2"

    tournament = TournamentFactory(pairs=pairs, tables=2, stages=[DOUBLE])
    play_ready(tournament, result)
    champion, *rest = Progress(tournament).standings(stage(tournament)).rows[1]
    assert (champion.record.losses, [row.record.losses for row in rest]) == (1, [2] * (pairs - 1))
    assert (podium(tournament)[0], list(site_differences())) == (champion.member.name, [])


def test_two_absent_pairs_wait_for_the_losers_side_and_can_be_corrected(client):
    tournament = TournamentFactory(stages=[DOUBLE])
    enter(match_of(tournament, "P1"), "ausente ambos")
    assert "Waiting for its place" in client.get(f"/t/{tournament.slug}/pairs/1/", HTTP_ACCEPT_LANGUAGE="en").text
    beats(tournament, "P2", "P3")
    assert pairings(tournament, section="losers") == [("P4", "P3"), ("P1", None)]
    beats(tournament, "P1", "P4", section="main")
    assert pairings(tournament, section="losers") == [("P4", "P3"), (None, None)]
    check_event(tournament)


def test_the_unbeaten_pair_has_its_second_life_if_neither_comes_to_the_grand_final():
    tournament = TournamentFactory(stages=[DOUBLE])
    play_ready(tournament, lambda summary: "ausente ambos" if summary.section == "grand_final" else "resultado 2-0")
    assert podium(tournament)[0] == "P1"


@pytest.fixture
def named_after_players():
    tournament = TournamentFactory(pairs=[Pair(f"{MARIA} / {JOSE}", (MARIA, JOSE)), "P2", "P3", "P4"])
    play_ready(tournament, round__number=1)
    entrants.substitute(tournament.entrants.get(number=1), JOSE, ZOE, "owner")
    return tournament


def actas_of(desk, tournament, summary):
    pages = (f"/o/{tournament.slug}/print/acta/{summary.id}/", f"/t/{tournament.slug}/matches/{summary.id}/")
    return [desk.get(page).text.replace("&#x27;", "'") for page in (*pages, f"/api/v1/matches/{summary.id}/acta")]


def test_an_acta_names_those_who_played_it(desk, named_after_players):
    semifinal, _other, final = summaries(named_after_players)
    assert final.a.name == f"{MARIA} / {ZOE}"
    for summary, played, did_not in ((semifinal, JOSE, ZOE), (final, ZOE, JOSE)):
        assert [(played in text, did_not in text) for text in actas_of(desk, named_after_players, summary)] == [
            (True, False)
        ] * 3


def test_a_corrected_player_is_corrected_in_the_name_and_in_earlier_actas(desk, named_after_players):
    entrant, right = named_after_players.entrants.get(number=1), "María Fernanda Huamán Chiluisa"
    desk.post(f"/o/{named_after_players.slug}/pairs/1/", {"name": entrant.name, "player_1": right, "player_2": ZOE})
    assert named_after_players.entrants.get(number=1).name == f"{right} / {ZOE}"
    for text in actas_of(desk, named_after_players, summaries(named_after_players)[0]):
        assert (f"{right} / {JOSE}" in text, MARIA in text) == (True, False)


def test_the_api_corrects_a_name_with_its_players_unless_it_is_given(api):
    tournament = TournamentFactory(pairs=[Pair("Ana y Pep", ("Ana", "Pep")), "P2"])
    address = f"/tournaments/{tournament.slug}/entrants/1"
    assert api("patch", address, {"players": ["Anna", "Pep"]}).json()["name"] == "Anna y Pep"
    assert (
        api("patch", address, {"name": "Els de Sempre", "players": ["Anna", "Pau"]}).json()["name"] == "Els de Sempre"
    )


@pytest.fixture
def close_league():
    """Returns a league in which P1 and P2 win two each. P1 won their match, and P2 has the better difference."""
    tournament = TournamentFactory(stages=[LEAGUE])
    for winner, loser, games in (
        ("P1", "P2", (2, 1)),
        ("P1", "P3", (2, 1)),
        ("P4", "P1", (2, 0)),
        ("P3", "P4", (2, 0)),
    ):
        beats(tournament, winner, loser, games)
    play_ready(tournament)
    assert podium(tournament)[0] == "P1"
    return tournament


def test_new_tiebreaks_ask_before_they_change_the_champion(desk, close_league):
    typed = {"tiebreak_1": "wins", "tiebreak_2": "game_difference"}
    asked = press(desk, desk.get(f"/o/{close_league.slug}/stages/1/edit/"), "Save", **typed)
    assert ("Champions: P2, in place of P1" in asked.text, podium(close_league)[0]) == (True, "P1")
    press(desk, asked, "Yes, go ahead")
    trail = desk.get(f"/o/{close_league.slug}/settings/audit/").text
    assert podium(close_league)[0] == "P2"
    assert (
        "League · Tiebreaks, in order: from “the format&#x27;s usual ones” to “matches won, difference in camas”"
        in trail
    )
    assert "That made P2 the champions, in place of P1" in trail


@pytest.mark.parametrize(
    ("method", "address", "change"),
    [
        ("put", "/stages/1", {"format": "groups", "tiebreaks": ["game_difference"]}),
        ("patch", "", {"options": {"play_all": True, "joc_fora": "cama"}}),  # which has other tiebreaks by default
    ],
)
def test_the_api_asks_too(api, close_league, method, address, change):
    address = f"/tournaments/{close_league.slug}{address}"
    refused = api(method, address, change)
    assert (refused.status_code, refused.json()["code"], podium(close_league)[0]) == (409, "outcome_changes", "P1")
    assert api(method, address, change | {"confirm": True}).json()["champion"] == "P2"


def test_a_setting_that_moves_nobody_is_saved_without_a_question(api, close_league):
    reply = api("put", f"/tournaments/{close_league.slug}/stages/1", {"format": "groups", "name": "Lliga d'hivern"})
    assert reply.json()["stages"][0]["name"] == "Lliga d'hivern"


def test_a_result_that_waits_for_the_desk_outlasts_its_winners_withdrawal(desk):
    tournament = TournamentFactory(stages=[LEAGUE])
    enter(match_of(tournament, "P1", "P4"), "resultado 2-1", scorer=Scorer("Mesa 1", is_player=True))
    leaves(tournament, "P1")
    press(desk, desk.get(f"/o/{tournament.slug}/"), "Confirm")
    assert (summary_of(tournament, "P1", "P4").games, list(site_differences())) == ((2, 1), [])


def test_only_the_desk_changes_a_result_of_a_pair_that_has_left(desk):
    tournament = TournamentFactory(pairs=2)
    final, old_list = match_of(tournament, "P1"), desk.get(f"/o/{tournament.slug}/matches/")
    leaves(tournament, "P1")
    assert (
        "A pair has withdrawn" in press(desk, old_list, "Save the typed results", **{f"result-{final.pk}": "2-1"}).text
    )
    press(desk, desk.get(f"/o/{tournament.slug}/matches/{final.pk}/"), "Save", result="2-1")
    with pytest.raises(Forbidden) as refused:
        enter(final, "deshacer", scorer=JUDGE)
    assert (refused.value.code, summaries(tournament)[0].games, list(site_differences())) == (
        "organizer_only",
        (2, 1),
        [],
    )


def test_the_acta_of_a_match_that_a_withdrawal_cut_short_names_its_winner(desk):
    tournament = TournamentFactory()
    summary = enter(match_of(tournament, "P1", "P4"), "parcial 24-3").summary
    leaves(tournament, "P1")
    assert ["Match to P4 by walkover" in text for text in actas_of(desk, tournament, summary)] == [True] * 3


def test_the_desk_says_when_nobody_came_to_the_final(desk):
    tournament = TournamentFactory(pairs=2)
    enter(summaries(tournament)[0], "ausente ambos")
    assert "It has no champion" in desk.get(f"/o/{tournament.slug}/").text


def test_typing_another_person_over_a_player_asks_first(desk, named_after_players):
    address = f"/o/{named_after_players.slug}/pairs/1/"
    asked = press(desk, desk.get(address), "Save", player_1="Anselmo Quiñónez")
    assert ("Was it Anselmo Quiñónez all along?" in asked.text, MARIA in desk.get(address).text) == (True, True)
    press(desk, asked, "Yes, go ahead")
    assert named_after_players.entrants.get(number=1).name == f"Anselmo Quiñónez / {ZOE}"


@pytest.mark.parametrize(("typed", "shown"), [(f"{JOSE}s", f"{JOSE}s"), ("Núria Peñalver", JOSE)])
def test_a_player_who_has_left_can_be_respelt_but_not_replaced(desk, named_after_players, typed, shown):
    press(desk, desk.get(f"/o/{named_after_players.slug}/pairs/1/"), "Save", substitutes=typed)
    assert f"A: {MARIA} / {shown}\n" in actas_of(desk, named_after_players, summaries(named_after_players)[0])[-1]


def test_a_pair_known_only_by_its_name_can_substitute_too(desk):
    tournament = TournamentFactory(pairs=["Ximo i Batiste", "P2"])
    play_ready(tournament)
    page = desk.get(f"/o/{tournament.slug}/pairs/1/substitute/")
    press(desk, page, "Save", leaving="Batiste", joining="Vicenteta")
    assert podium(tournament)[0] == "Ximo i Vicenteta"
    assert "A: Ximo i Batiste" in actas_of(desk, tournament, summaries(tournament)[0])[-1]
