import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tournament.server.lanes import Lane, lane_of
from tournament.server.turns import TakingTurns

TAP = {"REQUEST_METHOD": "POST", "PATH_INFO": "/sheet/1/sync/"}
PAGE = {"REQUEST_METHOD": "GET", "PATH_INFO": "/t/copa/"}


def test_short_requests_never_overlap():
    running, seen = [], []

    def application(environ, start_response):
        running.append(environ)
        threading.Event().wait(0.002)
        seen.append(len(running))
        running.pop()
        return [b"ok"]

    turns = TakingTurns(application, longest_turn=60)
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda _: turns(TAP, None), range(20)))
    assert (replies, seen) == ([[b"ok"]] * 20, [1] * 20)


def test_a_slow_request_does_not_hold_up_the_rest():
    both_inside = threading.Barrier(2, timeout=30)
    turns = TakingTurns(lambda environ, start_response: [both_inside.wait()], longest_turn=0.01)
    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda _: turns(TAP, None), range(2))) == [[0], [1]]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("patience", "order"), [(60, ["tap", "page"]), (0.01, ["page", "tap"])])
@pytest.mark.parametrize("has_begun", [False, True], ids=["as it starts", "at a query"])
def test_a_page_stands_by_for_a_judge_but_not_for_ever(patience, order, has_begun):
    tapping, page_done, done = threading.Event(), threading.Event(), []

    def tap():
        judge.submit(turns, TAP, None)
        tapping.wait()

    def application(environ, start_response):
        if environ is TAP:
            tapping.set()
            page_done.wait(0.2 if patience > 1 else 30)
            done.append("tap")
        else:
            if has_begun:
                tap()
                connection.cursor().execute("SELECT 1")
            done.append("page")
            page_done.set()

    turns = TakingTurns(application, longest_turn=60, patience=patience)
    with ThreadPoolExecutor(1) as judge:
        if not has_begun:
            tap()
        turns(PAGE, None)
    assert done == order


@pytest.mark.parametrize(("seconds", "order"), [(60, ["/o/copa/", "/t/copa/"]), (0.01, ["/t/copa/", "/o/copa/"])])
def test_the_public_stands_by_for_the_desk_but_not_for_its_long_work(monkeypatch, seconds, order):
    monkeypatch.setattr("tournament.server.turns.MAX_DESK_SECONDS", seconds)
    at_the_desk, page_done, done = threading.Event(), threading.Event(), []

    def application(environ, start_response):
        if environ is not PAGE:
            at_the_desk.set()
            page_done.wait(0.2 if seconds > 1 else 30)
        done.append(environ["PATH_INFO"])
        page_done.set()

    turns = TakingTurns(application)
    with ThreadPoolExecutor(1) as desk:
        desk.submit(turns, {"REQUEST_METHOD": "POST", "PATH_INFO": "/o/copa/"}, None)
        at_the_desk.wait()
        turns(PAGE, None)
    assert done == order


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("POST /sheet/1/sync/", Lane.JUDGES),
        ("GET /judge/copa/table/3/", Lane.JUDGES),
        ("POST /api/v1/matches/7/entries", Lane.JUDGES),
        ("POST /tablet/at-hand/copa/", Lane.JUDGES),
        ("GET /sheet/1/", Lane.FILES),
        ("GET /tablet/", Lane.FILES),
        ("GET /tablet/files/1/engine.zip", Lane.FILES),
        ("GET /static/scoring/runtime/pyodide-1/pyodide.asm.wasm", Lane.FILES),
        ("GET /healthz", Lane.JUDGES),
        ("POST /import/", Lane.DESK),
        ("POST /api/v1/tournaments/copa/advance", Lane.DESK),
        ("GET /api/v1/matches/7", Lane.PUBLIC),
        ("GET /t/copa/pairs/3/calendar.ics", Lane.PUBLIC),
        ("GET /t/copa/results.xlsx", Lane.DOWNLOADS),
        ("GET /", Lane.PUBLIC),
        ("GET /rules/truc/", Lane.PUBLIC),
        ("GET /o/copa/", Lane.PUBLIC),
        ("GET /s/lliga/ranking/", Lane.SERIES),
        ("GET /api/v1/series/lliga/ranking", Lane.SERIES),
    ],
)
def test_each_request_has_its_lane(request_line, lane):
    method, path = request_line.split()
    assert lane_of({"REQUEST_METHOD": method, "PATH_INFO": path}) is lane


@pytest.mark.parametrize(
    ("path", "headers", "lane"),
    [
        ("/", {"HTTP_COOKIE": "csrftoken=1; django_language=ca"}, Lane.PUBLIC),
        ("/", {"HTTP_COOKIE": "csrftoken=1; sessionid=2"}, Lane.DESK),
        ("/o/copa/", {"HTTP_COOKIE": "sessionid=2"}, Lane.DESK),
        ("/t/copa/", {"HTTP_COOKIE": "sessionid=2"}, Lane.PUBLIC),
        ("/api/v1/tournaments/copa", {"HTTP_COOKIE": "sessionid=2"}, Lane.PUBLIC),
        ("/api/v1/series/lliga", {"HTTP_AUTHORIZATION": "Bearer 3"}, Lane.DESK),
    ],
)
def test_only_a_reader_with_a_session_or_a_token_has_the_desks_threads(path, headers, lane):
    assert lane_of({"REQUEST_METHOD": "GET", "PATH_INFO": path, **headers}) is lane
