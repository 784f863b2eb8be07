import re

import pytest
from django.urls import reverse

from tests.factories import TournamentFactory, enter, match_of, summaries
from tests.fixtures.event import event_in_mid_play
from tournament.entrants.services.withdrawals import withdraw
from tournament.hall.services.judge_links import create_link, revoke_link
from tournament.pages.printing.selectors.rounds import MAX_TILE_COLUMNS, MAX_TILE_ROWS, bracket_tiles, paper_rounds
from tournament.setup.services.tournaments import set_archived

HALL = "192.168.1.20:8000"


@pytest.fixture
def printed(desk, settings):
    """Gives a print page's text, as an organizer sees it at the laptop's address in the hall."""
    settings.ALLOWED_HOSTS = ["*"]

    def page(name, tournament, *arguments):
        response = desk.get(reverse(name, args=[tournament.slug, *arguments]), headers={"Host": HALL})
        assert response.status_code == 200
        tournament.refresh_from_db()
        return response.text

    return page


def codes(page):
    return re.findall(r'class="qr" role="img" aria-label="([^"]+)"', page)


def test_every_link_of_the_menu_opens_and_holds_nothing_private(desk, printed):
    links = set(re.findall(r'href="(/o/falles/print/[^"]+)"', printed("print_menu", event_in_mid_play())))
    assert len(links) > 15
    for link in links:
        page = desk.get(link)
        assert page.status_code == 200, link
        assert "600111222" not in page.text
        assert "nothing to print" not in page.text


def test_table_cards_carry_the_public_address_and_note_it(printed):
    tournament = TournamentFactory(slug="copa", tables=3)
    assert codes(printed("print_cards", tournament)) == [f"http://{HALL}/t/copa/"] * 3
    assert tournament.printed_origin == f"http://{HALL}"
    assert not tournament.judge_links.exists()


def test_where_players_keep_score_each_table_has_its_own_link_made_once(printed):
    tournament = TournamentFactory(tables=2, players_keep_score=True)
    first = codes(printed("print_cards", tournament))
    links = list(tournament.judge_links.all())
    assert [(link.tables, link.for_players) for link in links] == [([1], True), ([2], True)]
    assert first == [f"http://{HALL}{link.get_absolute_url()}" for link in links]
    assert codes(printed("print_cards", tournament)) == first
    revoke_link(links[1], "owner")
    kept, renewed = codes(printed("print_cards", tournament))
    assert kept == first[0]
    assert renewed != first[1]


def test_without_tables_the_page_says_how_to_set_them(printed):
    tournament = TournamentFactory()
    assert "No tables are set" in printed("print_cards", tournament)
    assert tournament.printed_origin == ""


def test_judges_cards_leave_out_revoked_links(printed):
    tournament = TournamentFactory()
    link = create_link(tournament, "Amparo", [], "owner")
    revoke_link(create_link(tournament, "Toni", [], "owner"), "owner")
    assert codes(printed("print_judges", tournament)) == [f"http://{HALL}{link.get_absolute_url()}"]


def test_a_poster_warns_of_a_code_that_nobody_could_open(desk):
    tournament = TournamentFactory(is_public=False)
    set_archived(tournament, True, "owner")
    page = desk.get(reverse("print_poster", args=[tournament.slug]), headers={"Host": "127.0.0.1:8000"}).text
    assert "only this computer can open" in page
    assert "This tournament is private" in page


def test_an_acta_shows_what_was_agreed_and_corrected(printed):
    tournament = event_in_mid_play()
    page = printed("print_acta", tournament, tournament.matches.get(stage__number=2, number=1).pk)
    assert "Agreed by both pairs before judge" in page
    assert "Sense senyes" in page
    assert "Undone: “Wins the hand, Col·legues”" in page
    assert "“Final score from paper 18-7” was replaced by “Final score from paper 18-9”" in page
    assert page.count("Signature") == 3
    assert "has not confirmed" in printed("print_acta", tournament, summaries(tournament, section="third_place")[0].id)


def test_an_acta_says_how_its_match_stands_whatever_the_log_holds(printed):
    tournament = TournamentFactory()
    match = match_of(tournament, "P1", "P4")
    enter(match, "gana A")
    assert "This match has not ended." in printed("print_acta", tournament, match.pk)
    assert "Winner of no. 1" in printed("print_acta", tournament, tournament.matches.get(is_final=True).pk)
    withdraw(tournament.entrants.get(name="P1"), "owner")
    assert "Match to P4 by walkover (0-2)" in printed("print_acta", tournament, match.pk)


@pytest.mark.parametrize(("pairs", "format"), [(2, "knockout"), (37, "knockout"), (130, "double_elimination")])
def test_tiles_fit_a_page_and_hold_every_match(db, pairs, format):
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": format}])
    tiles = bracket_tiles(tournament.stages.get())
    assert all(tile.rows <= MAX_TILE_ROWS and len(tile.columns) <= MAX_TILE_COLUMNS for tile in tiles)
    shown = {
        summary.id
        for tile in tiles
        for column in tile.columns
        for summary in column.summaries
        if summary.state != "bye"
    }
    assert shown == {summary.id for summary in summaries(tournament)}


@pytest.mark.parametrize("format", ["groups", "swiss"])
def test_the_odd_pair_out_is_named_as_resting(db, format):
    first = paper_rounds(TournamentFactory(pairs=5, stages=[{"format": format}]).stages.get())[0]
    playing = [seat.name for summary in first.summaries for seat in summary.seats]
    assert sorted(playing + first.resting) == ["P1", "P2", "P3", "P4", "P5"]
    assert len(first.resting) == 1
