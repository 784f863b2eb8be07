"""The page and its previews, as a browser sends them."""

import pytest

from tests.factories import TournamentFactory, UserFactory, match_of
from tests.forms import forms_in, press
from tests.journeys.steps import beats
from tests.qualifiers import FIRST, FOURTH, MURO, SECOND, THIRD, names, town
from tests.reading import source
from tournament.entrants.services.entrants import add_pairs
from tournament.rosters.roster import Pair
from tournament.stages.services.draws import advance

PAGE, LOOK = "/o/final/pairs/qualifiers/", "See who they are"


def look(desk, **typed):
    return press(desk, desk.get(PAGE), LOOK, **{"sources": ["muro"]} | typed)


def test_a_newcomer_is_not_offered_it(final, desk):
    TournamentFactory(game="cuarenta", drawn=False)
    TournamentFactory(owner=UserFactory(), drawn=False)
    assert PAGE not in source(desk, "/o/final/pairs/")
    TournamentFactory(drawn=False)
    assert PAGE in source(desk, "/o/final/pairs/")


def test_a_tie_is_settled_on_the_preview(muro, final, desk):
    page = look(desk, places="1 - 3")
    assert (f"{THIRD}; {FOURTH}" in page.text, list(forms_in(page)[-1].buttons).count("Save")) == (True, 0)
    page = press(desk, press(desk, page, LOOK, **{"order:muro:4": "1"}), "Save")
    assert ("Say how the tie was settled" in page.text, names(final)) == (True, [])
    page = press(desk, page, "Save", reason="Partida de desempat")
    assert (names(final), "Tie settled here" in page.text) == ([FIRST, SECOND, FOURTH], True)
    assert f"Settled a tie: {FOURTH}; {THIRD} (Partida de desempat)" in source(desk, "/o/final/settings/audit/")


def test_a_tick_made_after_the_preview_is_shown_before_it_is_stored(muro, final, desk):
    page = press(desk, look(desk, places="1"), "Save", **{"declined:muro": "1"})
    assert ("no longer what the preview showed" in page.text, names(final)) == (True, [])
    page = press(desk, page, "Save")
    assert names(final) == [SECOND]
    press(desk, press(desk, page, "Comes after all"), "Save")
    assert names(final) == [FIRST]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"places": "els dos primers"}, "Write the places in figures"),
        ({"places": "3-1"}, "Write the places in figures"),
        ({"places": "9"}, "has no place 9"),
        ({"group": "Tercera"}, "has no group called"),
        ({"others": "https://tanteo.example/t/petra/standings/"}, "at the address “petra”"),
    ],
)
def test_a_slip_loses_nothing_that_was_typed(muro, final, desk, typed, says):
    page = press(desk, look(desk, places="1"), LOOK, **typed, **{"declined:muro": "1"})
    kept = next(form for form in forms_in(page) if LOOK in form.buttons).values
    assert says in page.text
    assert [kept[name] for name in (*typed, "sources", "declined:muro")] == [list(typed.values()), ["muro"], ["1"]]


def test_anothers_tournament_is_named_by_its_address(final, desk):
    town("muro", MURO, owner=UserFactory(), stages=[{"third_place": True}])
    page = look(desk, sources=None, others="http://192.168.1.4:8000/t/muro/", places="1", end="foot", into="Segona")
    press(desk, page, "Save")
    assert list(final.entrants.values_list("name", "group")) == [(FOURTH, "Segona")]


def test_from_a_correction_to_its_remedy(muro, final, desk, bring):
    bring(places=[1])
    add_pairs(final, [Pair("Es Raiguer")], "owner")
    advance(final, "owner")
    beats(final, FIRST, "Es Raiguer")
    page = press(desk, desk.get(f"/o/muro/matches/{match_of(muro, FIRST, SECOND).pk}/"), "Save", result="3-24 5-24")
    assert "has taken pairs from this tournament" in page.text
    page = press(desk, desk.get(PAGE), "Keep the pairs as they are")
    page = press(desk, press(desk, page, "Follow the correction"), "Save")
    assert ("Void these matches?" in page.text, FIRST in names(final)) == (True, True)
    cancelled = press(desk, page, "Cancel")
    assert ("Check before saving" in cancelled.text, FIRST in names(final)) == (True, True)
    press(desk, press(desk, cancelled, "Save"), "Yes, go ahead")
    assert names(final) == [SECOND, "Es Raiguer"]


def test_an_old_page_does_nothing_to_a_source_that_was_taken_back(muro, final, desk, bring):
    bring(places=[1, 2])
    old = desk.get(PAGE)
    press(desk, press(desk, old, "Take these places back"), "Save")
    assert "no longer taken from that tournament" in press(desk, old, "Declines").text
    assert not final.entrants.exists()
