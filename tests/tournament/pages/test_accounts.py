import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.factories import TournamentFactory, UserFactory, cards, judge_client
from tournament import addresses
from tournament.models import Invitation
from tournament.project.logs import WithoutSecrets
from tournament.selectors.access import setup_secret
from tournament.services.accounts import ensure_site_owner

pytestmark = pytest.mark.django_db

NEW_ACCOUNT = {"username": "empar", "password1": "una clave larga", "password2": "una clave larga"}


def test_the_set_up_link_works_once_and_there_is_no_default_password(client):
    owner = ensure_site_owner()
    address = f"/setup/{setup_secret(owner)}/"
    assert not owner.has_usable_password()
    assert client.post(address, NEW_ACCOUNT | {"password2": "otra"}).status_code == 200
    assert client.post(address, NEW_ACCOUNT).url == "/"
    assert client.get("/new/").status_code == 200
    assert (Client().post(address, NEW_ACCOUNT).status_code, ensure_site_owner().username) == (403, "empar")


def test_logins_are_throttled(client, owner):
    attempts = [client.post("/login/", {"username": "owner", "password": "guess"}).status_code for _ in range(10)]
    assert attempts == [200] * 9 + [429]
    assert client.post("/login/", {"username": "owner", "password": "una clave larga"}).status_code == 429


def test_an_invitation_shares_one_tournament_once(desk):
    shared, kept = TournamentFactory(), TournamentFactory()
    page = desk.post(f"/o/{shared.slug}/settings/invite/", follow=True)
    address, guest = re.search(r"/invite/[^<]+", page.text)[0], Client()
    assert guest.post(address, NEW_ACCOUNT).url == f"/o/{shared.slug}/"
    assert [guest.get(f"/o/{each.slug}/").status_code for each in (shared, kept)] == [200, 404]
    assert Client().get(address).status_code == 403

    desk.post(
        f"/o/{shared.slug}/settings/remove-organizer/",
        {"organizer": shared.owners.get(username="empar").pk, "confirmed": 1},
    )
    assert guest.get(f"/o/{shared.slug}/").status_code == 404


def test_an_organizer_accepts_an_invitation_until_it_expires(client, owner):
    tournament = TournamentFactory()
    old, new = (
        Invitation.objects.create(invited_by=owner, tournament=tournament, created_at=timezone.now() - timedelta(days))
        for days in (15, 1)
    )
    client.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    assert [client.post(each.get_absolute_url()).status_code for each in (old, new)] == [403, 302]
    assert tournament.owners.count() == 2


def test_a_token_is_shown_once_and_can_be_revoked(desk, owner):
    token = re.search(r"tanteo_[\w-]+", desk.post("/account/", {"name": "script"}).text)[0]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    advice = "/api/v1/advice?pairs=8&tables=2&hours=3"
    assert token not in desk.get("/account/").text
    assert program.get(advice).json()[0]["matches"] == 7
    desk.post("/account/do/revoke-token/", {"token": owner.api_tokens.get().pk, "confirmed": 1})
    assert program.get(advice).status_code == 401


def test_a_judge_limited_to_tables_reaches_only_their_matches():
    tournament = TournamentFactory(pairs=8, tables=3)
    judge = judge_client(tournament, tables=[2])
    statuses = [
        judge.get(f"/judge/{tournament.slug}/{card.id}/").status_code for card in cards(tournament, state="ready")
    ]
    assert statuses == [403, 302, 403, 403]
    sheet = judge_client(tournament).get(f"/judge/{tournament.slug}/table/1/").url
    assert judge.post(f"{sheet}taps/", {"id": "x", "line": "gana A"}).status_code == 403


def test_a_renewed_link_ends_the_old_one(desk):
    tournament = TournamentFactory()
    judge = judge_client(tournament)
    desk.post(f"/o/{tournament.slug}/judges/{judge.link.pk}/renew/", {"confirmed": 1})
    assert [
        judge.get(address).status_code for address in (f"/judge/{tournament.slug}/", judge.link.get_absolute_url())
    ] == [403, 403]
    assert judge.get(tournament.judge_links.get().get_absolute_url(), follow=True).status_code == 200


def test_qr_codes_use_the_laptops_network_address_and_the_desk_notices_a_new_one(desk, monkeypatch):
    tournament, hosts = TournamentFactory(tables=2), ["192.0.2.7"]
    judge_client(tournament)
    monkeypatch.setattr(addresses, "network_hosts", lambda _listen_host: hosts)
    at_the_laptop = {"headers": {"Host": "localhost:8000"}}
    assert "http://192.0.2.7:8000/j/" in desk.get(f"/o/{tournament.slug}/judges/", **at_the_laptop).text
    desk.get(f"/o/{tournament.slug}/print/cards/", **at_the_laptop)
    assert "were printed for" not in desk.get(f"/o/{tournament.slug}/", **at_the_laptop).text
    hosts[0] = "192.0.2.9"
    warning = "printed for http://192.0.2.7:8000, but this computer is now at http://192.0.2.9:8000"
    assert warning in desk.get(f"/o/{tournament.slug}/", **at_the_laptop).text


def test_a_tablet_that_comes_by_ip_address_scores_with_no_setting_touched():
    tournament = TournamentFactory(tables=1)
    tablet = Client(enforce_csrf_checks=True, headers={"Host": "192.0.2.7:8000", "Origin": "http://192.0.2.7:8000"})
    tablet.get(judge_client(tournament).link.get_absolute_url())
    sheet = tablet.get(f"/judge/{tournament.slug}/table/1/", follow=True).request["PATH_INFO"]
    tablet.post(
        f"{sheet}taps/", {"id": "x", "line": "gana A"}, headers={"X-CSRFToken": tablet.cookies["csrftoken"].value}
    )
    assert cards(tournament)[0].score == (1, 0)


def test_private_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: /j/3-abc123/ after /setup/1-def/"})
    assert WithoutSecrets().format(record) == "Internal Server Error: /j/…/ after /setup/…/"
