import logging
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.utils import timezone

from tests.factories import TournamentFactory, UserFactory, judge_client, summaries
from tests.tablets import send_tap
from tournament.accounts.selectors import setup_secret
from tournament.accounts.services.accounts import create_token, ensure_site_owner
from tournament.models import Invitation
from tournament.project.logs import SecretHidingFormatter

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
        judge.get(f"/judge/{tournament.slug}/{summary.id}/").status_code
        for summary in summaries(tournament, state="ready")
    ]
    assert statuses == [403, 302, 403, 403]
    sheet = judge_client(tournament).get(f"/judge/{tournament.slug}/table/1/").url
    assert send_tap(judge, sheet, "gana A").status_code == 403


def test_a_renewed_link_ends_the_old_one(desk):
    tournament = TournamentFactory()
    judge = judge_client(tournament)
    desk.post(f"/o/{tournament.slug}/judges/{judge.link.pk}/renew/", {"confirmed": 1})
    assert [
        judge.get(address).status_code for address in (f"/judge/{tournament.slug}/", judge.link.get_absolute_url())
    ] == [403, 403]
    assert judge.get(tournament.judge_links.get().get_absolute_url(), follow=True).status_code == 200


def test_a_tablet_that_comes_by_ip_address_scores_with_no_setting_touched():
    tournament = TournamentFactory(tables=1)
    tablet = Client(enforce_csrf_checks=True, headers={"Host": "192.0.2.7:8000", "Origin": "http://192.0.2.7:8000"})
    tablet.get(judge_client(tournament).link.get_absolute_url())
    sheet = tablet.get(f"/judge/{tournament.slug}/table/1/", follow=True).request["PATH_INFO"]
    send_tap(tablet, sheet, "gana A", headers={"X-CSRFToken": tablet.cookies["csrftoken"].value})
    assert summaries(tournament)[0].score == (1, 0)


def test_private_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: /j/3-abc123/ after /setup/1-def/"})
    assert SecretHidingFormatter().format(record) == "Internal Server Error: /j/…/ after /setup/…/"


def test_the_right_password_during_a_lockout_does_not_restart_it(client, owner):
    def log_in_after(minutes, password):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        return client.post("/login/", {"username": "owner", "password": password}).status_code

    assert [log_in_after(0, "guess") for _ in range(10)][-1] == 429
    assert [log_in_after(minutes, "una clave larga") for minutes in (10, 6)] == [429, 302]


def test_nobody_removes_the_sites_owner_or_the_first_organizer(desk, client, owner):
    first, guest, other = (UserFactory(username=name) for name in ("begoña", "iñaki", "empar"))
    tournament = TournamentFactory(owner=first)
    for user in (guest, owner, other):
        tournament.owners.add(user)
    settings = f"/o/{tournament.slug}/settings/"
    client.force_login(guest, "django.contrib.auth.backends.ModelBackend")
    assert set(re.findall(r'name="organizer" value="(\d+)"', client.get(settings).text)) == {
        str(guest.pk),
        str(other.pk),
    }
    for user in (first, owner, other):
        client.post(f"{settings}remove-organizer/", {"organizer": user.pk, "confirmed": 1})
    assert set(tournament.owners.all()) == {first, guest, owner}
    desk.post(f"{settings}remove-organizer/", {"organizer": owner.pk, "confirmed": 1})
    assert set(tournament.owners.all()) == {first, guest}


@pytest.mark.parametrize("name", ["Organizador", "ORGANIZADOR", "organizadór", "ｏrganizador", "\u043erganizador"])
def test_a_new_organizer_cannot_pass_for_another(client, name):
    address = Invitation.objects.create(invited_by=ensure_site_owner()).get_absolute_url()
    assert list(client.post(address, NEW_ACCOUNT | {"username": name}).context["form"].errors) == ["username"]
    assert client.post(address, NEW_ACCOUNT | {"username": "Begoña"}).url == "/"


def test_the_owner_may_keep_the_first_name_in_capitals(client):
    address = f"/setup/{setup_secret(ensure_site_owner())}/"
    client.post(address, NEW_ACCOUNT | {"username": "Organizador"})
    assert ensure_site_owner().username == "Organizador"


@pytest.mark.parametrize("shares_a_tournament", [True, False])
def test_an_inviter_does_not_use_up_their_own_invitation(desk, client, owner, shares_a_tournament):
    tournament = TournamentFactory() if shares_a_tournament else None
    address = Invitation.objects.create(invited_by=owner, tournament=tournament).get_absolute_url()
    assert all("The invitation still works" in send(address, follow=True).text for send in (desk.get, desk.post))
    assert client.post(address, NEW_ACCOUNT).status_code == 302


@pytest.mark.parametrize(("ticked", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_a_password_change_revokes_tokens_unless_they_are_kept(desk, owner, ticked, status):
    assert "keep_tokens" not in desk.get("/account/password/").text
    program = Client(headers={"Authorization": f"Bearer {create_token(owner, 'marcador')}"})
    assert "Keep my API tokens" in desk.get("/account/password/").text
    new = {"old_password": "una clave larga", "new_password1": "otra más larga", "new_password2": "otra más larga"}
    assert desk.post("/account/password/", new | ticked, follow=True).request["PATH_INFO"] == "/account/"
    owner.refresh_from_db()
    assert owner.check_password("otra más larga")
    assert program.get("/api/v1/advice?pairs=8&tables=2&hours=3").status_code == status
