"""Who played each match."""

import pytest

from rules_engine.sides import Side
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tournament.entrants.forms.lineups import LineupForm
from tournament.entrants.services.entrants import substitute
from tournament.entrants.services.lineups import record_lineups
from tournament.models import Match
from tournament.pages.public.selectors.revisions import match_revision
from tournament.rosters.roster import Pair

pytestmark = pytest.mark.django_db

NURIA, MARCELLI, INAKI = "Núria Peñalver", "Marcel·lí Ferrer", "Iñaki Muñoz"
NAME = f"{NURIA} / {MARCELLI}"
PAIRS = [Pair(NAME, (NURIA, MARCELLI), substitutes=(INAKI,)), Pair("La Traca", ("Zoe d'Alòs", "José Andrade"))]


@pytest.fixture
def match():
    return match_of(TournamentFactory(slug="lliga", pairs=PAIRS))


def opened(desk, match):
    return desk.get(f"/o/lliga/matches/{match.pk}/players/")


def on_record(match):
    return [slot.lineup and slot.lineup["players"] for slot in match.slots.order_by("side")]


def test_the_public_sees_the_substitute_and_the_pair_stays_as_it_was(desk, visitor, match):
    revision = match_revision(match.tournament, match.pk)
    assert "Who played" not in text(visitor, match.get_absolute_url())
    press(desk, opened(desk, match), "Save", player_A2="inaki munoz")
    assert f"{NURIA}, {INAKI} (substitute)" in text(visitor, match.get_absolute_url())
    assert match_revision(match.tournament, match.pk) != revision
    assert match.tournament.entrants.get(number=1).players == [NURIA, MARCELLI]
    imported = import_tournament(export_tournament(match.tournament)).tournament
    assert summaries(imported)[0].a.lineup == summaries(match.tournament)[0].a.lineup
    press(desk, opened(desk, match), "Save", player_A1="", player_A2="")
    assert on_record(match) == [None, list(PAIRS[1].players)]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("", "two different"),
        ("NURIA PEÑALVER", "two different"),
        ("José Andrade", "both pairs"),
        ("Pep 622333444", "phone"),
    ],
)
def test_a_bad_one_stores_neither_side_and_keeps_what_was_typed(desk, match, typed, error):
    page = press(desk, opened(desk, match), "Save", player_A2=typed, player_B1="Empar Lluís")
    assert error in page.text
    assert 'value="Empar Lluís"' in page.text
    assert on_record(match) == [None, None]


def test_a_name_may_be_on_both_sides_only_if_both_pairs_list_it():
    pairs = [Pair("La Traca", ("Pep", NURIA)), Pair("Cantonet", ("Pep", INAKI))]
    match = match_of(TournamentFactory(pairs=pairs))
    record_lineups(match, {Side.A: pairs[0].players, Side.B: pairs[1].players}, "owner")
    with refused("bad_lineup"):
        record_lineups(match, {Side.B: ["Pep", NURIA]}, "owner")
    assert on_record(match) == [["Pep", NURIA], ["Pep", INAKI]]


def test_an_old_page_does_not_undo_a_newer_record(desk, match):
    old = opened(desk, match)
    record_lineups(match, {Side.A: [NURIA, INAKI]}, "owner")
    assert "has changed since you opened the page" in press(desk, old, "Save", player_B1="Empar Lluís").text
    assert on_record(match) == [[NURIA, INAKI], None]


def test_a_form_for_one_side_cannot_reach_the_other(match):
    form = LineupForm(
        {"player_A1": NURIA, "player_A2": INAKI, "player_B1": "Empar", "player_B2": "Pep"}, match, [Side.A]
    )
    assert form.is_valid()
    form.save("La Traca")
    assert on_record(match) == [[NURIA, INAKI], None]


def test_a_later_substitution_leaves_the_record_and_the_name_of_the_day(visitor, match):
    record_lineups(match, {Side.A: [NURIA, MARCELLI]}, "owner")
    play_ready(match.tournament)
    substitute(match.tournament.entrants.get(number=1), MARCELLI, INAKI, "owner")
    record_lineups(match, {Side.A: [MARCELLI, NURIA]}, "owner")
    assert f"{NAME} : {MARCELLI}, {NURIA} " in text(visitor, match.get_absolute_url())
    assert "(substitute)" not in text(visitor, match.get_absolute_url())


def test_it_needs_both_pairs_and_goes_when_the_match_is_seated_anew(desk):
    tournament = TournamentFactory(slug="lliga")
    final, semifinal = Match.objects.get(is_final=True), match_of(tournament, "P1")
    with refused("not_seated"):
        record_lineups(final, {Side.A: [NURIA, INAKI]}, "owner")
    play_ready(tournament, is_final=False)
    old = opened(desk, final)
    record_lineups(final, {Side.A: [NURIA, INAKI]}, "owner")
    enter(semifinal, "deshacer", "resultado 0-2")
    assert "seated anew" in press(desk, old, "Save", player_A1=NURIA, player_A2=MARCELLI).text
    assert on_record(final) == [None, None]


def test_a_program_records_one_side_at_a_time_and_takes_it_back(api, visitor, match):
    path = f"/matches/{match.pk}/players"
    recorded = [{"name": NURIA, "stood_in": False}, {"name": INAKI, "stood_in": True}]
    for _time in range(2):
        reply = api("put", path, {"players_a": [NURIA, "inaki munoz"]}).json()
        assert reply == {"players_a": recorded, "players_b": []}
    api("put", path, {"players_b": list(PAIRS[1].players)})
    assert visitor.get(f"/api/v1{path}").json()["players_a"] == recorded
    api("put", path, {"players_a": []})
    assert on_record(match) == [None, list(PAIRS[1].players)]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"players_a": [NURIA]}, "bad_lineup"),
        ({"players_a": [NURIA, "Pep 600 111 222"]}, "bad_lineup"),
        ({"players_a": [NURIA, "Pep"], "players_b": ["Ana", "Pep"]}, "bad_lineup"),
        ({"players_a": [NURIA, INAKI, MARCELLI]}, "invalid"),
        ({"players_a": [NURIA, INAKI], "b": "Another pair"}, "stale"),
    ],
)
def test_a_program_is_refused_what_the_page_refuses(api, match, body, code):
    assert api("put", f"/matches/{match.pk}/players", body).json()["code"] == code
    assert on_record(match) == [None, None]
