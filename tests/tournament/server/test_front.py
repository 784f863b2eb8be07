"""The front, with a stand-in for Django and for the server."""

import asyncio
import threading

import pytest
from django.http import HttpResponse

from tournament.backups.uploads import COOKIE, allow_any_size
from tournament.server import bodies, front
from tournament.server.front import Front
from tournament.server.lanes import THREADS, Lane
from tournament.server.live_cache import FRESH_SECONDS, LiveCache
from tournament.server.replies import PIECE_BYTES

CHUNKED = {"transfer-encoding": "chunked"}


class Site:
    def __init__(self):
        self.revision, self.now, self.asked = 5, 0.0, []
        self.may_draw = threading.Event()
        self.may_draw.set()
        self.front = Front(LiveCache(self, lambda: self.now))

    def __call__(self, environ, start_response):
        self.asked.append(environ)
        if not environ["PATH_INFO"].startswith("/t/"):
            start_response("200 OK", [])
            return iter(lambda: environ["wsgi.input"].read(4096), b"")
        self.may_draw.wait(30)
        start_response("200 OK", [("Cache-Control", "public"), ("X-Revision", str(self.revision))])
        return [f"revision {self.revision}".encode()]

    async def ask(self, address, headers=None, pieces=(), is_whole=True):
        """Sends a request, and returns the reply's status, headers and body."""
        path, _, query = address.partition("?")
        scope = {
            **{"method": "POST" if headers else "GET", "raw_path": path.encode(), "query_string": query.encode()},
            **{"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1), "http_version": "1.1", "scheme": "http"},
            "headers": [(name.encode(), value.encode()) for name, value in (headers or {}).items()],
        }
        left, sent = list(pieces), []

        async def receive():
            await asyncio.sleep(0.002 if left else 60)
            return {"type": "http.request", "body": left.pop(0), "more_body": bool(left) or not is_whole}

        async def send(message):
            sent.append(message)

        await self.front(scope, receive, send)
        return sent[0]["status"], dict(sent[0]["headers"]), b"".join(each["body"] for each in sent[1:])


@pytest.fixture
def site():
    site = Site()
    yield site
    site.may_draw.set()


@pytest.mark.parametrize("size", [3, PIECE_BYTES // 2, PIECE_BYTES + 1])
def test_a_body_in_pieces_arrives_whole_with_its_length_and_so_does_a_long_reply(site, size):
    pieces = [b"a" * size, b"b" * size]
    assert asyncio.run(site.ask("/new/", CHUNKED, pieces)) == (200, {}, b"".join(pieces))
    assert site.asked[0]["CONTENT_LENGTH"] == str(2 * size)


@pytest.mark.parametrize("pieces", [[], [b"id=1"], [b"x"] * 10_000], ids=["nothing", "half", "a trickle"])
def test_a_sender_who_stops_is_dropped_and_nothing_is_done(site, monkeypatch, pieces):
    monkeypatch.setattr(bodies, "MAX_PAUSE_SECONDS", 0.05)
    asking = site.ask("/sheet/1/sync/", {"content-length": "20000"}, pieces, is_whole=False)
    assert asyncio.run(asyncio.wait_for(asking, 15)) == (408, {b"Connection": b"close"}, b"")
    assert site.asked == []


def test_uploads_together_cannot_fill_the_disk(site, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_ON_DISK", 250_000)

    async def two_at_once():
        return await asyncio.gather(*(site.ask("/import/", CHUNKED, [b"x" * 100_000] * 2) for _ in range(2)))

    assert sorted(status for status, *_ in asyncio.run(two_at_once())) == [200, 503]
    assert asyncio.run(site.ask("/import/", CHUNKED, [b"x" * 200_000]))[0] == 200


def test_the_owners_backup_is_read_whatever_its_size(site, monkeypatch, settings):
    monkeypatch.setattr(bodies, "MAX_ON_DISK", 250_000)
    monkeypatch.setattr("tournament.server.limits.LARGE_UPLOADS", {})
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, page, pieces = 1000, HttpResponse(), [b"x" * 100_000] * 4
    allow_any_size(page)

    def read(address, cookie):
        headers = {"content-length": "400000", "cookie": f"{COOKIE}={cookie}"}
        return len(asyncio.run(site.ask(address, headers, pieces))[2])

    own = page.cookies[COOKIE].value
    assert [read("/backup/", own), read("/backup/", f"{own}x"), read("/import/", own)] == [400_000, 0, 0]


def test_a_header_with_underscores_cannot_pass_for_the_proxys(site):
    asyncio.run(site.ask("/login/", {"x-forwarded-for": "10.0.0.1", "x_forwarded_for": "10.0.0.2"}))
    assert site.asked[0]["HTTP_X_FORWARDED_FOR"] == "10.0.0.1"


def test_a_judge_is_answered_while_every_public_thread_is_taken(site):
    async def night():
        site.may_draw.clear()
        crowd = [asyncio.create_task(site.ask("/t/copa/")) for _ in range(20)]
        await asyncio.sleep(0)
        tap = await site.ask("/sheet/1/sync/", {"content-length": "4"}, [b"id=1"])
        drawn = sum(each.done() for each in crowd)
        site.may_draw.set()
        return tap, drawn, {status for status, *_ in await asyncio.gather(*crowd)}

    assert asyncio.run(night()) == ((200, {}, b"id=1"), 0, {200})


def test_whoever_queues_too_long_is_told_to_try_again(site, monkeypatch):
    monkeypatch.setattr(front, "MAX_QUEUE_SECONDS", 0.2)

    async def night():
        site.may_draw.clear()
        drawing = [asyncio.create_task(site.ask("/t/copa/")) for _ in range(THREADS[Lane.PUBLIC])]
        await asyncio.sleep(0)
        last = await site.ask("/t/copa/")
        site.may_draw.set()
        return [status for status, *_ in (*await asyncio.gather(*drawing), last)]

    assert asyncio.run(night()) == [200, 200, 503]
    assert len(site.asked) == 2


@pytest.mark.parametrize(("age", "drawing"), [(FRESH_SECONDS, b"revision 5"), (3600, b"revision 6")])
def test_when_behind_viewers_get_the_last_drawing_if_it_is_recent_and_poll_less(site, monkeypatch, age, drawing):
    poll = "/t/copa/pairs/3/?lang=es&rev=4"

    async def night():
        await site.ask(poll)
        monkeypatch.setattr(front, "BEHIND_AFTER_SECONDS", 0.01)  # only now, or the first drawing might be late too
        site.revision, site.now = 6, age
        site.may_draw.clear()
        asyncio.get_running_loop().call_later(0.5, site.may_draw.set)
        behind = [await site.ask(poll) for _ in range(3)]
        await asyncio.gather(*(check for check, _late in site.front.checks.values()))
        return behind, await site.ask(poll)

    behind, caught_up = asyncio.run(night())
    pause = b"10" if drawing == b"revision 5" else None
    assert [(body, headers.get(b"Retry-After")) for _status, headers, body in behind] == [(drawing, pause)] * 3
    assert (caught_up[2], caught_up[1].get(b"Retry-After"), len(site.asked)) == (b"revision 6", None, 2)


@pytest.mark.parametrize(("workers", "closed"), [(1, 0), (2, 2)])
def test_several_workers_close_some_connections_so_that_a_new_one_gets_its_share(site, workers, closed):
    site.front.workers = workers

    async def polls():
        return [await site.ask("/t/copa/now/?lang=es&rev=1") for _ in range(2 * front.REPLIES_A_CONNECTION)]

    replies = asyncio.run(polls())
    assert sum(headers.get(b"Connection") == b"close" for _status, headers, _body in replies) == closed
    assert {body for *_start, body in replies} == {b"revision 5"}
