import json
import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from scoring.transfer.services.erasing import erase
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.pictures import picture_file
from tests.refusals import refused
from tournament.core.errors import Problem
from tournament.event.selectors.pictures import logo_of
from tournament.event.services import MAX_OF_A_KIND, remove_picture, set_picture
from tournament.event.words import prose
from tournament.models import PictureFile, Tournament
from tournament.pages.public.selectors.home import CARDS_A_PAGE
from tournament.rosters.roster import Pair
from tournament.series.selectors.editions import read_edition
from tournament.setup.services.copying import copy_tournament

DETAILS = {
    "starts_at": "2040-03-15T21:30",
    "venue": "Casal del Pilar",
    "description": "Open to **all**\r\nBring cards",
    "fee_cents": "12,50",
    "currency": "€",
    "prizes": "A ham\r\nA cheese",
    "contact": "Amparo",
    "terms": "No signs",
}
FORM = "/o/copa/settings/event/"


@pytest.fixture
def copa(owner):
    pairs = [Pair("P1", club="El Pilar"), "P2", "P3"]
    return TournamentFactory(slug="copa", time_zone="Europe/Madrid", pairs=pairs, drawn=False, signup_is_open=True)


def upload(desk, kind, data, name=""):
    fields = {"name": name, "file": SimpleUploadedFile("picture.png", data)}
    return desk.post(f"/o/copa/settings/pictures/add/{kind}/", fields, follow=True)


def test_details_and_pictures_reach_every_page(copa, desk):
    assert desk.post(FORM, DETAILS).status_code == 302
    upload(desk, "logo", picture_file())
    upload(desk, "sponsor", picture_file("blue"), "Bar Pepe")
    upload(desk, "crest", picture_file("green"), "el pilar")
    for address in ("/t/copa/", "/t/copa/signup/", "/t/copa/hall/?slide=sponsors-0-0-0-0-0", "/o/copa/print/poster/"):
        page = desk.get(address).text
        for shown in ("2040, 21:30", "Casal del Pilar", "Bar Pepe", logo_of(copa).get_absolute_url()):
            assert shown in page, address
        assert copa.pictures.get(kind="crest").get_absolute_url() in page, address
    page = desk.get("/t/copa/").text
    for shown in ("<strong>all</strong>", "12.50\xa0€ a pair", "A ham<br>A cheese", "No signs"):
        assert shown in page
    assert copa.pictures.get(kind="crest").get_absolute_url() in desk.get("/t/copa/pairs/").text
    assert "15/03/2040 21:30" in desk.get("/o/copa/settings/audit/").text


def test_a_tournament_with_no_details_shows_none(copa, visitor):
    assert "About the tournament" not in visitor.get("/t/copa/").text


def test_only_a_form_that_is_out_of_date_is_refused(copa, desk):
    desk.post(FORM, DETAILS)
    seen = DETAILS | {"starts_at": "2040-03-15 21:30:00", "fee_cents": "12.50", "fee_is_per_player": "False"}
    opened = DETAILS | {f"initial-{name}": value for name, value in seen.items()}
    assert desk.post(FORM, opened | {"venue": "Russafa"}).status_code == 302
    page = desk.post(FORM, opened | {"contact": "Ximo"}).text
    assert all(text in page for text in ("This has changed", "Russafa", "Ximo"))


@pytest.mark.parametrize("bad", [{"fee_cents": "1.000"}, {"fee_cents": "-1"}, {"starts_at": "0001-01-01T00:00"}])
def test_a_slip_is_refused_and_the_rest_kept(copa, desk, bad):
    reply = desk.post(FORM, DETAILS | bad)
    assert list(reply.context["form"].errors) == list(bad)
    assert "Bring cards" in reply.text


def test_markdown_gives_only_text_and_ordinary_links():
    html = prose("# Title\n<b>x</b> ![a](https://example.org/a.png) [b](javascript:x) [c](/o/) [d](tel:123)")
    assert html.startswith("<h3>")
    assert not any(text in html for text in ("<b>", "<img", 'href="j', 'href="/'))
    assert 'href="tel:123"' in html


def test_markdown_keeps_a_clauses_number_and_a_times_sign():
    assert re.findall(r'<li value="(\d+)">(\w+)', prose("1. Uno\n5. Cinco\n7) Siete\n- Suelta")) == [
        ("1", "Uno"),
        ("5", "Cinco"),
        ("7", "Siete"),
    ]
    assert prose("2*100 y 3*50, 5€*2 y 4*(1+1)") == "<p>2*100 y 3*50, 5€*2 y 4*(1+1)</p>\n"
    assert prose("*2*100* y **3*50**") == "<p><em>2*100</em> y <strong>3*50</strong></p>\n"


@pytest.mark.parametrize(
    ("is_open", "closes", "is_said"), [(True, 2020, True), (False, 2040, True), (True, 2040, False), (False, 0, False)]
)
def test_its_page_says_that_sign_up_has_closed(db, visitor, is_open, closes, is_said):
    closing = datetime(closes, 1, 1, tzinfo=UTC) if closes else None
    event = TournamentFactory(drawn=False, signup_is_open=is_open, signup_closes_at=closing)
    assert ("Sign-up has closed." in visitor.get(event.get_absolute_url()).text) == is_said


def test_sign_up_that_is_closed_by_hand_says_so_and_can_be_reopened(api, visitor):
    TournamentFactory(slug="copa", drawn=False, signup_is_open=True)
    api("patch", "/tournaments/copa", {"signup_is_open": False})
    assert "Sign-up has closed." in visitor.get("/t/copa/").text
    api("patch", "/tournaments/copa", {"signup_is_open": True})
    assert "Sign up your pair" in visitor.get("/t/copa/").text


def test_a_match_and_a_table_show_the_crest_of_each_pairs_club(db, visitor):
    pairs = [Pair("Uno", club="El Pilar"), Pair("Dos", club="La Mercé")]
    event = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    crest = set_picture(event, "crest", "el pilar", picture_file(), "owner").get_absolute_url()
    for page, times in (("stages/1/", 3), ("standings/", 1)):  # its match, and its row and column of the cross table
        html = visitor.get(f"/t/{event.slug}/{page}").text
        assert re.findall(rf'(?s)src="{crest}".*?(Uno|Dos)', html) == ["Uno"] * times, page


def test_the_api_takes_a_moment_or_a_day(api):
    body = {"slug": "copa", "name": "Copa", "game": "truc", "time_zone": "Europe/Madrid", "venue": "Casal"}
    made = api("post", "/tournaments", body | {"starts_at": "2040-03-15", "description": "a\r\nb\0"}).json()
    assert datetime.fromisoformat(made["starts_at"]) == datetime(2040, 3, 14, 23, tzinfo=UTC)
    assert (made["venue"], made["description"]) == ("Casal", "a\nb")
    moved = api("patch", "/tournaments/copa", {"time_zone": "UTC"}).json()
    assert moved["starts_at"] == "2040-03-15T00:00:00Z"
    timed = api("patch", "/tournaments/copa", {"starts_at": "2040-03-15T20:00:00Z"}).json()
    assert timed["starts_at"] == "2040-03-15T20:00:00Z"
    for bad in ("0001-01-01T00:00:00Z", "2040-03-15T20:00:00", "soon"):
        assert api("patch", "/tournaments/copa", {"starts_at": bad}).status_code == 422
    assert api("patch", "/tournaments/copa", {"starts_at": None}).json()["starts_at"] is None


@pytest.mark.parametrize(
    ("closing", "warning"),
    [("2040-03-15T23:00", ""), ("2040-03-16T00:30", "Check both dates"), ("2020-03-15T20:00", "nobody can sign up")],
)
def test_a_doubtful_closing_time_is_pointed_out_on_both_forms(copa, desk, closing, warning):
    desk.post(FORM, DETAILS, follow=True)
    signup = reverse("signup_settings", args=["copa"])
    for address, fields in ((signup, {"signup_is_open": "on", "signup_closes_at": closing}), (FORM, DETAILS)):
        saved, *warnings = map(str, desk.post(address, fields, follow=True).context["messages"])
        assert (saved, [warning in each for each in warnings]) == ("Saved.", [True] if warning else [])


def test_sign_up_closes_by_itself(copa, visitor):
    closing = timezone.now() + timedelta(hours=1)
    Tournament.objects.update(signup_closes_at=closing)
    assert "Sign up your pair" in visitor.get("/t/copa/").text
    with time_machine.travel(closing):
        assert "Sign up your pair" not in visitor.get("/t/copa/").text
        page = visitor.post("/t/copa/signup/", {"name": "Latecomers"}).text
    assert "Sign-up is closed" in page
    assert "Latecomers" in page


def test_the_desk_totals_the_fees(copa, desk):
    assert "Fees paid" not in desk.get("/o/copa/").text
    desk.post(FORM, DETAILS)
    copa.entrants.filter(number=1).update(paid=True)
    page = desk.get("/o/copa/").text
    assert "<strong>12.50\xa0€</strong>" in page
    assert "2 pairs still owe 25\xa0€" in page


def test_a_private_tournaments_pictures_are_private(copa, desk, visitor):
    address = set_picture(copa, "logo", "", picture_file(), "owner").get_absolute_url()
    assert visitor.get(address)["Content-Type"] == "image/png"
    Tournament.objects.update(is_public=False)
    assert visitor.get(address).status_code == 404
    assert "no-store" in desk.get(address)["Cache-Control"]


def test_a_refused_file_keeps_the_name(copa, desk):
    page = upload(desk, "sponsor", b"%PDF-1.4", "Bar Pepe").text
    assert "is not a PNG" in page
    assert 'value="Bar Pepe"' in page


def test_an_old_page_does_not_remove_a_newer_picture(copa, desk):
    old, new = (set_picture(copa, "logo", "", picture_file(colour), "owner") for colour in ("red", "blue"))
    for seen, left in ((old, 1), (new, 0), (new, 0)):
        desk.post("/o/copa/settings/pictures/remove/", {"picture": seen.pk, "digest": seen.digest, "confirmed": 1})
        assert copa.pictures.count() == left


def test_sponsors_have_a_limit(copa):
    for number in range(MAX_OF_A_KIND["sponsor"]):
        set_picture(copa, "sponsor", f"Bar {number}", None, "owner")
    with refused("too_many_pictures"):
        set_picture(copa, "sponsor", "One more", None, "owner")


def test_an_export_and_a_copy_carry_them(copa, desk, owner):
    desk.post(FORM, DETAILS)
    logo = set_picture(copa, "logo", "", picture_file(), "owner")
    set_picture(copa, "sponsor", "Bar Pepe", None, "owner")
    copa.refresh_from_db()
    imported = import_tournament(export_tournament(copa)).tournament
    copy = copy_tournament(copa, "Next", owner, with_pairs=False)
    for other in (imported, copy):
        assert (logo_of(other).data, other.pictures.count(), other.fee_cents) == (logo.data, 2, 1250)
    assert (imported.starts_at, copy.starts_at) == (copa.starts_at, None)


def test_a_picture_is_stored_once_and_goes_with_the_last_that_shows_it(copa, owner):
    logo = set_picture(copa, "logo", "", picture_file(), "owner")
    data = logo.data
    set_picture(copa, "sponsor", "Bar Pepe", picture_file(), "owner")
    imported = import_tournament(export_tournament(copa)).tournament
    copy = copy_tournament(copa, "Next", owner, with_pairs=False)
    assert PictureFile.objects.count() == 1
    remove_picture(copa, logo.pk, logo.digest, "owner")
    erase(copa)
    erase(imported)
    assert logo_of(copy).data == data
    blue = set_picture(copy, "logo", "", picture_file("blue"), "owner")
    sponsor = set_picture(copy, "sponsor", "Bar Pepe", picture_file("green"), "owner")
    assert {each.digest for each in PictureFile.objects.all()} == {blue.digest, sponsor.digest}
    remove_picture(copy, blue.pk, blue.digest, "owner")
    assert PictureFile.objects.get().digest == sponsor.digest
    erase(copy)
    assert not PictureFile.objects.exists()


@pytest.mark.parametrize(("column", "value"), [("encoded", "PHN2Zy8+"), ("encoded", "ñ"), ("digest", "a/b")])
def test_an_import_checks_its_pictures(copa, column, value):
    set_picture(copa, "logo", "", picture_file(), "owner")
    document = json.loads(export_tournament(copa))
    document["pictures"][0][column] = value
    with pytest.raises(Problem, match=rf"pictures\[0\].{column}"):
        import_tournament(json.dumps(document).encode())


def test_a_series_dates_undated_matches_by_their_tournament(owner):
    tournament = TournamentFactory(pairs=2, starts_at=datetime(2019, 3, 15, 20, tzinfo=UTC))
    play_ready(tournament)
    assert [str(match.day) for match in read_edition(tournament).matches] == ["2019-03-15"]


def test_the_home_page_shelves_tournaments_and_follows_their_scores(copa, desk, visitor):
    live, finished = TournamentFactory(pairs=2), TournamentFactory(pairs=2)
    early = TournamentFactory(pairs=2, starts_at=timezone.now() + timedelta(days=1))
    TournamentFactory(drawn=False, is_public=False)
    play_ready(finished)

    def cards():
        return visitor.get("/").context["public"]["page"].items

    assert [card.tournament for card in cards()] == [live, early, copa, finished]
    assert cards()[-1].outline.champion == "P1"
    enter(summaries(live)[0], "gana A")
    assert cards()[0].scores[0].lines[0].score + cards()[0].scores[0].lines[0].games > 0
    assert all(
        step in desk.get("/").text for step in ("Choose who is in the draw", "Go to the desk", "Copy for next year")
    )


def test_a_leagues_card_names_its_leader_unless_two_are_level(visitor):
    league = TournamentFactory(pairs=4, stages=[{"format": "groups"}])

    def leader():
        return visitor.get("/").context["public"]["page"].items[0].outline.leader

    assert leader() == ""
    first, second = summaries(league)[:2]
    enter(first, "resultado 2-0")
    assert (leader(), "Top of the table" in visitor.get("/").text) == (first.seats[0].name, True)
    enter(second, "resultado 2-0")
    assert leader() == ""


def test_the_home_pages_queries_do_not_grow_with_the_site(copa, visitor):
    def queries():
        visitor.get("/")
        with CaptureQueriesContext(connection) as made:
            assert len(visitor.get("/").context["public"]["page"].items) <= CARDS_A_PAGE
        return len(made)

    alone = queries()
    Tournament.objects.bulk_create(Tournament(slug=f"t{number}", name="T", game="truc") for number in range(300))
    assert queries() == alone
