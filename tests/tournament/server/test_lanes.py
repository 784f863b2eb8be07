import pytest

from tournament.server.lanes import Lane, lane_of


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
