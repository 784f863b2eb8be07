import re

import pytest

from scoring.sheets.services import log
from scoring.sheets.services.sheets import agree
from tests.factories import JUDGE, ORGANIZER, TournamentFactory, enter, judge_client, match_of
from tests.reading import source, text

pytestmark = pytest.mark.django_db


def test_the_page_tells_the_score_the_plays_and_charts_each_game(visitor):
    match = match_of(TournamentFactory(game="cuarenta"), "P1")
    enter(match, "marcador 38-20", "caida A", "ronda B", "carton 22 16")
    page = text(visitor, match.get_absolute_url())
    assert "Chica 2 (1-0) · P1: 8 · P4: 2" in page
    assert "4 tantos" in page
    assert "P4: Ronda +2 0-2 Chica 1 P1: Caída +2 Chica to P1, 40-20" in page
    charts = re.findall(r'role="img"\s+aria-label="([^"]*)"', source(visitor, match.get_absolute_url()))
    assert charts[:2] == ["Chica 2: P1 8, P4 2", "Chica 1: P1 40, P4 20"]


def test_corrections_say_who_changed_what(visitor):
    match = match_of(TournamentFactory(game="cuarenta"), "P1")
    judge_client(match.tournament)
    sheet = enter(match, "caida A", "limpia B", "caida B").sheet
    log.correct(sheet, log.Correction("a", "amend", 1, "caida B"), ORGANIZER)
    log.correct(sheet, log.Correction("b", "void", 3), ORGANIZER)
    log.correct(sheet, log.Correction("c", "insert", 4, "ronda A"), ORGANIZER)
    enter(match, "deshacer", scorer=JUDGE)
    page = text(visitor, match.get_absolute_url())
    assert re.search(r"Undone: “Limpia, P4” judge · \w+ \d+ \w+, \d\d:\d\d", page)
    assert "“Ronda, P1” was added before “Caída, P4” The organizers" in page
    assert "Struck out: “Caída, P4” The organizers" in page
    assert "“Caída, P1” was replaced by “Caída, P4” The organizers" in page


def test_agreed_rules_are_shown_and_linked(visitor):
    match = match_of(TournamentFactory(open_options=["deck"]), "P1")
    judge_client(match.tournament)
    agree(log.open_sheet(match), {"deck": "26"}, "No signs", JUDGE)
    assert "26 cards, with the twos No signs Both pairs agreed before judge" in text(visitor, match.get_absolute_url())
    assert 'href="/rules/truc/?deck=26"' in source(visitor, match.get_absolute_url())


def test_the_acta_is_a_text_download(visitor):
    match = match_of(TournamentFactory(), "P1")
    enter(match, "envido A", "quiero B")
    response = visitor.get(f"{match.get_absolute_url()}acta.txt")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response["Content-Disposition"].startswith("attachment")
    assert "envido A\nquiero B" in response.content.decode()


def test_a_matchs_poll_changes_with_its_own_log_alone(visitor):
    event = TournamentFactory()
    match = match_of(event, "P1")
    enter(match, "envido A")
    poll = f"{match.get_absolute_url()}?lang=en&rev="
    poll += visitor.get(poll + "0")["X-Revision"]
    enter(match_of(event, "P2"), "resultado 2-0")
    assert visitor.get(poll).status_code == 204
    enter(match, "quiero B")
    assert "Quiero" in source(visitor, poll)
