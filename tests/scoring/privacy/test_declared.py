"""Each field is as private as it declares, and erasing, wiping and hiding reach every field that says they should."""

from datetime import timedelta

import pytest
from django.db import models
from django.utils import timezone

from rules_engine.sides import Side
from scoring.models import LogEntry, Tablet
from scoring.privacy.selectors.texts import with_strings
from scoring.privacy.services.erasure import erase_player
from scoring.transfer.services.erasing import without_trigger
from tests.circuits import FIELD, circuit, edition, player
from tests.exposure import all_that_is_stored, holding, on_the_site, own_models, published
from tests.factories import enter, judge_client, summaries
from tests.forms import press
from tests.reading import text
from tournament.entrants.services.entrants import wipe_private_details
from tournament.entrants.services.lineups import record_lineups
from tournament.models import (
    AbuseReport,
    AuditEvent,
    Club,
    Entrant,
    FormReceipt,
    Registration,
    Series,
    SiteSettings,
    Slot,
    Tournament,
)
from tournament.models.privacy import Audience, Holds, privacy_of
from tournament.rosters.roster import Pair
from tournament.series.services import identities
from tournament.series.services.counting import count_of

ZOE = "Zoe d'Alòs Quílez"
TYPED = (Holds.TEXT, Holds.VENUE, Holds.CONTACT)
# They belong to the site, and to no tournament that could name a player.
OF_THE_SITE = ("AbuseReport", "ApiToken", "Registration", "SiteSettings")


def text_fields():
    kinds = (models.CharField, models.TextField, models.JSONField)
    return [field for model in own_models() for field in model._meta.concrete_fields if isinstance(field, kinds)]


def test_every_text_field_declares_who_may_see_it():
    assert [str(field) for field in text_fields() if privacy_of(field) is None] == []


@pytest.fixture
def league(owner, api):
    """Returns a league that has a row of everything that holds typed text."""
    first = Pair("Quílez-Pons", (ZOE, "Cati Pons"), "El Pilar", ("Toni Roig",), venue="Casal")
    stages = [{"format": "groups"}]
    league = edition(circuit(), [first, *FIELD[2:]], result=None, stages=stages, tables=1, signup_is_open=True)
    stage, entrant, now = league.stages.get(), league.entrants.first(), timezone.now()
    own = [each for each in summaries(league) if entrant.name in (each.a.name, each.b.name)]
    match = league.matches.get(pk=own[0].id)
    record_lineups(match, {Side.A if own[0].a.number == 1 else Side.B: [ZOE, "Toni Roig"]}, "owner")
    enter(match, f"nota Protesta de {ZOE}", "gana A", "deshacer", "resultado 2-0")
    enter(own[1], "gana A")
    judge_client(league)
    stage.rounds.update(starts_at=now + timedelta(days=1))
    stage.adjustments.create(entrant=entrant, figure="wins", amount=1, reason="x")
    league.stages.update(group_order=["x"], tie_decisions=[{"order": [], "method": "lots", "reason": "x"}])
    match.proposals.create(entrant=entrant, starts_at=now)
    entrant.links.create(email="x")
    league.pictures.create(kind="sponsor", name="x")
    places, entered = [{"table": "final", "place": 1, "into": "x"}], [{"pair": 1, "entrant": 1, "moved_from": "x"}]
    league.sources.create(slug="otro", source_created_at=now, places=places, entered=entered)
    Tablet.objects.create(tournament=league, device="x")
    FormReceipt.objects.create(key="x", notices=[[20, "x"]])
    SiteSettings.objects.create()
    AbuseReport.objects.create()
    Registration.objects.create()
    return league


def plant(field, mark):
    """Appends the mark to the field in every row, or to each text within it."""
    planted = 0
    with without_trigger(LogEntry._meta.db_table, "update"), without_trigger(AuditEvent._meta.db_table, "update"):
        for pk, value in field.model.objects.values_list("pk", field.name):
            marked = with_strings(value, lambda text: f"{text} {mark}".strip()[-(field.max_length or 0) :])
            planted += marked != value and field.model.objects.filter(pk=pk).update(**{field.name: marked})
    assert planted, f"The test's league needs a row with {field}"


def typed_fields():
    return [
        field for field in text_fields() if privacy_of(field).holds in TYPED and str(field) != "scoring.LogEntry.line"
    ]


def test_no_private_field_reaches_the_public(league, visitor):
    codes = ("holder", "device", "client_id", "printed_origin", "generation", "adapter", "location")
    fields = [*typed_fields(), *(each for each in text_fields() if each.name in codes and each.model.objects.exists())]
    marks = {field: f"q{chr(97 + place // 26)}{chr(97 + place % 26)}zq" for place, field in enumerate(fields)}
    for field, mark in marks.items():
        plant(field, mark)
    league.refresh_from_db()
    texts = on_the_site(visitor, league) | published(league.series, keep=["*"])
    found = {str(field): holding(texts, mark) for field, mark in marks.items()}
    private = {str(field) for field in fields if privacy_of(field).audience is Audience.PRIVATE}
    assert {name: found[name] for name in private if found[name]} == {}
    assert holding(texts, "owner") == holding(texts, "site's owner")  # the organizer's login
    for kind in (".png", ".xlsx", ".csv", ".ics", ".txt", ".html", "/acta", "/log", "rev=0&lang=en"):
        assert any(address.endswith(kind) for address in texts), kind
    assert any(address.endswith(".png") for address in found["tournament.Tournament.name"])
    assert all(found[name] for name in ("tournament.Tournament.terms", "tournament.Entrant.club"))


def test_erasing_reaches_every_field_that_can_name_a_person(league):
    for field in typed_fields():
        is_of_a_pair = field.model is Entrant and privacy_of(field).holds is Holds.CONTACT
        if field.model.__name__ not in OF_THE_SITE and not is_of_a_pair and field.name != "currency":
            plant(field, ZOE.upper())
    for field in text_fields():
        if privacy_of(field).holds is Holds.NAMES and field.model._meta.app_label == "scoring":
            plant(field, ZOE)
    zoe = player(league.series, ZOE)
    assert Club.objects.filter(name__contains="ZOE").exists()
    erase_player(zoe, "owner")
    count_of(Series.objects.get())
    assert [word for word in ("zoe", "alos", "quilez") if word in all_that_is_stored()] == []
    assert Tournament.objects.get().terms == "Anonymous 1"


def test_wiping_reaches_every_contact(league, api):
    api("patch", f"/tournaments/{league.slug}", {"venue_contacts": "qwipedq"})
    for field in typed_fields():
        if privacy_of(field).holds is Holds.CONTACT and field.model.__name__ not in OF_THE_SITE:
            plant(field, "qwipedq")
    wipe_private_details(league, "owner")
    assert "qwipedq" not in all_that_is_stored()
    assert Tournament.objects.get().wiped_at


def test_a_hidden_player_is_nowhere_in_public(league, visitor, desk, api, settings):
    api("patch", f"/tournaments/{league.slug}", {"description": f"Lo organiza **{ZOE}**"})
    league.refresh_from_db()
    words, stored = ("Zoe", "Alòs", "Quílez"), list(Slot.objects.values())
    assert len(holding(on_the_site(visitor, league), *words)) > 30
    kept_zip = settings.DATA_DIR / "publishing" / f"series-{league.series.pk}-{league.series.created_at:%Y%m%d%H%M%S%f}"
    kept_zip.mkdir(parents=True)
    zoe = player(league.series, ZOE)
    press(desk, desk.get(f"/series/circuit/who/players/{zoe.pk}/"), "Hide them")

    league.refresh_from_db()
    assert holding(on_the_site(visitor, league) | published(league.series), *words) == []
    assert not kept_zip.exists()
    pairs = f"{league.get_absolute_url()}pairs/"
    assert "Hidden player / Cati Pons" in text(visitor, f"{pairs}1/")
    assert "Cati" not in text(visitor, f"{pairs}?q=zoe")
    assert ZOE in text(desk, f"/o/{league.slug}/pairs/")
    assert api("get", f"/tournaments/{league.slug}/entrants").json()[0]["players"][0] == ZOE
    assert list(Slot.objects.values()) == stored

    identities.set_hidden(zoe, False)
    assert ZOE in text(visitor, f"{pairs}1/")


def test_hiding_a_short_name_spares_words_and_longer_names(owner, visitor):
    field = [("Domingo", "Luis"), ("Domingo Pons", "Rosa")]
    tournament = edition(circuit(), field, description="Se juega el domingo")
    identities.set_hidden(player(tournament.series, "Domingo"), True)
    page = text(visitor, tournament.get_absolute_url())
    assert [each in page for each in ("Hidden player / Luis", "Domingo Pons / Rosa", "el domingo")] == [True] * 3
    assert "Domingo / Luis" not in page + text(visitor, "/")
