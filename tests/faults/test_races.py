"""Two requests at the same moment: to two threads on SQLite, and to two servers on PostgreSQL."""

import secrets
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.clients import Browser, HttpTablet, Organizer
from tests.faults.databases import KINDS, POSTGRES, empty_database
from tests.forms import forms_of
from tests.servers import Site

HEAD_STARTS = (0, 0, 0, 0.002, -0.002, 0.005, -0.005, 0.02, -0.02)  # in seconds, so that either may come first


@pytest.fixture(scope="module", params=KINDS)
def servers(request, tmp_path_factory):
    """Yields one server twice on SQLite, and two on PostgreSQL.

    Those share only the database and the key, as two hosts would, and the first has two workers.
    """
    folder = tmp_path_factory.mktemp("races")
    with empty_database(request.param) as database:
        shared = {"TANTEO_SECRET_KEY": secrets.token_urlsafe(50), **database}
        one = Site(folder / "one", **shared)
        other = Site(folder / "other", **shared) if database else one
        try:
            one.migrated().start("--workers", "2" if database else "1")
            if database:
                other.start().token = one.token
            yield one, other
            verified = other.run("verify")
            assert verified.returncode == 0, verified.stdout
        finally:
            one.stop()
            other.stop()


@pytest.fixture(scope="module")
def organizer(servers):
    return Organizer(servers[0])


def race(servers, head_start, *calls, send=Site.call):
    """Sends a call to each server at once, and returns each one's status and reply."""
    line = threading.Barrier(2)

    def run(server, call, delay):
        line.wait()
        time.sleep(max(delay, 0))
        return send(server, *call)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(run, servers, calls, (-head_start, head_start)))


def entry(match, line, **more):
    return "POST", f"/matches/{match['id']}/entries", {"id": uuid.uuid4().hex, "entry": line, **more}


def statuses(replies):
    return sorted(status for status, _ in replies)


@pytest.mark.parametrize("head_start", HEAD_STARTS)
def test_two_semifinals_ending_at_once_both_reach_the_final(servers, head_start):
    site = servers[0]
    slug = site.tournament(pairs=4, tables=2)
    upper, lower, _ = site.matches(slug)

    replies = race(servers, head_start, entry(upper, "resultado 2-0"), entry(lower, "resultado 0-2"))

    final = site.matches(slug)[-1]
    assert statuses(replies) == [200, 200]
    assert (final["a"], final["b"], final["state"]) == (upper["a"], lower["b"], "ready")
    assert final["table"] is not None


@pytest.mark.parametrize("head_start", HEAD_STARTS)
def test_of_an_undo_and_the_next_matchs_first_entry_only_one_is_taken(servers, head_start):
    site = servers[0]
    slug = site.tournament("cuarenta", 4)
    upper, lower, final = site.matches(slug)
    for semifinal in (upper, lower):
        site.enter(semifinal, "resultado 2-0")

    replies = race(servers, head_start, entry(upper, "deshacer"), entry(final, "caida A"))

    upper, _, final = site.matches(slug)
    was_undone = replies[0][0] == 200
    assert statuses(replies) == [200, 409]
    expected = ("ready", "waiting", None, 0) if was_undone else ("done", "live", "P1", 1)
    assert (upper["state"], final["state"], final["a"], final["position"]) == expected


@pytest.mark.parametrize("head_start", HEAD_STARTS)
@pytest.mark.parametrize("action", ["advance", "stages/1/publish"])
def test_two_organizers_publish_one_draw(servers, head_start, action):
    site = servers[0]
    slug = site.tournament(pairs=8, tables=2, stages=[{"format": "knockout", "draw": "random"}], drawn=False)
    if action != "advance":
        site.api("POST", f"/tournaments/{slug}/stages/1/draw")
    call = "POST", f"/tournaments/{slug}/{action}"

    replies = race(servers, head_start, call, call)

    first_round = site.matches(slug, "ready")
    assert statuses(replies) == [200, 409]
    assert sorted(match[side] for match in first_round for side in "ab") == [f"P{number}" for number in range(1, 9)]
    assert sorted(match["table"] or 0 for match in first_round) == [0, 0, 1, 2]


@pytest.mark.parametrize("head_start", HEAD_STARTS[:3])
def test_a_retry_that_overtakes_its_first_sending_counts_once(servers, head_start):
    site = servers[0]
    slug = site.tournament("cuarenta", 2)
    call = entry(site.matches(slug)[0], "caida A", position=0)

    assert statuses(race(servers, head_start, call, call)) == [200, 200]
    assert site.matches(slug)[0]["score"] == [2, 0]


@pytest.mark.parametrize("head_start", HEAD_STARTS)
def test_of_two_settings_forms_neither_undoes_the_other(servers, organizer, head_start):
    slug = servers[0].tournament()
    page = f"/o/{slug}/settings/"

    def form_in(reply):
        return next(form.values for form in forms_of(reply.text, page) if "name" in form.values)

    hiding, renaming = form_in(organizer.get(page)), form_in(organizer.get(page))
    del hiding["is_public"]
    renaming["name"] = "Copa Nova"

    def send(server, fields):
        browser = Browser(server)
        browser.cookies = organizer.cookies
        return browser.post(page, **fields)

    replies = race(servers, head_start, [hiding], [renaming], send=send)

    stored = servers[0].api("GET", f"/tournaments/{slug}")
    assert sorted(reply.status for reply in replies) == [200, 302]
    assert [not stored["is_public"], stored["name"] == "Copa Nova"] == [reply.status == 302 for reply in replies]
    refused = next(reply for reply in replies if reply.status == 200)
    assert send(servers[0], form_in(refused)).status == 302
    stored = servers[0].api("GET", f"/tournaments/{slug}")
    assert (stored["is_public"], stored["name"]) == (False, "Copa Nova")


if POSTGRES:

    def test_a_judge_moves_between_servers_with_one_link_and_one_session(servers, organizer):
        one, other = servers
        slug = one.tournament("cuarenta", 2)
        (match,) = one.matches(slug)
        tablet = HttpTablet(other, organizer.judge_link(slug)).open_match(match)

        for tablet.site, line in zip(servers * 2, ["caida A", "limpia B", "deshacer", "caida B"], strict=True):
            assert tablet.tap(line).is_taken

        for server in servers:
            assert server.matches(slug)[0]["score"] == [2, 2]
            assert server.request("GET", f"/t/{slug}/now/?lang=en&rev=0")[1].count(b'"Points">2<') == 2
