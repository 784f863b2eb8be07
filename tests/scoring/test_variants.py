"""A house's rules go from set-up to the public page, and do not unsettle what tablets have stored."""

from rules_engine.sides import Side
from scoring.sheets.selectors.sheets import digest, read_match
from scoring.tablet.selectors import friends_in
from scoring.transfer.services.transfer import export_tournament, import_tournament, site_differences
from tests.factories import TournamentFactory, enter, match_of
from tests.forms import press
from tests.reading import text
from tournament.models import Tournament

TRUC_OF_0_2_0 = {
    **{"games_to_win": "2", "play_all": "no", "piedras": "24", "buenas_from": "after_half", "deck": "22"},
    **{"joc_fora": "match", "envido_calls": "any", "envido_cap": "yes", "falta_in_malas": "cama"},
    **{"must_accept": "yes", "envido_opener": "second", "three_pardas": "redeal"},
}


def test_a_tap_that_waited_through_an_upgrade_still_names_the_same_rules(db):
    match = match_of(TournamentFactory(pairs=2), "P1")
    enter(match, "gana A")
    assert read_match(match).terms == digest([["P1", "P2"], TRUC_OF_0_2_0, 2, ""])


def test_set_up_takes_awards_as_people_type_them_and_names_a_mistake(desk):
    form = desk.get("/new/?game=cuarenta")
    refused = press(desk, form, "Create, and add the pairs", name="Copa", awards="Flor=3")
    assert "The points of “Flor” must be even" in refused.text
    assert 'value="Flor=3"' in refused.text
    press(desk, form, "Create, and add the pairs", name="Copa", awards=" Caída en ronda = 4;  cuatro caídas: Chica, ")
    assert Tournament.objects.get().rules["awards"] == "Caída en ronda=4, cuatro caídas=game"
    press(desk, desk.get("/o/copa/settings/"), "Save", awards="")
    assert Tournament.objects.get().options == {}


def test_the_public_sees_the_award_the_rules_and_that_nothing_was_checked(visitor):
    tournament = TournamentFactory(slug="copa", pairs=2, options={"awards": "flor=3", "free_tally": "yes"})
    match = match_of(tournament, "P1")
    enter(match, "premio A flor", "suma B 5")
    page = text(visitor, match.get_absolute_url())
    assert ("Flor" in page, "were added as given, and not checked" in page, "%" in page) == (True, True, False)
    assert "House award Points Flor 3" in text(visitor, "/rules/truc/?awards=flor%3D3")
    enter(match, "suma A 21", "suma A 24")
    assert "Most house awards" in text(visitor, "/t/copa/statistics/")
    import_tournament(export_tournament(tournament))
    assert list(site_differences()) == []


def test_a_stored_friendly_keeps_its_players_names():
    names = {Side.A: "María Ángeles Peñarroja y José Ramón Ibáñez", Side.B: "Ellos"}
    assert friends_in(names) == {"A": ["María Ángeles Peñarroja", "José Ramón Ibáñez"], "B": []}
