import pytest
from django.test import Client

from tests.factories import TournamentFactory, enter, judge_client, play_ready, summaries
from tests.reading import crawl, source
from tournament.fixtures.services.schedule import set_round
from tournament.models import Entrant
from tournament.stages.services.drafts import draft
from tournament.stages.services.rounds import draft_next_round

pytestmark = pytest.mark.django_db

MARKUP = '"><svg onload=x>'


def addresses(event):
    match = f"matches/{summaries(event)[0].id}/"
    pages = ("", "now/", "stages/1/", "standings/", "calendar/", "statistics/", "hall/", match, f"{match}acta.txt")
    pair = ("pairs/", "pairs/1/", "pairs/1/calendar.ics", "pairs/1/stages/1/")
    return [f"/t/{event.slug}/{page}" for page in (*pages, *pair)]


def test_a_private_tournament_is_missing_for_strangers_and_never_shared(visitor):
    event = TournamentFactory(is_public=False)
    judge = judge_client(event)
    for address in addresses(event):
        assert visitor.get(address).status_code == visitor.get(f"{address}?lang=en&rev=0").status_code == 404
        reply = judge.get(f"{address}?lang=en&rev=0")
        assert reply.status_code in (200, 302)
        assert reply["Cache-Control"] == "private, no-cache"


def test_a_public_poll_is_the_same_for_the_organizer_and_a_stranger(desk):
    event = TournamentFactory()
    for address in addresses(event)[:8]:
        own, strangers = (client.get(f"{address}?lang=ca&rev=0") for client in (desk, Client()))
        assert own.content == strangers.content
        assert own["Cache-Control"].startswith("public")
        assert not own.cookies


def test_tracking_tags_stay_out_of_the_polled_address(visitor):
    event = TournamentFactory()
    assert f'hx-get="/t/{event.slug}/now/?page=2&amp;lang=en"' in source(visitor, f"/t/{event.slug}/now/?utm=x&page=2")


def test_contact_details_and_applicants_are_on_no_page(visitor):
    event = TournamentFactory()
    event.entrants.update(phone="600123123", document="X1234567")
    Entrant.objects.create(tournament=event, number=9, seed=9, name="Applicant", status="applied")
    everything = "".join(crawl(visitor, event).values())
    assert not any(secret in everything for secret in ("600123123", "X1234567", "Applicant"))
    assert visitor.get(f"/t/{event.slug}/pairs/9/").status_code == 404
    assert "0 pairs" in source(visitor, f"/t/{event.slug}/pairs/?q=600123123")


def test_a_draft_stage_is_hidden(visitor):
    event = TournamentFactory(drawn=False)
    draft(event.stages.get(), "owner")
    assert "/matches/" not in "".join(crawl(visitor, event).values())
    assert visitor.get(f"/t/{event.slug}/stages/1/").status_code == 404
    assert visitor.get(event.matches.first().get_absolute_url()).status_code == 404


def test_a_draft_swiss_round_is_hidden(visitor):
    event = TournamentFactory(stages=[{"format": "swiss"}])
    play_ready(event)
    draft_next_round(event.stages.get(), "owner")
    everything = "".join(crawl(visitor, event).values()) + source(visitor, f"/t/{event.slug}/stages/1/?round=2")
    assert "Round 1" in everything
    assert "Round 2" not in everything


def test_names_stay_text_everywhere(visitor):
    event = TournamentFactory(pairs=2, tables=1, name=MARKUP, announcement=MARKUP, stages=[{"name": MARKUP}])
    event.entrants.update(name=MARKUP, club=MARKUP, players=[MARKUP])
    set_round(event.stages.get(), 1, event.created_at, MARKUP, "owner")
    enter(summaries(event)[0], "piedras A envido 2", f"nota {MARKUP}", "deshacer", "abandona B")
    pages = [page for page in crawl(visitor, event).values() if page.startswith("<!doctype")]
    assert len(pages) > 10
    assert all("&lt;svg onload" in page and "<svg onload" not in page for page in pages)
