"""Pairs are told: by a mark on a moved match, by a ready message, and by mail."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone, translation

from scoring.pairs.services import dates, results
from scoring.pairs.services.links import make_missing_links, revoke_link
from scoring.pairs.services.mails import give_address
from scoring.privacy.services.erasure import erase_player
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.circuits import circuit, edition, player
from tests.exposure import all_that_is_stored, holding, published
from tests.factories import TournamentFactory, enter, judge_client, match_of, summaries
from tests.forms import press
from tests.mail import paths_in
from tests.reading import text
from tests.tablets import TabletClient
from tournament.core.errors import Problem
from tournament.core.services.mail_delivery import do_chores
from tournament.entrants.services.entrants import wipe_private_details
from tournament.fixtures.services import schedule
from tournament.matches.selectors.matches import summary_of
from tournament.models import PairLink, Tournament
from tournament.rosters.roster import Pair

ADDRESS = "ana@example.org"


def in_days(days):
    return timezone.now().replace(hour=20, minute=0, second=0, microsecond=0) + timedelta(days)


@pytest.fixture
def league(owner):
    pairs = [Pair("P1", venue="Casa de Ana", phone="600111222"), Pair("P2", phone="600333444"), "P3", "P4"]
    stages = [{"format": "groups"}]
    league = TournamentFactory(slug="liga", pairs=pairs, stages=stages, players_keep_score=True, language="en")
    for number in (1, 2, 3):
        schedule.set_round(league.stages.get(), number, in_days(7 * number), "", "owner")
    make_missing_links(league)
    return league


def link_of(tournament, number=1):
    return PairLink.objects.get(entrant__tournament=tournament, entrant__number=number)


def subscribe(visitor, mail_server, link):
    press(visitor, visitor.get(link.get_absolute_url()), "Tell me by e-mail", email=ADDRESS)
    [mail] = mail_server.delivered()
    assert link.secret not in mail.get_content()
    press(visitor, visitor.get(paths_in(mail)[0]), "Yes, write to me")


def subjects(mail_server):
    do_chores()
    return [mail["Subject"].partition(" · ")[0].strip() for mail in mail_server.delivered()]


def message_in(page):
    [address] = re.findall(r'class="button primary tell" href="([^"]*)"', page.text)
    return unquote(unescape(address))


def test_a_first_date_is_no_change(league):
    assert [each.moved_from for each in summaries(league)] == [""] * 6


def test_a_moved_match_says_what_it_was_until_it_is_played(league, visitor, api):
    match = match_of(league, "P1", "P2")
    first = summary_of(match)
    with translation.override("en"):
        was = first.when
    schedule.set_fixture(match, in_days(30), "", "owner")
    schedule.set_fixture(match, in_days(31), "", "owner")
    for page in ("/t/liga/pairs/2/", match.get_absolute_url(), link_of(league).get_absolute_url()):
        assert f"Changed It was: {was}" in text(visitor, page), page
    assert api("get", f"/matches/{match.pk}").json()["was_at"].startswith(f"{first.starts_at:%Y-%m-%d}")
    enter(match, "resultado 2-0")
    assert summary_of(match).moved_from == ""


def test_a_match_that_is_moved_back_is_not_marked(league):
    match = match_of(league, "P1", "P2")
    schedule.set_fixture(match, in_days(30), "", "owner")
    schedule.set_fixture(match, None, "", "owner")
    assert summary_of(match).moved_from == ""


def test_every_way_of_moving_a_match_marks_it(league, api):
    def marked():
        return sum(bool(each.moved_from) for each in summaries(league))

    schedule.postpone(league.matches.filter(round__number=1)[0], None, "owner")
    assert marked() == 1
    schedule.set_round(league.stages.get(), 2, in_days(15), "", "owner")
    assert marked() == 3
    api("patch", "/tournaments/liga/entrants/1", {"venue": "Bar Nou"})
    assert {each.was_venue for each in summaries(league) if each.a.name == "P1"} == {"Casa de Ana"}
    api("post", "/tournaments/liga/stages/1/season", {"first_day": f"{in_days(60):%Y-%m-%d}"})
    assert all(each.was_at for each in summaries(league))


def test_a_former_venue_is_as_private_as_a_venue(league, api):
    api("patch", "/tournaments/liga/entrants/1", {"venue": "Bar Nou"})
    league.refresh_from_db()
    assert holding(published(league), "Casa de Ana") == []
    assert holding(published(league, keep=["*"]), "Casa de Ana")
    api("patch", "/tournaments/liga", {"venue": "Casal"})
    api("patch", "/tournaments/liga/entrants/1", {"venue": ""})
    assert set(league.matches.values_list("was_venue", flat=True)) == {""}


def test_a_new_home_venue_gives_the_organizer_its_message(league, desk):
    page = press(desk, desk.get("/o/liga/pairs/1/"), "Save", venue="Bar Nou")
    assert "It was: Casa de Ana" in message_in(page)


def test_the_organizer_gets_the_message_of_a_move(league, desk):
    match = match_of(league, "P1", "P2")
    with translation.override("en"):
        was = summary_of(match).when
    page = press(desk, desk.get(f"/o/liga/matches/{match.pk}/"), "Postpone", until=f"{in_days(40):%Y-%m-%dT%H:%M}")
    assert all(part in message_in(page) for part in (f"Now: {summary_of(match).when}", f"It was: {was}", "/t/liga/"))


def test_a_pair_gets_each_message_and_no_phone_or_link_in_it(league, visitor):
    match = match_of(league, "P1", "P2")
    one, other = (f"{link_of(league, number).get_absolute_url()}{match.pk}/" for number in (1, 2))
    for address, button, typed, said in (
        (one, "Propose it", {"starts_at": f"{in_days(40):%Y-%m-%dT%H:%M}"}, "P1: we propose"),
        (other, "Accept that date", {}, "P2: we accept"),
        (one, "Send", {"typed": "2-1"}, "P1: we have sent in"),
        (other, "Dispute it", {"reason": "Fue 1-2 & más"}, "Fue 1-2 & más"),
    ):
        message = message_in(press(visitor, visitor.get(address), button, **typed))
        assert said in message
        assert message.startswith("whatsapp://send?text=")
        assert "/p/" not in message


def test_with_no_mail_server_no_address_is_asked_for_or_kept(league, visitor):
    address = link_of(league).get_absolute_url()
    assert "e-mail" not in text(visitor, address)
    assert "sends no e-mails" in visitor.post(address, {"email": ADDRESS}).text
    with pytest.raises(Problem) as refused:
        give_address(link_of(league), ADDRESS, "127.0.0.1")
    assert (refused.value.code, link_of(league).email) == ("no_mails", "")


def test_the_demo_sends_nothing(league, visitor, mail_server):
    Tournament.objects.update(is_example=True)
    assert visitor.post(link_of(league).get_absolute_url(), {"email": ADDRESS}).context["form"].errors
    assert mail_server.delivered() == []


def test_an_address_gets_nothing_until_its_button_is_pressed(league, visitor, mail_server):
    press(visitor, visitor.get(link_of(league).get_absolute_url()), "Tell me by e-mail", email=ADDRESS)
    visitor.get(paths_in(mail_server.delivered()[0])[0])
    schedule.set_round(league.stages.get(), 1, in_days(1), "", "owner")
    assert subjects(mail_server) == []


def test_each_mail_goes_once(league, visitor, mail_server):
    subscribe(visitor, mail_server, link_of(league))
    match, rival = match_of(league, "P1", "P2"), league.entrants.get(number=2)
    assert subjects(mail_server) == []
    dates.propose(match, rival, in_days(40), "")
    assert subjects(mail_server) == ["The other pair proposes another date"]
    schedule.set_fixture(match, in_days(1), "", "owner")
    assert subjects(mail_server) == ["A match of yours has moved", "You play tomorrow"]
    assert subjects(mail_server) == []
    results.report_result(match, rival, "2-0", None)
    assert subjects(mail_server) == ["A result is waiting for you to confirm it"]
    assert subjects(mail_server) == []


def test_a_new_season_is_one_mail(league, visitor, mail_server, api):
    subscribe(visitor, mail_server, link_of(league))
    api("post", "/tournaments/liga/stages/1/season", {"first_day": f"{in_days(60):%Y-%m-%d}"})
    [mail] = mail_server.delivered()
    assert (mail["To"], mail.get_content().count("It was:")) == (ADDRESS, 3)


@pytest.mark.parametrize("way", ["its link", "its page", "a new link", "a wipe"])
def test_what_stops_the_mails_deletes_the_address(league, visitor, mail_server, way):
    subscribe(visitor, mail_server, link_of(league))
    schedule.set_round(league.stages.get(), 1, in_days(5), "", "owner")
    [mail] = mail_server.delivered()
    schedule.set_round(league.stages.get(), 1, in_days(1), "", "owner")  # it is queued, and must not leave
    if way == "a wipe":
        wipe_private_details(league, "owner")
    elif way == "a new link":
        revoke_link(link_of(league).entrant, "owner", renew=True)
    else:
        press(visitor, visitor.get(paths_in(mail)[-1 if way == "its link" else 0]), "Stop the e-mails")
    assert subjects(mail_server) == []
    assert ADDRESS not in all_that_is_stored()
    assert visitor.get(paths_in(mail)[-1]).status_code == 404


def test_erasing_a_player_deletes_the_pair_s_address(owner, visitor, mail_server):
    league = edition(circuit(), [("Ana Gil", "Eva Mas"), ("Pep Roig", "Pau Sol")], result=None, players_keep_score=True)
    make_missing_links(league)
    subscribe(visitor, mail_server, link_of(league))
    erase_player(player(league.series, "Eva Mas"), "owner")
    assert ADDRESS not in all_that_is_stored()


def test_an_export_has_no_address_so_an_import_sends_nothing(league, owner, visitor, mail_server):
    subscribe(visitor, mail_server, link_of(league))
    schedule.set_round(league.stages.get(), 1, in_days(1), "", "owner")
    subjects(mail_server)
    exported = export_tournament(league)
    assert ADDRESS not in str(exported)
    copy = import_tournament(exported, owner).tournament
    assert subjects(mail_server) == []
    assert sum(bool(each.moved_from) for each in summaries(copy)) == 2


def test_a_result_finished_on_the_tablet_has_its_message_too(league):
    match = match_of(league, "P1", "P4")

    def tablet_of(number):
        return TabletClient(Client(), f"{link_of(league, number).get_absolute_url()}{match.pk}/score/")

    tablet = tablet_of(1)
    assert tablet.copy["tell"] == ""
    tablet.tap("resultado 2-1")
    message = unquote(tablet.copy["tell"])
    assert message.startswith("whatsapp://send?text=P1: we have sent in this result.")
    assert f"{summary_of(match).a} 2-1 {summary_of(match).b}" in message
    assert tablet_of(4).copy["tell"] == ""
    tablet.tap("deshacer")
    assert tablet.copy["tell"] == ""
    table = judge_client(league)
    league.judge_links.update(for_players=True)
    page = table.post(f"/judge/liga/{match.pk}/result/", {"result": "resultado 0-2"}, follow=True)
    assert " 0-2 " in message_in(page)
