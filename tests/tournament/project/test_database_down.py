"""With the database out of reach, every address says so and asks to try again."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.factories import TournamentFactory, judge_client, summaries


def refuse(*_query):
    raise OperationalError("connection refused")


@pytest.mark.parametrize("who", ["stranger", "judge", "organizer"])
@pytest.mark.parametrize("language", [None, "en"])
def test_pages_and_calls_answer_503(desk, who, language):
    tournament = TournamentFactory()
    slug, match = tournament.slug, summaries(tournament)[0]
    client = Client(raise_request_exception=False, headers={"Accept-Language": language} if language else {})
    client.cookies = {"stranger": client, "judge": judge_client(tournament), "organizer": desk}[who].cookies
    pages = ["/", "/healthz", f"/t/{slug}/", f"/judge/{slug}/", *([] if who == "stranger" else [f"/o/{slug}/"])]
    calls = [f"/api/v1/tournaments/{slug}/standings", f"/api/v1/matches/{match.id}"]
    with connection.execute_wrapper(refuse):
        replies = {path: client.get(path) for path in pages + calls}
    assert {path: reply.status_code for path, reply in replies.items()} == dict.fromkeys(replies, 503)
    assert [replies[path].json()["code"] for path in calls] == ["database_busy"] * 2
    assert all('role="alert"' in replies[path].text for path in pages)
