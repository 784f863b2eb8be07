"""What the public is told of a consolation."""

import pytest

from tests.factories import TournamentFactory, play_ready
from tests.forms import press

pytestmark = pytest.mark.django_db


def test_its_winners_are_named_and_the_ranking_says_which_places_it_decided(desk, visitor):
    tournament = TournamentFactory(slug="copa", pairs=8, language="en", stages=[{}, {"role": "consolation"}])
    assert "Play it before the one above" not in desk.get("/o/copa/stages/").text
    play_ready(tournament)
    press(desk, press(desk, desk.get("/o/copa/stages/2/"), "Make the draw"), "Publish the draw")
    assert "Won by" not in visitor.get("/t/copa/standings/").text
    play_ready(tournament)
    final = tournament.matches.get(stage__number=2, is_final=True)
    winner = final.slots.get(side=final.winner).entrant.name
    pages = [visitor.get(f"/t/copa/{page}").text for page in ("", "standings/", "hall/")] + [desk.get("/o/copa/").text]
    assert [f"Consolation: <strong>Won by {winner}</strong>" in page for page in pages] == [True] * 4
    fifth = next(row for row in pages[1].split("<tr>") if f">{winner}</a>" in row)
    assert ('rank">5<' in fifth, "Quarter-final · Consolation: place 1" in fifth) == (True, True)
