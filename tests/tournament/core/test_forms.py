"""Every form counts once, knows when it is stale, and outlives its session."""

import html
import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.utils import timezone

from scoring.transfer.services import deletion
from scoring.transfer.services.transfer import export_tournament
from tests.factories import TournamentFactory, enter, judge_client, play_ready, summaries
from tests.forms import forms_in, press
from tournament.backups.services.backups import place_for
from tournament.core.services import receipts
from tournament.core.views import receipts as receipt_views
from tournament.hall.services.judge_links import revoke_link
from tournament.models import FormReceipt, Tournament
from tournament.rosters.roster import Pair

pytestmark = pytest.mark.django_db

NOT_WALKED = re.compile(r"/(api|language|guide|rules|static|print)/|\.\w+$|/backup/|/publish/$")
TYPED = {
    **dict.fromkeys(["result", "typed"], "2-1"),
    **{"name": "Las Ñañas del Panecillo", "joining": "Zoe d'Alòs", "announcement": "Sopar a les deu"},
    **{"name_a": "Els Col·legues", "name_b": "Los Achachay", "preset": "liga", "assent_A": "on", "assent_B": "on"},
    **{"reason": "Carta más alta", "line": "gana B", "first_day": "2027-01-15"},
}


def stored():
    """Returns all that is stored, but for what only notes that a request came."""
    ours = (model for app in ("tournament", "scoring", "auth") for model in apps.get_app_config(app).get_models())
    noted = {"revision", "outline_revision", "last_contact", "last_login", "holder", "holder_name"}
    return [
        list(model.objects.order_by("pk").values_list(*(f.attname for f in model._meta.fields if f.name not in noted)))
        for model in ours
        if model is not FormReceipt
    ]


def has_error(response):
    return 'role="alert"' in response.text


@pytest.fixture
def event(owner):
    pairs = [Pair(f"P{number}", (f"Ana {number}", f"Pep {number}"), phone="600111222") for number in range(1, 7)]
    stages = [{"format": "groups", "group_count": 2}, {}]
    tournament = TournamentFactory(pairs=pairs, tables=2, stages=stages, signup_is_open=True, open_options=["deck"])
    play_ready(tournament, round__number=1)
    enter(summaries(tournament, state="ready")[0], "gana A")
    tournament.judge = judge_client(tournament)
    return tournament


def every_form(browser, event):
    """Finds forms by following links, with one page of each kind and one form of each kind on it."""
    undrawn = TournamentFactory(drawn=False)
    ready = summaries(event, state="ready")[-1].id
    waiting = ["/", f"/o/{undrawn.slug}/stages/1/", f"/o/{undrawn.slug}/stages/adviser/", f"/o/{event.slug}/"]
    waiting += [f"/judge/{event.slug}/", f"/t/{event.slug}/signup/", f"/judge/{event.slug}/{ready}/", "/new/?game=truc"]
    waiting.insert(0, f"/sheet/{event.sheets.last().key}/log/")
    seen = set(waiting)
    while waiting:
        page = browser.get(waiting.pop(0), follow=True)
        if "html" not in page["Content-Type"]:
            continue
        for form in forms_in(page):
            for button in form.buttons:
                if (kind := (re.sub(r"[0-9a-f-]{36}|\d+", "", form.address), button)) not in seen:
                    seen.add(kind)
                    yield form, button
        for link in map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#?]*)["#]', page.text)):
            kind = re.sub(r"[0-9a-f-]{36}|\d+", "", link)
            if kind not in seen and not NOT_WALKED.search(link) and undrawn.slug not in link:
                seen.add(kind)
                waiting.append(link)


def filled_in(form, event):
    typed = {name: TYPED[key] for name in form.blanks if (key := name.partition("-")[0]) in TYPED}
    texts = {"/list/": "Los Chullas\nLas Guaguas", "/calendar/": "1;;Casal", "/acta/": "game: truc\nresultado 2-0"}
    if text := next((text for part, text in texts.items() if part in form.address and "text" in form.blanks), None):
        typed["text"] = text
    if form.address == "/import/":
        typed["file"] = export_tournament(event)
    return typed


def send(form, browser, button, typed):
    files = {"file": SimpleUploadedFile("torneo.json", typed["file"])} if "file" in typed else {}
    return form.send(browser, button, **typed | files)


def test_every_form_counts_once(desk, event, monkeypatch):
    """Each is followed through any previews and questions to the send that writes, which is then sent again."""
    monkeypatch.setattr(deletion, "keep_backup", place_for)  # none can be taken inside a transaction
    counted = []
    for form, button in every_form(desk, event):
        if form.address == "/logout/":
            continue
        assert len(form.values["form_id"]) == 1, form.address
        with transaction.atomic():
            before, typed = stored(), filled_in(form, event)
            for _question in range(3):
                first = send(form, desk, button, typed)
                onward = [each for each in forms_in(first) if each.address != "/logout/"]
                if stored() != before or has_error(first) or first.redirect_chain or not onward:
                    break
                form, typed = onward[0], {}
                button = next((words for words in form.buttons if words.startswith(("Add these", "Use this"))), None)
            if (after := stored()) != before:
                second = send(form, desk, button, typed)
                assert (stored() == after, has_error(second)) == (True, has_error(first)), form.address
                assert second.redirect_chain == first.redirect_chain, form.address
                counted.append(re.sub(r"campeonato-\d+|[0-9a-f-]{36}|\d+", "*", form.address))
            transaction.set_rollback(True)
    expected = {"/new/?game=truc", "/import/", "/o/*/pairs/new/", "/t/*/signup/", "/sheet/*/log/*/void/", "/account/"}
    assert expected | {"/o/*/pairs/list/", "/o/*/delete/", "/o/*/matches/"} <= set(counted)
    assert {"/o/*/stages/*/calendar/paste/", "/o/*/stages/*/season/", "/o/*/fixtures/*/"} <= set(counted)
    assert len(set(counted)) >= 30


def test_the_second_answer_says_what_the_first_would_have(event):
    first, second = (Client(headers={"Accept-Language": "en"}) for _click in range(2))  # a browser drops the first
    [form] = forms_in(first.get(f"/t/{event.slug}/signup/"))
    form.send(first, name="Els Col·legues <3", follow=False)
    for browser in (first, second):
        page = form.send(browser, name="Els Col·legues <3")
        assert (page.text.count("Els Col·legues &lt;3 is signed up"), has_error(page)) == (1, False)


def test_a_form_changed_after_back_is_a_new_one_and_a_refused_one_can_be_sent_again(desk, event):
    page = desk.get(f"/o/{event.slug}/pairs/new/")
    Tournament.objects.update(is_archived=True)
    assert has_error(press(desk, page, "Add", name="Los Chullas"))
    Tournament.objects.update(is_archived=False)
    for name in ("Los Chullas", "Las Guaguas", "Los Chullas"):
        press(desk, page, "Add", name=name)
    assert [each.name for each in event.entrants.all()[6:]] == ["Los Chullas", "Las Guaguas"]


def test_a_second_click_waits_for_long_work(desk, event, monkeypatch):
    page = desk.get(f"/o/{event.slug}/pairs/new/")
    press(desk, page, "Add", name="Los Chullas")
    done = FormReceipt.objects.get()
    FormReceipt.objects.update(location="")  # as it is while the first is being worked on
    monkeypatch.setattr(receipt_views, "SECONDS_BETWEEN_LOOKS", 0)
    waiting = press(desk, page, "Add", name="Los Chullas")
    address = waiting.redirect_chain[-1][0]
    assert (waiting.status_code, waiting["Refresh"], event.entrants.count()) == (202, "2", 7)
    FormReceipt.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert "not known whether that was saved" in desk.get(address).text
    receipts.settle(done.key, done.location, done.notices)
    assert "Added Los Chullas." in desk.get(address, follow=True).text


def values_on(page, button):
    form = next(each for each in forms_in(page) if button in each.buttons)
    return {name: values[0] for name, values in form.values.items()}


@pytest.mark.parametrize(
    ("address", "button", "theirs", "mine"),
    [
        ("settings/", "Save", {"is_public": None}, {"tables": "5"}),
        ("settings/", "Save", {"open_options": "joc_fora"}, {"name": "Campionat d'hivern"}),
        ("pairs/1/", "Save", {"player_2": "Josep Puig i Ferrer"}, {"club": "La Mercé"}),
        ("pairs/signup/", "Save", {"signup_is_open": None}, {"signup_cap": "12"}),
        ("stages/2/edit/", "Save", {"third_place": "on"}, {"name": "Fase final"}),
        ("stages/1/calendar/", "Save the dates", {"r1-starts_at": "2027-01-15T21:30"}, {"r1-venue": "Casal"}),
        ("judges/{link}/", "Save", {"tables": "1, 2"}, {"name": "Amparo Peñalver"}),
    ],
)
def test_an_old_tab_undoes_nothing_and_loses_nothing(desk, event, address, button, theirs, mine):
    address = f"/o/{event.slug}/{address.format(link=event.judge.link.pk)}"
    old_tab = desk.get(address)
    assert not has_error(press(desk, desk.get(address), button, **theirs))
    before = stored()
    refused = press(desk, old_tab, button, **mine)
    assert ("has changed since you opened the page" in refused.text, stored()) == (True, before)
    assert not has_error(press(desk, refused, button))
    now = values_on(desk.get(address), button)
    assert {name: now.get(name) for name in theirs | mine} == theirs | mine


def test_a_setting_that_a_draw_has_fixed_meanwhile_is_not_dropped_in_silence(desk, api):
    tournament = TournamentFactory(drawn=False)
    old_tab = desk.get(f"/o/{tournament.slug}/stages/1/edit/")
    api("post", f"/tournaments/{tournament.slug}/advance")
    assert "“Play a match for third place”. Nothing was saved" in press(desk, old_tab, "Save", third_place="on").text


@pytest.mark.parametrize(
    ("address", "button", "typed", "done"),
    [
        ("pairs/new/", "Add", {"name": "Las Ñañas"}, "Added Las Ñañas."),
        ("pairs/1/", "Withdraw", {}, "Withdraw P1?"),
    ],
)
def test_a_form_sent_after_its_session_ended_goes_on_after_logging_in(desk, event, address, button, typed, done):
    page = desk.get(f"/o/{event.slug}/{address}")
    desk.logout()
    login = press(desk, page, button, **typed)
    assert "Your session had ended" in login.text
    login = press(desk, login, "Log in", username="owner", password="otra")
    onward = press(desk, login, "Log in", username="owner", password="una clave larga")
    assert done in press(desk, onward, "Send it now").text


def test_a_buttons_address_opened_as_a_page_leads_to_the_page_above(desk, event):
    assert desk.get(f"/o/{event.slug}/stages/1/take-back/").url == f"/o/{event.slug}/stages/1/"
    assert desk.get(f"/o/{event.slug}/matches/{summaries(event)[0].id}/do/call/", follow=True).status_code == 200


@pytest.mark.parametrize(("origin", "is_offered"), [("http://testserver", True), ("http://elsewhere.test", False)])
def test_an_expired_form_is_offered_again_only_if_it_came_from_here(owner, event, origin, is_offered):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": origin})
    browser.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    reply = browser.post(f"/o/{event.slug}/pairs/new/", {"name": "Las Ñañas"})
    assert (reply.status_code, "Las Ñañas" in reply.text) == (403, is_offered)


def reason_for(browser, address):
    return unquote(browser.get(address, headers={"HX-Request": "true", "Accept-Language": "en"})["X-Reason"])


@pytest.mark.parametrize("is_public", [True, False])
def test_a_page_that_stops_updating_is_told_why(client, event, is_public):
    Tournament.objects.update(is_public=is_public)
    revoke_link(event.judge.link, "owner")
    assert "Your session has ended" in reason_for(client, f"/o/{event.slug}/")
    assert "has been revoked" in reason_for(event.judge, f"/judge/{event.slug}/")
    assert is_public or "made private" in reason_for(client, f"/t/{event.slug}/standings/?lang=en&rev=1")


@pytest.mark.parametrize(
    ("address", "button", "name", "asked"),
    [
        ("/o/{}/pairs/new/", "Add", "Las Ñañas", "Add Las Ñañas as well?"),
        ("/new/?game=truc", "Create, and add the pairs", "Copa de Nadal", "Make another “Copa de Nadal”?"),
    ],
)
def test_a_form_opened_anew_by_back_asks_before_it_makes_a_twin(desk, event, address, button, name, asked):
    address = address.format(event.slug)
    press(desk, desk.get(address), button, name=name)
    before = stored()
    question = press(desk, desk.get(address), button, name=name)
    assert (asked in question.text, stored()) == (True, before)
    assert (f'value="{name}"' in press(desk, question, "Cancel").text, stored()) == (True, before)
    press(desk, question, "Yes, go ahead")
    assert Tournament.objects.filter(name=name).count() + event.entrants.filter(name=name).count() == 2


def test_a_second_tab_at_the_login_goes_on_once_the_first_has_logged_in(owner, event):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver", "Accept-Language": "en"})
    first, second = (browser.get(f"/o/{event.slug}/{page}", follow=True) for page in ("", "judges/"))
    for tab in (first, second):
        onward = press(browser, tab, "Log in", username="owner", password="una clave larga")
    assert onward.redirect_chain[-1][0] == f"/o/{event.slug}/judges/"


def test_a_file_sent_after_its_session_ended_is_asked_for_again(desk):
    page = desk.get("/import/")
    desk.logout()
    login = press(desk, page, "Import", file=SimpleUploadedFile("copa.json", b"{}"))
    onward = press(desk, login, "Log in", username="owner", password="una clave larga")
    assert (onward.redirect_chain[-1][0], "Choose it again" in onward.text) == ("/import/", True)
