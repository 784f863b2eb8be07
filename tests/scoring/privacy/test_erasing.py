"""What an erasure takes, what it leaves, whom it reaches, and what it says is left."""

import os

import pytest
from django.db import transaction
from django.test import Client

from scoring.privacy.selectors.plans import ErasurePlan
from scoring.privacy.services.erasure import erase, find_player
from scoring.privacy.services.pending import apply_pending_erasures
from scoring.transfer.services.transfer import site_differences
from tests.circuits import FIELD, circuit, edition, player, players
from tests.exposure import all_that_is_stored
from tests.factories import TournamentFactory, UserFactory, enter, summaries
from tests.forms import forms_in, press
from tests.reading import text
from tournament.backups.services import privacy
from tournament.core.services.copies import folder_of
from tournament.entrants.services.entrants import substitute
from tournament.models import Erasure, Tournament
from tournament.rosters.roster import Pair
from tournament.series.services import identities

NAME = "Domingo Mesa"
PAIR = Pair(f"{NAME} / Luis Gil", (NAME, "Luis Gil"), substitutes=("Remei Bataller",), phone="+34 699 111 222")
TERMS = "Se juega el domingo en la Mesa 3, con una mesa por pareja. Arbitra D. Mesa, y no Rosa Mesa."
TEXTS = {
    "name": f"Memorial {NAME}",
    "terms": TERMS,
    "contact": f"{NAME} 699111222",
    "prizes": "Pedidlos al 699-11-12-22",
}


@pytest.fixture
def event(owner):
    return edition(circuit(), [PAIR, ("Rosa Mesa", "Eva Sanz")], slug="memorial-domingo-mesa", **TEXTS)


def address_of(event):
    return f"/series/circuit/players/{player(event.series, NAME).pk}/erase"


def test_the_full_name_and_the_phone_go_and_ordinary_words_stay(event, api):
    folder_of(event).mkdir(parents=True)
    reply = api("post", f"{address_of(event)}?confirm=true").json()
    event.refresh_from_db()
    assert (event.name, event.terms, event.contact) == ("Memorial Anonymous 1", TERMS, "Anonymous 1")
    assert event.prizes == "Pedidlos al"
    assert [each["words"] for each in reply["mentions"]] == ["domingo-mesa", "domingo", "mesa", "Mesa"]
    assert not folder_of(event).exists()


def test_only_the_ticked_mentions_go_on_the_page(event, desk):
    asked = desk.get(f"/series/circuit/who/players/{player(event.series, NAME).pk}/erase/")
    assert "mention" not in next(form for form in forms_in(asked) if "Yes, go ahead" in form.buttons).values
    address, *_ordinary, surname = (offer.mention.id for offer, _place, _is_ticked in asked.context["offers"])
    assert "Anonymous 1" in press(desk, asked, "Yes, go ahead", mention=[address, surname]).text
    event.refresh_from_db()
    assert (event.slug, event.terms) == ("memorial-anonymous-1", TERMS.replace("D. Mesa", "D. Anonymous 1"))


def test_a_program_ticks_before_or_after(event, api):
    enter(event.matches.get(), "nota Mesa llega tarde")
    address = address_of(event)
    listed = {each["text"]: each["id"] for each in api("post", address).json()["mentions"]}
    left = api("post", f"{address}?confirm=true", {"mentions": [listed["memorial-domingo-mesa"]]}).json()["mentions"]
    assert listed["Mesa llega tarde"] in [each["id"] for each in left]
    assert api("post", f"{address}?confirm=true", {"mentions": [listed["Mesa llega tarde"]]}).status_code == 200
    assert event.sheets.get().log.last().line == "nota Anonymous 1 llega tarde"
    assert list(site_differences()) == []


def test_a_tick_on_a_text_that_has_changed_erases_nothing(event, api, desk):
    asked = desk.get(f"/o/{event.slug}/pairs/1/erase/?name={NAME}")
    ticked = asked.context["offers"][-1][0].mention.id
    Tournament.objects.update(terms=f"Nuevo. {TERMS}")
    assert "has changed since" in press(desk, asked, "Yes, go ahead", mention=ticked).text
    assert api("post", f"{address_of(event)}?confirm=true", {"mentions": [ticked]}).json()["code"] == "stale"
    assert "anonymous" not in all_that_is_stored()


def test_a_phone_beside_the_name_goes_and_another_is_offered(owner, api):
    texts = {"contact": f"{NAME} (tel. 655 000 111)", "announcement": f"{NAME} invita. Bar: 961234567"}
    event = edition(circuit(), [(NAME, "Luis Gil"), FIELD[0]], **texts)
    reply = api("post", f"{address_of(event)}?confirm=true").json()
    event.refresh_from_db()
    assert ("655" in event.contact, event.announcement) == (False, "Anonymous 1 invita. Bar: 961234567")
    assert [each["words"] for each in reply["mentions"]] == ["961234567"]


def test_a_name_of_one_word_is_not_taken_from_sentences(owner, api):
    event = TournamentFactory(
        pairs=["Domingo y Luis", "Ana y Eva"], slug="copa", language="en", terms="Domingo 5, a las diez. El domingo"
    )
    api("post", "/tournaments/copa/entrants/1/erase?confirm=true", {"name": "Domingo"})
    assert (event.entrants.first().name, Tournament.objects.get().terms) == ("Anonymous 1 y Luis", event.terms)


def test_a_substitute_who_never_played_goes_from_the_whole_series(event, desk, api):
    later = edition(event.series, [PAIR, FIELD[0]], drawn=False, result=None)
    assert "Remei Bataller" not in players(api, "?private=true")
    assert "/pairs/1/erase/" in desk.get(f"/o/{event.slug}/pairs/1/").text
    assert "Remei Bataller" in text(desk, f"/o/{event.slug}/pairs/1/erase/")
    press(desk, desk.get(f"/o/{event.slug}/pairs/1/erase/?name=Remei Bataller"), "Yes, go ahead")
    assert (later.entrants.first().substitutes, "bataller" in all_that_is_stored()) == (["Anonymous 1"], False)
    assert api("post", f"{address_of(event)}?confirm=true").json()["name"] == "Anonymous 2"


def test_a_player_of_a_tournament_with_no_series(owner, api):
    event = TournamentFactory(pairs=[PAIR, "Ana y Eva"], slug="copa", language="en", venue=f"Casa de {NAME}")
    enter(event.matches.get(), f"nota Protesta {NAME}", "resultado 2-0")
    erasing = "/tournaments/copa/entrants/1/erase?confirm=true"
    assert api("post", erasing, {"name": "Ana"}).json()["code"] == "not_in_the_pair"
    for name in (NAME, "Anonymous 1"):
        assert api("post", erasing, {"name": name}).json()["name"] == "Anonymous 1"
    assert [word for word in ("domingo", " mesa", "699 111") if word in all_that_is_stored()] == []
    assert api("get", "/tournaments/copa").json()["champion"] == "Anonymous 1 / Luis Gil"
    assert (Erasure.objects.count(), list(site_differences())) == (1, [])


def test_one_tournaments_organizer_cannot_erase_from_the_series(event):
    helper, client = UserFactory(), Client()
    event.owners.add(helper)
    client.force_login(helper, "django.contrib.auth.backends.ModelBackend")
    assert client.post(f"/o/{event.slug}/pairs/1/erase/?name={NAME}", {"confirmed": 1}).status_code == 403


def test_it_tells_of_copies_elsewhere_and_deletes_the_backups(event, desk, api, settings, monkeypatch):
    TournamentFactory(pairs=[PAIR, "Otra"], slug="final", name="Gran Final")
    foreign = TournamentFactory(pairs=[PAIR, "Otra"], owner=UserFactory(), name="Ajena", is_public=False)
    foreign.sources.create(slug=event.slug, source_created_at=event.created_at)
    TournamentFactory(pairs=[PAIR, "Otra"], owner=UserFactory())
    folder = settings.DATA_DIR / "backups"
    folder.mkdir()
    for name, moment in (
        ("older", event.created_at.timestamp() - 60),
        ("holding", event.created_at.timestamp() + 0.001),
    ):
        (folder / f"{name}.zip").touch()
        os.utime(folder / f"{name}.zip", (moment, moment))
    monkeypatch.setattr(privacy, "keep_automatic_backup", (folder / "new.zip").touch)

    reply = api("post", f"{address_of(event)}?confirm=true").json()
    assert reply["elsewhere"] == [{"tournament": "final", "entrant": 1, "name": NAME}]
    assert (reply["with_other_organizers"], reply["backups"]) == (1, 1)
    page = text(desk, f"/account/erased/{Erasure.objects.get().key}/")
    assert ("Gran Final" in page, "Ajena" in page, "(tournaments: 1)" in page) == (True, False, True)
    assert "Delete those backups" in page
    assert "Delete those backups" in text(desk, "/backup/")
    press(desk, desk.get("/backup/erased/"), "Yes, go ahead")
    assert sorted(each.stem for each in folder.iterdir()) == ["new", "older"]


def test_what_is_written_while_it_searches_is_kept_and_searched(event):
    later = edition(event.series, [PAIR, FIELD[0]], result=None)
    enter(summaries(later)[0], "gana A")
    plan = ErasurePlan(find_player(player(event.series, NAME)))
    substitute(later.entrants.get(number=1), "Luis Gil", "Toni Roig", "owner")
    enter(summaries(later)[0], f"nota Vuelve {NAME}")
    erase(plan, "owner")
    assert later.entrants.get(number=1).players == ["Anonymous 1", "Toni Roig"]
    assert "domingo mesa" not in all_that_is_stored()


@pytest.mark.parametrize("has_a_series", [True, False])
def test_its_record_does_the_same_to_an_older_database(owner, api, has_a_series):
    pairs = [PAIR, Pair("Els altres", (NAME, "Eva Sanz"))]
    event = TournamentFactory(pairs=pairs, slug="copa", language="en", **TEXTS)
    if has_a_series:
        api("patch", "/tournaments/copa", {"series": circuit().slug})
        event.refresh_from_db()
        edition(event.series, [("Luis Gil", "Ana Ros"), FIELD[0]], venue=f"Bar de {NAME}")
        identities.split(player(event.series, NAME), [event.entrants.get(number=2).pk])

    def state():
        return list(Tournament.objects.values("name", "terms", "contact", "prizes", "venue")), list(
            event.entrants.values()
        )

    erasing = "/tournaments/copa/entrants/1/erase"
    with transaction.atomic():
        ticked = [
            each["id"] for each in api("post", erasing, {"name": NAME}).json()["mentions"] if "Memorial" in each["text"]
        ]
        api("post", f"{erasing}?confirm=true", {"name": NAME, "mentions": ticked})
        erased, record = state(), Erasure.objects.values().get()
        transaction.set_rollback(True)
    assert state() != erased
    assert [each["players"][0] for each in erased[1]] == ["Anonymous 1", NAME]
    assert erased[0][0]["name"] == "Memorial Anonymous 1"
    assert not {"domingo", "mesa", "699111222"} & set(str(record).lower().replace("'", " ").split())
    Erasure.objects.create(**record | {"is_pending": True})
    for _twice in range(2):
        apply_pending_erasures()
        assert state() == erased
    assert not Erasure.objects.get().is_pending
