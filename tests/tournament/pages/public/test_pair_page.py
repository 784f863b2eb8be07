import re
from datetime import UTC, datetime

import pytest

from tests.factories import TournamentFactory, enter, match_of, play_ready
from tests.reading import source, text
from tournament.entrants.services.entrants import add_pairs
from tournament.fixtures.services.schedule import postpone, set_round
from tournament.rosters.roster import Pair
from tournament.stages.services.draw_edits import admit_late_pair
from tournament.stages.services.draws import advance

pytestmark = pytest.mark.django_db

FAR_AHEAD = datetime(2099, 3, 6, 20, 30, tzinfo=UTC)


def headline(visitor, event, number):
    return re.search(r'class="headline"[^>]*>([^<]*)', source(visitor, f"/t/{event.slug}/pairs/{number}/"))[1]


@pytest.mark.parametrize(("query", "number"), [("nanos", 1), ("COLLEGUES", 2), ("perez ines", 3), ("2", 2), ("#3", 3)])
def test_a_pair_is_found_by_name_player_or_number(visitor, query, number):
    pairs = ["Los Ñaños", "Els Col·legues", Pair("Las 2 Veci", players=("Inés Pérez", "Ana"))]
    event = TournamentFactory(pairs=pairs)
    assert visitor.get(f"/t/{event.slug}/pairs/", {"q": query}).url == f"/t/{event.slug}/pairs/{number}/#own"


def test_a_search_forgives_punctuation_and_joining_words(visitor):
    pairs = ["José Pérez / Ana", "Zoe i Marcel·lí", "Els D'Alòs", "Falla Plaça del Pilar A", "Falla Plaça del Pilar B"]
    event = TournamentFactory(pairs=pairs)
    queries = ["perez, jose", "zoe y marcelli", "dalos", "pilar a", "pilar b", "d’alòs"]
    found = [visitor.get(f"/t/{event.slug}/pairs/", {"q": query}).url for query in queries]
    assert found == [f"/t/{event.slug}/pairs/{number}/#own" for number in (1, 2, 3, 4, 5, 3)]
    assert "0 pairs" in text(visitor, f"/t/{event.slug}/pairs/?q=,")


def test_a_pair_learns_from_others_results_whether_it_is_through(visitor):
    event = TournamentFactory(pairs=3, stages=[{"format": "groups", "advance": 2}, {}])
    address = f"/t/{event.slug}/pairs/1/"
    play_ready(event, slots__entrant__number=1)
    assert headline(visitor, event, 1) == "All its matches in this stage are played"
    revision = visitor.get(f"{address}?rev=0")["X-Revision"]
    play_ready(event)
    assert "Through to the next stage League: place 1 of 3" in text(visitor, f"{address}?lang=en&rev={revision}")
    assert headline(visitor, event, 3) == "Did not go through"


def test_a_pair_is_not_out_while_a_repechaje_is_to_come(visitor):
    event = TournamentFactory(pairs=5, stages=[{"format": "groups", "advance": 2}, {"role": "repechaje"}, {}])
    play_ready(event)
    assert [headline(visitor, event, number) for number in (2, 3)] == [
        "Through to the next stage",
        "All its matches in this stage are played",
    ]


def test_a_league_ends_with_a_champion_and_a_place_for_each(visitor):
    event = TournamentFactory(stages=[{"format": "groups"}])
    play_ready(event)
    assert [headline(visitor, event, number) for number in (1, 2, 3)] == ["Champions!", "Second place", "Third place"]
    assert "Its tournament is over Final ranking: place 4 of 4" in text(visitor, f"/t/{event.slug}/pairs/4/")


def test_several_hits_are_listed_in_spanish_order(visitor):
    event = TournamentFactory(pairs=["Los Osos", "Los Ñaños", "Los Nuevos", "Otras"])
    assert "3 pairs 3 Los Nuevos 2 Los Ñaños 1 Los Osos" in text(visitor, f"/t/{event.slug}/pairs/?q=los")


def test_the_headline_follows_a_pair_through_the_evening(visitor):
    event = TournamentFactory(pairs=8, tables=1)
    assert [headline(visitor, event, number) for number in (1, 4, 2, 3)] == [
        "Table 1, now, against P8",
        "Next to be called, against P5",
        "1 match ahead, then against P7",
        "2 matches ahead, then against P6",
    ]
    enter(match_of(event, "P1"), "resultado 2-0")
    assert headline(visitor, event, 1) == "Next: Semifinal, against Winner of no. 2"
    assert headline(visitor, event, 8) == "Knocked out: Quarter-final"
    play_ready(event)
    assert [headline(visitor, event, number) for number in (1, 2)] == ["Champions!", "Second place"]
    assert "Quarter-final Final ranking: shares place 5 of 8" in text(visitor, f"/t/{event.slug}/pairs/8/")


def test_dates_are_in_the_tournaments_zone(visitor):
    event = TournamentFactory(time_zone="America/Guayaquil")
    set_round(event.stages.get(), 1, FAR_AHEAD, "", "owner")
    assert headline(visitor, event, 1) == "Fri 06/03/2099 15:30, against P4"
    postpone(match_of(event, "P1"), None, "owner")
    assert headline(visitor, event, 1) == "Postponed, against P4"


def test_a_pairs_poll_ignores_other_tables_unless_it_is_in_the_queue(visitor):
    event = TournamentFactory(pairs=8, tables=2)

    def revisions():
        return [visitor.get(f"/t/{event.slug}/pairs/{number}/?rev=0")["X-Revision"] for number in (1, 3)]

    seated, queued = revisions()
    enter(match_of(event, "P4"), "resultado 2-0")
    assert revisions()[0] == seated
    assert revisions()[1] != queued
    enter(match_of(event, "P1"), "resultado 2-0")
    assert revisions()[0] != seated


def test_the_calendar_file_escapes_and_folds_names(visitor):
    name = "Ñ;,\\ " + "é" * 70
    event = TournamentFactory(pairs=[name, "P2"])
    set_round(event.stages.get(), 1, FAR_AHEAD, "Casal\r\nEND:VEVENT", "owner")
    file = source(visitor, f"/t/{event.slug}/pairs/1/calendar.ics")
    assert max(len(line.encode()) for line in file.split("\r\n")) <= 75
    lines = file.replace("\r\n ", "").split("\r\n")
    assert "DTSTART:20990306T203000Z" in lines
    assert rf"SUMMARY:Ñ\;\,\\ {'é' * 70} – P2" in lines
    assert r"LOCATION:Casal\nEND:VEVENT" in lines
    assert lines.count("END:VEVENT") == 1


def test_an_open_page_hears_when_a_late_pair_gives_the_stage_another_round(db, visitor):
    tournament = TournamentFactory(pairs=4, stages=[{"format": "swiss"}])
    play_ready(tournament)
    advance(tournament, "owner")
    enter(match_of(tournament, "P1"), "resultado 2-0")
    address = f"/t/{tournament.slug}/pairs/1/?lang=en&rev="
    revision = visitor.get(f"{address}0")["X-Revision"]
    [late] = add_pairs(tournament, [Pair("Els Tardans")], "owner")
    admit_late_pair(tournament.stages.get(), late, "owner")
    assert "Waiting for the next round" in visitor.get(address + revision).text
