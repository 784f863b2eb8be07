"""Whose name goes on what a tablet writes, when it has opened more than one link."""

import pytest

from scoring.sheets.selectors.sheets import acta_of, read_match
from tests.factories import TournamentFactory, judge_client, match_of, summaries
from tests.tablets import send_tap
from tournament.accounts.selectors import SESSION_LINKS
from tournament.hall.services.judge_links import create_link, revoke_link
from tournament.models import JudgeLink

pytestmark = pytest.mark.django_db
BEGONA, INAKI = "María Begoña Ibáñez Muñoz", "Iñaki Peñarroja i Güell"
A_MINUTE = 60_000


@pytest.fixture
def hall():
    return TournamentFactory(tables=2, players_keep_score=True)


def players_code(tournament):
    return JudgeLink.objects.create(tournament=tournament, name="Mesa 1", tables=[1], for_players=True)


def open_table(tablet, tournament, number=1):
    sheet = tablet.get(f"/judge/{tournament.slug}/table/{number}/").url
    tablet.post(f"{sheet}sync/", {}, "application/json")
    return sheet


def signers(tournament):
    return [row.author for row in read_match(match_of(tournament, "P1", "P4")).sheet.log.all()]


def test_the_link_opened_last_signs_though_it_is_the_older(hall):
    older = create_link(hall, BEGONA, [], "owner")
    tablet = judge_client(hall, name=INAKI)
    tablet.get(older.get_absolute_url())
    send_tap(tablet, open_table(tablet, hall), "gana A")
    assert f"judge: {BEGONA}\n" in acta_of(read_match(match_of(hall, "P1")))
    tablet.get(tablet.link.get_absolute_url())
    send_tap(tablet, open_table(tablet, hall), "gana B", after=read_match(match_of(hall, "P1")).ledger.head)
    assert signers(hall) == [BEGONA, INAKI]


def test_it_covers_its_own_tables_alone_and_leaves_other_tournaments_be(hall):
    other = TournamentFactory()
    tablet = judge_client(other)
    for name, table in ((INAKI, 1), (BEGONA, 2)):
        tablet.get(create_link(hall, name, [table], "owner").get_absolute_url())
    replies = [tablet.get(f"/judge/{hall.slug}/{summary.id}/").status_code for summary in summaries(hall)[:2]]
    assert (replies, tablet.get(f"/judge/{other.slug}/").status_code) == ([403, 302], 200)


def test_revoking_it_does_not_bring_back_the_judge_before(hall):
    tablet, last = judge_client(hall, name=INAKI), create_link(hall, BEGONA, [], "owner")
    tablet.get(last.get_absolute_url())
    revoke_link(last, "owner")
    assert tablet.get(f"/judge/{hall.slug}/").status_code == 403


def test_a_tablet_that_a_judge_lends_to_players_keeps_score_as_theirs(hall):
    tablet = judge_client(hall, name=INAKI)
    tablet.get(players_code(hall).get_absolute_url())
    send_tap(tablet, open_table(tablet, hall), "resultado 2-0")
    assert (signers(hall), summaries(hall)[0].awaits_confirmation) == (["Mesa 1"], True)


def test_a_players_code_that_is_switched_off_leaves_the_judge_in():
    tournament = TournamentFactory(tables=2)
    tablet = judge_client(tournament, name=INAKI)
    tablet.get(players_code(tournament).get_absolute_url())
    send_tap(tablet, open_table(tablet, tournament), "gana A")
    assert signers(tournament) == [INAKI]


def test_a_tap_that_waited_is_its_makers_also_at_a_table_that_the_next_judge_lacks(hall):
    tablet = judge_client(hall, [1], INAKI)
    sheet = open_table(tablet, hall)
    tablet.get(create_link(hall, BEGONA, [2], "owner").get_absolute_url())
    send_tap(tablet, sheet, "gana A", waited=A_MINUTE)
    assert signers(hall) == [INAKI]


def test_a_players_result_that_waited_is_not_confirmed_by_the_judge_who_delivers_it(hall, client):
    client.get(players_code(hall).get_absolute_url())
    sheet = open_table(client, hall)
    client.get(create_link(hall, BEGONA, [], "owner").get_absolute_url())
    send_tap(client, sheet, "resultado 2-0", waited=A_MINUTE)
    assert (signers(hall), summaries(hall)[0].awaits_confirmation) == (["Mesa 1"], True)


def test_a_session_from_version_0_1_0_with_two_links_signs_by_the_last(hall, client):
    links = [create_link(hall, name, [], "owner") for name in (BEGONA, INAKI)]
    session = client.session
    session[SESSION_LINKS] = {str(link.pk): link.generation for link in reversed(links)}
    session.save()
    send_tap(client, open_table(client, hall), "gana A")
    assert signers(hall) == [BEGONA]
