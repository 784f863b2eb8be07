"""Walks every route as a stranger, a judge and another organizer, so that a new one cannot be left unguarded."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver

from scoring.models import LogEntry
from tests.circuits import circuit
from tests.factories import TournamentFactory, UserFactory, enter, judge_client, play_ready, summaries
from tournament.accounts.services.accounts import create_token
from tournament.models import Tournament
from tournament.project.api import api as ninja
from tournament.rosters.roster import Pair
from tournament.series.services.series import place_in_series

pytestmark = pytest.mark.django_db

PHONE, DOCUMENT = "0991234567", "1712345678"
ACTIONS = [
    *("approve", "remove", "withdraw", "paid", "publish", "take-back", "swap", "revoke", "archive", "invite"),
    *("call", "resume", "confirm", "void", "friendlies", "annul", "restore"),
    *("keep", "forget", "decline", "suspend", "reinstate", "delete"),
]
BACKEND = "django.contrib.auth.backends.ModelBackend"


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


@pytest.fixture(params=[True, False], ids=["public", "private"])
def event(request, owner, settings):
    settings.IS_OPEN_SITE, settings.EMAIL_URL, settings.PUBLIC_URL = True, "smtp://", "http://testserver"
    pairs = [Pair(f"<i>P{number}", ("Ana", "Pep"), "Club", phone=PHONE, document=DOCUMENT) for number in range(1, 7)]
    stages = [{"format": "groups", "group_count": 2}, {}]
    tournament = TournamentFactory(pairs=pairs, tables=2, stages=stages, is_public=request.param, signup_is_open=True)
    place_in_series(tournament, circuit(tournament.slug), "2027", owner)
    play_ready(tournament, round__number=1)
    reading = enter(summaries(tournament, state="ready")[0], "gana A")
    tournament.values = {
        **{
            "slug": tournament.slug,
            "match_id": reading.summary.id,
            "key": reading.sheet.key,
            "game": "truc",
            "code": "en",
        },
        **{"link_id": judge_client(tournament).link.pk, "kind": "csv", "name": "judge", "secret": "1-guess"},
    }
    return tournament


def filled(route, event, action="void"):
    return "/" + re.sub(
        r"<(?:\w+:)?(\w+)>", lambda name: str({**event.values, "action": action}.get(name[1], 1)), route
    )


def pages(event):
    """Returns each page's address. An address with an action comes once for every action."""
    listed = [route for route in routes() if not route.startswith(("api/", "logout/"))]
    return sorted({filled(route, event, action) for route in listed for action in ACTIONS})


def stored(event):
    return Tournament.objects.get(pk=event.pk).revision, LogEntry.objects.count()


def visitor(role, event):
    client = Client()
    if role == "other organizer":
        client.force_login(UserFactory(), BACKEND)
    if role.endswith("judge"):
        client = judge_client(event if role == "judge" else TournamentFactory())
    return client


@pytest.mark.parametrize("role", ["stranger", "judge", "other judge", "other organizer"])
def test_nobody_reaches_what_is_not_theirs(event, role):
    client = visitor(role, event)
    closed = ("/o/", "/backup/", "/setup/", "/invite/", "/j/", "/p/", "/series/", f"/s/{event.slug}/all/")
    closed += ("/stop/", "/launcher/", "/site/")
    closed += (
        () if role == "judge" else ("/judge/", "/sheet/", "/tablet/at-hand/", *(() if event.is_public else ("/t/",)))
    )
    closed += () if role == "other organizer" else ("/new/", "/import/", "/deleted/", "/account/", "/connect/")
    before = stored(event)
    for address in pages(event):
        is_closed = address.startswith(closed)
        for response in (client.get(address), *([client.post(address, {"confirmed": 1})] if is_closed else [])):
            body = response.getvalue().decode(errors="replace")
            assert not any(secret in body for secret in (PHONE, DOCUMENT)), address
            assert "<i>P" not in body or "html" not in response["Content-Type"], address
            if is_closed:
                assert response.status_code in (403, 404, 405) or response.url.startswith("/login/"), address
    assert role == "judge" or stored(event) == before


def test_the_owner_can_open_every_page_under_a_policy_without_inline_script(event, desk):
    opened = 0
    for address in pages(event):
        response = desk.get(address)
        assert response.status_code < 500, address
        if response.status_code == 200 and "html" in response["Content-Type"]:
            opened += 1
            assert "unsafe" not in response["Content-Security-Policy"]
            assert not re.search(r"<script(?![^>]*( src=|application/json))| style=| on[a-z]+=|<i>P", response.text), (
                address
            )
            assert event.is_public or "public" not in response.get("Cache-Control", ""), address
    assert opened > 50


def test_every_form_needs_its_csrf_token(event, owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner, BACKEND)
    assert {client.post(address).status_code for address in pages(event)} == {403}


@pytest.mark.parametrize("has_token", [False, True])
def test_the_api_changes_nothing_for_those_who_are_not_its_owners(event, has_token):
    client = Client(headers={"Authorization": f"Bearer {create_token(UserFactory(), 'x')}"} if has_token else {})
    bodies = [
        {},
        {"id": "x", "entry": "gana A"},
        {"id": "x", "action": "void", "target": 1},
        {"name": "x"},
        {"table": 1},
    ]
    bodies += [{"entrant": 1}, {"entrants": [1, 2]}, {"format": "knockout"}, {"method": "lots", "entrants": []}]
    bodies += [{"entrant": 1, "figure": "wins", "amount": 1, "reason": "x"}]
    bodies += [{"text": "1;;x"}, {"first_day": "2027-01-15"}, {"leaving": "Ana", "joining": "Eva"}]
    bodies += [{"from": [{"tournament": "muro", "places": [1]}]}, {"kind": "sponsor", "name": "x"}]
    bodies += [{"action": "pause"}]
    bodies += [{"into": 1}, {"pairs": []}, {"places": []}, {"hidden": True}, {"by": "rating"}]
    before = stored(event)
    for path, operations in ninja.get_openapi_schema(path_prefix="/api/v1/")["paths"].items():
        address = filled(re.sub(r"\{(\w+)\}", r"<\1>", path[1:].replace("{kind}", "players")), event, "revoke")
        is_public = (event.is_public and "/deleted/" not in path) or path.startswith("/api/v1/series/")
        if path.startswith("/api/v1/site/"):
            statuses = {getattr(client, method)(address).status_code for method in operations}
            assert statuses == {403 if has_token else 401}, address
            continue
        for method in operations if "{" in path else ():
            if method == "get":
                response = client.get(address)
                assert PHONE not in response.text
                assert is_public or response.status_code in (401, 404), address
                assert event.is_public or "<i>P" not in response.text, address
                continue
            statuses = {getattr(client, method)(address, body, "application/json").status_code for body in bodies}
            assert statuses - {422} == {(403 if is_public else 404) if has_token else 401}, (method, address)
    assert stored(event) == before


@pytest.mark.parametrize("event", [False], indirect=True)
def test_no_address_tells_a_private_slug_from_a_free_one(event):
    event.series.tournaments.update(is_public=False)
    event.series.owners.set([UserFactory()])
    client = visitor("other organizer", event)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(UserFactory(), 'x')}"
    calls = ninja.get_openapi_schema(path_prefix="/api/v1/")["paths"]
    in_the_api = [re.sub(r"\{(\w+)\}", r"<\1>", path[1:].replace("{kind}", "players")) for path in calls]
    for route in (each for each in (*routes(), *in_the_api) if "slug>" in each):
        held = filled(route, event)
        replies = [client.get(address) for address in (held, held.replace(event.slug, "free"))]
        assert replies[0].status_code == replies[1].status_code, held


@pytest.mark.parametrize(("address", "megabytes"), [("/login/", 17), ("/api/v1/tournaments", 17), ("/import/", 129)])
def test_a_body_past_the_limit_is_refused_by_its_declared_length(desk, address, megabytes):
    assert desk.generic("POST", address, b"x", CONTENT_LENGTH=str(megabytes * 2**20)).status_code == 413


def test_an_import_may_be_larger_than_other_bodies(desk):
    response = desk.post("/import/", {"file": SimpleUploadedFile("a.json", b" " * 17 * 2**20)})
    assert (response.status_code, bool(response.context["form"].errors)) == (200, True)
