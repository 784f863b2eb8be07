"""Phones, addresses and logins, wherever somebody typed them or a page would show them."""

import pytest
from django.urls import reverse

from tests.exposure import holding, on_the_site, published
from tests.factories import JUDGE, TournamentFactory, enter, judge_client, summaries
from tests.forms import press
from tests.reading import text
from tournament.models import Tournament
from tournament.rosters.private import sift
from tournament.rosters.reader import read_text
from tournament.rosters.roster import Pair

EMAIL, PHONE = "ana.perez1990123@example.org", "699111222"
COPA, LEAGUE = "/tournaments/copa", [{"format": "groups"}]


@pytest.mark.parametrize("typed", ["Ana y Luis {}", "Ana ({}) y Luis", "Ana y Luis, correo: {}", "Ana y Luis <{}>"])
def test_an_address_leaves_a_lists_name(typed):
    pair = read_text(f"{typed.format(EMAIL)}\nEva y Pep").pairs[0]
    assert (pair.name, pair.email, pair.phone) == ("Ana y Luis", EMAIL, "")


@pytest.mark.parametrize(
    "name",
    [
        *("L@s Prim@s", "Amig@s.Unidos", "@losdelbar", "C/ Mayor 123, 46001 València", "Av. del Port 120 3 46023"),
        *("Av. Amazonas N34-451, 170135 Quito", "Casal (39.4699, -0.3763)", "Km 12,5 de la CV-500, nave 14"),
    ],
)
def test_what_is_no_email_and_no_phone_stays(name):
    assert sift(name).public == name


def test_a_table_has_a_column_of_addresses_and_no_phone_in_a_venue():
    pair = read_text(f"Pareja;Correo;Local\nEls Bons;{EMAIL};Bar Pepe, tel. {PHONE}").pairs[0]
    assert (pair.email, pair.venue, pair.phone) == (EMAIL, "Bar Pepe", PHONE)


def test_the_api_moves_them_and_says_so(api, visitor):
    entrants = [
        {"name": f"Ana y Luis {EMAIL}", "venue": f"Bar Pepe {PHONE}"},
        {"name": "Eva y Pep", "phone": "600000001"},
    ]
    body = {"slug": "copa", "name": "Copa", "game": "truc", "venue": "Casal 961000111", "entrants": entrants}
    replies = {
        EMAIL: api("post", "/tournaments", body | {"stages": LEAGUE}),
        "611222333": api("post", f"{COPA}/entrants", {"name": "Els Bons", "players": ["Toni 611222333", "Rosa"]}),
        "622333444": api("patch", f"{COPA}/entrants/2", {"venue": "Ca Eva (622333444)"}),
        "633444555": api("post", f"{COPA}/entrants/3/substitute", {"leaving": "Rosa", "joining": "Pau 633444555"}),
        "962000222": api("patch", COPA, {"venue": "Casal, tel. 962000222"}),
    }
    api("post", f"{COPA}/advance")
    match = api("get", f"{COPA}/matches").json()[0]["id"]
    replies |= {
        "963000333": api("put", f"{COPA}/stages/1/rounds/1", {"venue": "Bar Sol 963000333"}),
        "964000444": api("put", f"/matches/{match}/fixture", {"venue": "Bar Mar 964000444"}),
        "965000555": api("post", f"{COPA}/stages/1/calendar", {"text": "2;15/01/2040 21:00;Bar Río 965000555"}),
    }
    assert [detail for detail, reply in replies.items() if detail not in " ".join(reply.json()["notices"])] == []
    stored = [
        (each["name"], each["venue"], each["phone"], each["email"]) for each in api("get", f"{COPA}/entrants").json()
    ]
    assert stored == [
        ("Ana y Luis", "Bar Pepe", PHONE, EMAIL),
        ("Eva y Pep", "Ca Eva", "600000001 / 622333444", ""),
        ("Els Bons", None, "611222333 / 633444555", ""),
    ]
    assert api("get", COPA).json()["venue_contacts"].splitlines() == [
        *("Casal: 961000111", "Casal: 962000222", "Bar Sol: 963000333", "Bar Mar: 964000444", "Bar Río: 965000555")
    ]
    assert holding(on_the_site(visitor, Tournament.objects.get()), PHONE, "961000111", *replies) == []


def test_the_pages_move_them_and_say_so(desk):
    tournament = TournamentFactory(slug="copa", stages=LEAGUE)
    page = press(desk, desk.get("/o/copa/pairs/1/"), "Save", name=f"P1 {EMAIL}", venue=f"Bar {PHONE}").text
    assert (f"{EMAIL} was read as the e-mail" in page, f"{PHONE} was read as the phone" in page) == (True, True)
    assert tournament.entrants.values_list("name", "venue", "phone", "email").first() == ("P1", "Bar", PHONE, EMAIL)
    assert (
        "961000111 will not be public"
        in press(desk, desk.get(reverse("event", args=["copa"])), "Save", venue="Casal 961000111").text
    )
    assert Tournament.objects.values_list("venue", "venue_contacts").get() == ("Casal", "Casal: 961000111")


def test_a_copy_has_only_the_phones_and_homes_that_are_ticked(api, desk, monkeypatch):
    pairs = [Pair("Bar Pepe", venue="Bar Pepe"), Pair("Ana 655444333", venue="Casa de Ana, C/ Olmo 3"), "P3", "P4"]
    description = f"Llamad al [699 11 12 22](tel:{PHONE}), o a {EMAIL}"
    league = TournamentFactory(
        slug="copa", pairs=pairs, stages=[{"format": "groups", "legs": 2}], description=description
    )
    api("post", f"{COPA}/stages/1/season", {"first_day": "2040-01-06"})
    league.refresh_from_db()
    listed = api("get", f"{COPA}/publish/preview").json()
    assert listed == {
        "phones": ["655444333", "699 11 12 22", PHONE, EMAIL],
        "venues": [each.venue for each in pairs[:2]],
    }
    plain, ticked = published(league), published(league, keep=[EMAIL, pairs[1].venue])
    assert holding(plain, *listed["phones"], "Olmo") == []
    assert all(holding(plain, each) for each in ("Bar Pepe", "Llamad al"))
    assert (bool(holding(ticked, EMAIL)), holding(ticked, PHONE, "655444333")) == (True, [])
    assert {address.rpartition(".")[2] for address in holding(ticked, "Olmo")} >= {"html", "ics"}

    started = []
    monkeypatch.setattr("tournament.pages.publishing.views.start_job", started.append)
    page = desk.get("/o/copa/data/publish/")
    assert "Olmo" in page.text
    press(desk, page, "Make the copy")
    press(desk, desk.get("/o/copa/data/publish/"), "Make the copy", keep=[EMAIL])
    assert [each.kept for each in started] == [(), (EMAIL,)]


def test_a_public_acta_signs_for_an_organizer_by_role(api, visitor):
    tournament = TournamentFactory()
    judge_client(tournament)
    match = summaries(tournament)[0].id
    enter(summaries(tournament)[0], "gana A")
    enter(summaries(tournament)[0], "gana B", scorer=JUDGE)
    assert "The organizers, judge" in text(visitor, f"{tournament.get_absolute_url()}matches/{match}/acta.txt")
    assert [row["author"] for row in visitor.get(f"/api/v1/matches/{match}/log").json()] == ["The organizers", "judge"]
    assert [row["author"] for row in api("get", f"/matches/{match}/log").json()] == ["owner", "judge"]


@pytest.mark.parametrize(("answer", "is_public"), [("True", True), ("False", False), (None, True)])
def test_the_new_form_asks_who_can_see_it(desk, answer, is_public):
    page = desk.get("/new/?game=truc")
    assert "Who can see it" in page.text
    press(desk, page, "Create, and add the pairs", name="Copa", is_public=answer)
    assert Tournament.objects.get().is_public is is_public


@pytest.mark.parametrize("name", ["Paco 688000777", f"Paco {EMAIL}"])
def test_a_judges_name_takes_no_phone_or_address(desk, name):
    event = TournamentFactory()
    page = desk.post(f"/o/{event.slug}/judges/", {"name": name})
    assert ("Names are public" in page.text, name in page.text, event.judge_links.count()) == (True, True, 0)
