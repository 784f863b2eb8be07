"""The secretary's page, as the weeks go by."""

from datetime import datetime, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import press
from tests.reading import source
from tests.scoring.pairs.conftest import ALOS, FIRST_NIGHT, MADRID, PILAR
from tournament.core.words.whatsapp import whatsapp_address
from tournament.fixtures.services.schedule import postpone, set_round
from tournament.models import Match


def counts(api, league):
    return {
        name: len(listed) for name, listed in api("get", f"/tournaments/{league.slug}/week").json().items() if listed
    }


def test_a_match_is_overdue_from_the_morning_after(league, api, clock):
    assert counts(api, league) == {"coming": 4}
    enter(summaries(league, round__number=1)[0], "resultado 2-0")
    clock.move_to(datetime(2027, 3, 20, 0, 1, tzinfo=MADRID))
    assert counts(api, league) == {"overdue": 1, "coming": 2, "played": 1}
    clock.move_to(datetime(2027, 4, 2, 23, 59, tzinfo=MADRID))  # in summer time
    assert counts(api, league) == {"overdue": 3, "coming": 2}
    clock.shift(timedelta(minutes=2))
    assert counts(api, league) == {"overdue": 5}


def test_a_match_put_off_with_no_date_is_not_forgotten(league, api):
    postpone(Match.objects.get(pk=summaries(league, round__number=3)[0].id), None, "owner")
    assert counts(api, league) == {"overdue": 1, "coming": 4}


def test_in_a_break_it_shows_the_next_week_with_matches(league, api, clock):
    clock.move_to(FIRST_NIGHT - timedelta(days=60))
    assert counts(api, league) == {"coming": 2}


def test_a_reminder_holds_only_the_link_of_the_pair_that_it_goes_to(league, phones, desk):
    phones[PILAR].report(ALOS, "2-0")
    page = source(desk, f"/o/{league.slug}/week/")
    assert [name for name, phone in phones.items() if phone.home in page] == [ALOS]
    assert "whatsapp://send?phone=34600112233&" in page
    assert "wa.me" not in page


def test_a_number_with_no_country_is_not_guessed():
    assert whatsapp_address("Hola, què tal", "600 11 22 33") == "whatsapp://send?text=Hola%2C%20qu%C3%A8%20tal"
    typed = ["+593 0991234567", "+5930991234567", "00593 (0)99 123 4567", "+44 (0)7700 900123", "+39 06 1234 5678"]
    dialled = [*["593991234567"] * 3, "447700900123", "390612345678"]
    assert [whatsapp_address("", each) for each in typed] == [f"whatsapp://send?phone={each}&text=" for each in dialled]


def test_the_secretary_confirms_only_what_was_on_the_page(league, phones, desk):
    phones[PILAR].report(ALOS, "2-0")
    old_page = desk.get(f"/o/{league.slug}/week/")
    phones[PILAR].report(ALOS, "0-2")
    assert "Someone else has written" in press(desk, old_page, "Confirm 2-0").text
    assert match_of(league, PILAR, ALOS).awaits_confirmation


def test_links_are_switched_on_from_their_page(desk, visitor):
    league = TournamentFactory(pairs=[PILAR, ALOS], stages=[{"format": "groups"}])
    page = press(desk, desk.get(f"/o/{league.slug}/pairs/links/"), "Save", players_keep_score="on")
    home = league.entrants.get(name=PILAR).links.get().get_absolute_url()
    assert home in page.text
    assert "Zoe" in source(visitor, home)


def test_its_queries_do_not_grow(desk, clock):
    def queries(pairs):
        league = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}], players_keep_score=True)
        for number in (1, 2, 3):
            set_round(league.stages.get(), number, FIRST_NIGHT + timedelta(weeks=number - 2), "", "owner")
        play_ready(league, round__number=2)
        with CaptureQueriesContext(connection) as made:
            source(desk, f"/o/{league.slug}/week/")
        return len(made)

    assert queries(4) == queries(12)


def test_every_typed_result_is_saved_and_a_refused_one_stays_in_its_box(league, desk):
    one, other, third = (summary.id for summary in summaries(league, round__number__lte=2)[:3])
    typed = {f"result-{one}": "2-0", f"result-{other}": "3-3", f"result-{third}": "1-2"}
    answer = press(desk, desk.get(f"/o/{league.slug}/week/"), "Save", **typed).text
    assert {summary.id for summary in summaries(league, state="done")} == {one, third}
    assert f'name="result-{other}" value="3-3"' in answer
