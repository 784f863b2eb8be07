import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from tests.factories import UserFactory
from tests.forms import press
from tests.mail import paths_in
from tests.organizers import PASSWORD, Stranger, browser, logs_in
from tests.refusals import refused
from tournament.accounts.services import registration, sharing
from tournament.accounts.services.accounts import check_username, lift_lockouts
from tournament.accounts.views import sessions
from tournament.core.services.mail_delivery import do_chores
from tournament.core.services.rates import Rate
from tournament.models import Mail, Registration


def register(client, name="Ángela", email="Angela@Example.org", page="/register/"):
    typed = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return press(client, client.get(page, follow=True), "Make an account", **typed)


def link_in(mail_server):
    [mail] = mail_server.delivered()
    return paths_in(mail)[0]


def test_a_laptop_sees_none_of_it(desk):
    for path in ("register", "reset", "terms", "privacy", "report", "site", "account/email", "account/delete"):
        assert desk.get(f"/{path}/").status_code == 404
        for page in (browser().get("/"), browser().get("/login/"), desk.get("/account/")):
            assert f'"/{path}/' not in page.text


def test_anybody_registers_confirms_and_logs_in_by_name_or_address(open_site, visitor):
    assert "angela@example.org" in register(visitor).text
    assert not logs_in("Ángela")
    link = link_in(open_site)
    assert "New tournament" in visitor.get(link, follow=True).text
    assert [logs_in(each) for each in ("Ángela", "ÁNGELA", "angela", "ANGELA@example.org")] == [True] * 4
    assert not logs_in("angela", "otra clave")
    assert "has been used" in browser().get(link).text


def test_another_browser_is_asked_and_must_then_log_in(open_site, visitor):
    register(visitor)
    other, link = browser(), link_in(open_site)
    UserFactory(username="ANGELA")
    page = press(other, other.get(link), "Confirm")
    assert "Another organizer has that name" in page.text
    assert press(other, page, "Confirm", username="Gela").request["PATH_INFO"] == "/login/"
    assert logs_in("gela")


def test_no_reply_tells_which_addresses_have_accounts(open_site):
    Stranger("Pep")

    def seen(email):
        client, before = browser(), Mail.objects.count()
        pages = [register(client, "Nou", email), press(client, client.get("/reset/"), "Send me the link", email=email)]
        pages.append(client.post("/login/", {"username": email, "password": "no es esta"}))
        texts = [re.sub(r'value="[^"]*"', "", page.text.replace(email, "")) for page in pages]
        return texts, Mail.objects.count() - before

    assert seen("pep@example.org") == seen("nadie@example.org")
    mails = [(mail["To"], paths_in(mail)[0].split("/")[1]) for mail in open_site.delivered()]
    assert mails == [("pep@example.org", "reset"), ("pep@example.org", "reset"), ("nadie@example.org", "confirm")]


def test_a_forgotten_password_is_replaced_once_and_ends_sessions_and_tokens(open_site, visitor):
    pep = Stranger("Pep")
    press(visitor, visitor.get("/reset/"), "Send me the link", email="PEP@example.org")
    link, new = link_in(open_site), dict.fromkeys(("new_password1", "new_password2"), "la clave nueva")
    assert "New tournament" in press(visitor, visitor.get(link, follow=True), "Save and enter", **new).text
    assert (logs_in("pep"), logs_in("pep", "la clave nueva")) == (False, True)
    assert (pep.browser.get("/account/").status_code, pep.api("get", "/deleted").status_code) == (302, 401)
    assert "has been used" in browser().get(link, follow=True).text


def test_an_unconfirmed_registration_expires_and_is_forgotten(open_site, visitor):
    register(visitor)
    link = link_in(open_site)
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert "has expired" in visitor.get(link).text
        do_chores()
    assert not Registration.objects.exists()


def test_an_address_is_changed_with_the_password_once_it_is_confirmed(open_site):
    pep = Stranger("Pep")
    page = pep.browser.get("/account/email/")
    assert "not your password" in press(pep.browser, page, "Send me the link", email="a@example.org", password="x").text
    press(pep.browser, page, "Send me the link", email="nou@example.org", password=PASSWORD)
    assert not logs_in("nou@example.org")
    press(pep.browser, pep.browser.get(link_in(open_site)), "Confirm")
    assert (logs_in("nou@example.org"), logs_in("pep@example.org")) == (True, False)


def test_a_strangers_invitation_makes_no_account_without_an_address(open_site, visitor):
    pep = Stranger("Pep")
    invitation = sharing.invite(pep.user, pep.tournament("copa")).get_absolute_url()
    browser().post(invitation, {"username": "colado", "password1": PASSWORD, "password2": PASSWORD})
    assert not User.objects.filter(username="colado").exists()
    register(visitor, page=invitation)
    desk = press(visitor, visitor.get(link_in(open_site), follow=True), "Accept the invitation")
    assert desk.request["PATH_INFO"] == "/o/copa/"


def test_one_network_is_limited(open_site, visitor, monkeypatch):
    monkeypatch.setattr(registration, "REGISTRATIONS", Rate("registrations", 1))
    monkeypatch.setattr(sessions, "LOGINS", Rate("logins", 1))
    register(visitor)
    refusal = register(visitor, "Otra", "otra@example.org").text
    assert ("Too many accounts" in refusal, 'value="otra@example.org"' in refusal) == (True, True)
    with refused("too_many_registrations", 429):
        registration.ask_to_confirm(Registration(email="otra@example.org"), "127.0.0.1")
    logs_in("a")
    assert visitor.post("/login/", {}, headers={"Accept": "application/json"}).json()["code"] == "too_many_logins"
    with refused("username_is_an_address"):
        check_username("pep@example.org", None)


@pytest.mark.parametrize(
    ("mail", "address", "lacking"), [("", "http://testserver", "TANTEO_EMAIL_URL"), ("smtp://", "", "TANTEO_URL")]
)
def test_serve_says_what_an_open_site_lacks(db, settings, monkeypatch, mail, address, lacking):
    settings.REGISTRATION, settings.EMAIL_URL, settings.PUBLIC_URL = "open", mail, address
    monkeypatch.setattr("tournament.server.management.commands.serve._check_port", pytest.fail)
    with refused("registration") as refusal:
        call_command("serve", "--host", "127.0.0.1")
    assert lacking in refusal.value.message


@pytest.mark.parametrize(
    ("spellings", "other"),
    [(["pep", "PEP", "Pép"], "pep@example.org"), (["pep@example.org", "PEP@Example.org"], "Pep")],
)
def test_a_lockout_does_not_tell_whose_an_address_is(open_site, spellings, other):
    Stranger("Pep")

    def tried(name, password="guess"):
        return browser().post("/login/", {"username": name, "password": password}).status_code

    assert [tried(spellings[turn % len(spellings)]) for turn in range(10)] == [200] * 9 + [429]
    assert (tried(other), tried(other, PASSWORD)) == (200, 302)
    assert [tried(each, PASSWORD) for each in spellings] == [429] * len(spellings)
    assert tried("pép@example.org", PASSWORD) == 200  # no further spelling brings ten more guesses
    lift_lockouts(User.objects.get(username="Pep"))
    assert tried(spellings[0], PASSWORD) == 302
