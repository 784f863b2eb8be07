import gzip

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, enter, summaries
from tournament.models import Tournament
from tournament.server import live_cache
from tournament.server.live_cache import FRESH_SECONDS, MAX_UNASKED_SECONDS, LiveCache


class Origin:
    """Answers as a live page does, behind a cache whose clock the test moves."""

    def __init__(self):
        self.revision, self.now, self.asked, self.rendered = 5, 0.0, 0, 0
        self.headers = {"Cache-Control": "public, max-age=0"}
        self.meanwhile = lambda: None
        self.cache = LiveCache(self, lambda: self.now)

    def __call__(self, environ, start_response):
        self.asked += 1
        self.meanwhile()
        is_unchanged = environ["QUERY_STRING"].endswith(f"&rev={self.revision}")
        self.rendered += not is_unchanged
        headers = [*self.headers.items(), ("X-Revision", str(self.revision))]
        start_response("204 No Content" if is_unchanged else "200 OK", headers)
        return [] if is_unchanged else [f"revision {self.revision}".encode()]

    def poll(self, seen, path="/t/copa/now/", query="lang=es", **more):
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": path, "QUERY_STRING": f"{query}&rev={seen}", **more}
        replies = []
        body = b"".join(self.cache(environ, lambda status, headers: replies.append((status, dict(headers)))))
        ((status, self.sent_headers),) = replies
        return int(status[:3]), body

    def a_second_passes(self):
        self.now += FRESH_SECONDS


UNCHANGED = (204, b"")


@pytest.fixture
def origin():
    return Origin()


def test_a_crowd_shares_one_rendering(origin):
    assert [origin.poll(seen) for seen in (3, 4, 5)] == [(200, b"revision 5"), (200, b"revision 5"), UNCHANGED]
    assert origin.asked == 1


def test_a_crowd_that_is_up_to_date_is_asked_about_once_and_renders_nothing(origin):
    assert [origin.poll(5) for _ in range(3)] == [UNCHANGED] * 3
    assert (origin.asked, origin.rendered) == (1, 0)


def test_a_viewer_who_is_behind_that_crowd_gets_the_fragment(origin):
    origin.poll(5)
    assert [origin.poll(4), origin.poll(4)] == [(200, b"revision 5")] * 2
    assert origin.rendered == 1


@pytest.mark.parametrize("first_seen", [4, 5])
def test_a_change_shows_after_a_second(origin, first_seen):
    origin.poll(first_seen)
    origin.revision = 6
    assert origin.poll(5) == UNCHANGED
    origin.a_second_passes()
    assert origin.poll(5) == (200, b"revision 6")


def test_an_unchanged_fragment_is_checked_but_not_rendered_again(origin):
    origin.poll(4)
    origin.a_second_passes()
    assert [origin.poll(4), origin.poll(4)] == [(200, b"revision 5")] * 2
    assert (origin.asked, origin.rendered) == (2, 1)


def test_others_get_the_old_fragment_while_one_renders_the_new(origin):
    origin.poll(4)
    origin.revision, others = 6, []
    origin.a_second_passes()
    origin.meanwhile = lambda: others.append(origin.poll(4))
    assert origin.poll(4) == (200, b"revision 6")
    assert others == [(200, b"revision 5")]


def test_a_newer_page_does_not_go_back_unless_the_data_was_restored(origin):
    origin.poll(4)
    assert origin.poll(6) == UNCHANGED
    assert origin.poll(5000) == origin.poll("9" * 5000) == (200, b"revision 5")


def test_it_is_gzipped_only_for_those_who_ask(origin):
    assert gzip.decompress(origin.poll(4, HTTP_ACCEPT_ENCODING="gzip, br")[1]) == b"revision 5"
    assert origin.sent_headers["Content-Encoding"] == "gzip"
    assert origin.poll(4)[1] == b"revision 5"
    assert "Content-Encoding" not in origin.sent_headers


def test_each_address_and_language_has_its_own(origin):
    origin.poll(4)
    origin.revision = 6
    assert origin.poll(4, query="lang=ca") == origin.poll(4, path="/t/otra/now/") == (200, b"revision 6")


@pytest.mark.parametrize("headers", [{"Cache-Control": "private, no-cache"}, {"Set-Cookie": "sessionid=1"}])
def test_a_reply_for_one_reader_is_not_kept_and_drops_what_was(origin, headers):
    origin.poll(4)
    origin.headers |= headers
    origin.a_second_passes()
    origin.poll(4)
    origin.revision = 6
    assert origin.poll(4) == (200, b"revision 6")
    assert origin.cache.fragments == {}


@pytest.mark.parametrize(
    "asked", [{"seen": "x"}, {"seen": "²"}, {"seen": 4, "path": "/sheet/1/"}, {"seen": 4, "REQUEST_METHOD": "POST"}]
)
def test_what_is_not_a_public_poll_goes_through(origin, asked):
    origin.poll(4)
    origin.poll(**asked)
    origin.poll(**asked)
    assert origin.asked == 3


def test_the_fragment_checked_longest_ago_makes_room(origin, monkeypatch):
    monkeypatch.setattr(live_cache, "MAX_FRAGMENTS", 2)
    for page in (1, 2, 1, 3):
        origin.a_second_passes()
        origin.poll(4, query=f"page={page}")
    assert [query for _, query in origin.cache.fragments] == ["page=1", "page=3"]


def test_many_tournaments_are_checked_in_one_query_and_only_what_changed_is_drawn_again(db):
    now, asked, django = 0.0, [], Client()
    events = [TournamentFactory(slug=f"t{number}", tables=1) for number in range(3)]
    paths = [f"/t/{each.slug}/{page}" for each in events for page in ("", "now/")]

    def site(environ, start_response):
        asked.append(environ["PATH_INFO"])
        reply = django.get(environ["PATH_INFO"], QUERY_STRING=environ["QUERY_STRING"])
        start_response(f"{reply.status_code} {reply.reason_phrase}", list(reply.items()))
        return [reply.content]

    def asked_after(seconds):
        nonlocal now
        now += seconds
        asked.clear()
        for path in paths:
            cache({"REQUEST_METHOD": "GET", "PATH_INFO": path, "QUERY_STRING": "lang=es&rev=1"}, lambda *_reply: None)
        return asked

    cache = LiveCache(site, lambda: now)
    assert asked_after(0) == paths
    enter(summaries(events[0], state="ready")[0], "gana A")
    asked_after(FRESH_SECONDS)
    with CaptureQueriesContext(connection) as queries:
        assert (asked_after(FRESH_SECONDS), len(queries)) == ([], 1)
    enter(summaries(events[0], state="live")[0], "gana A")
    Tournament.objects.filter(slug="t2").update(is_public=False)
    assert asked_after(FRESH_SECONDS) == ["/t/t0/now/", "/t/t2/", "/t/t2/now/"]
    assert asked_after(MAX_UNASKED_SECONDS) == paths
