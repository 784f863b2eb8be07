import pytest
from django.test import Client

from rules_engine.acta import read_acta
from tests.factories import TournamentFactory, UserFactory, summaries

NEW = {"slug": "truc", "name": "Truc", "game": "truc", "entrants": [{"name": name} for name in "ABCDE"]}


@pytest.fixture
def first(api):
    """Returns the first match that is ready in a knockout of five."""
    assert api("post", "/tournaments", NEW).status_code == 201
    assert api("post", "/tournaments/truc/advance").status_code == 200
    return api("get", "/tournaments/truc/matches").json()[0]


def send(api, match, entry, id=None, **more):
    return api("post", f"/matches/{match['id']}/entries", {"id": id or f"{entry} {more}", "entry": entry, **more})


def failure(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_byes_are_not_listed_and_unknown_sides_are_null(api, first):
    listed = Client().get("/api/v1/tournaments/truc/matches").json()
    assert [(match["round"], match["a"], match["b"], match["state"]) for match in listed] == [
        (1, "D", "E", "ready"),
        (2, "A", None, "waiting"),
        (2, "B", "C", "ready"),
        (3, None, None, "waiting"),
    ]
    assert {
        "stage": 1,
        "table": None,
        "score": [0, 0],
        "games": [0, 0],
        "winner": None,
        "position": 0,
    }.items() <= first.items()


def test_a_knockout_runs_to_its_champion(api, first):
    assert failure(api("post", "/tournaments/truc/advance")) == (409, "matches_open")
    while ready := [match for match in api("get", "/tournaments/truc/matches").json() if match["state"] == "ready"]:
        assert send(api, ready[0], "resultado 1-2").json()["winner"] == "B"
    [table] = api("get", "/tournaments/truc/standings").json()
    assert [(row["rank"], row["name"], row["wins"]) for row in table["rows"]] == [
        *((1, "C", 2), (2, "E", 2), (3, "A", 0), (3, "B", 0), (5, "D", 0))
    ]
    assert api("get", "/tournaments/truc").json()["champion"] == "C"
    assert failure(api("post", "/tournaments/truc/advance")) == (409, "nothing_left")


def test_an_id_sent_again_changes_nothing(api, first):
    replies = [send(api, first, "gana A", id="x", position=0).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert (replies[0]["score"], replies[0]["state"], replies[0]["position"]) == ([1, 0], "live", 1)


@pytest.mark.parametrize(
    ("entry", "more", "expected"),
    [
        ("gana A", {"position": 3}, (409, "stale")),
        ("gana A", {"a": "Otra"}, (409, "stale")),
        ("quiero A", {}, (422, "nothing_to_answer")),
        ("caida A", {}, (422, "malformed")),
        ("mano A:2 B:1", {}, (422, "malformed")),
        ("nota uno\ngana A", {}, (422, "malformed")),
        ("nota " + "x" * 600, {"id": "long"}, (422, "too_long")),
        ("gana A", {"id": "x" * 65}, (422, "invalid")),
    ],
)
def test_a_refused_entry_leaves_the_log_empty(api, first, entry, more, expected):
    assert failure(send(api, first, entry, **more)) == expected
    assert api("get", f"/matches/{first['id']}").json()["position"] == 0


def test_a_waiting_match_takes_no_entry(api, first):
    assert failure(send(api, api("get", "/tournaments/truc/matches").json()[-1], "gana A")) == (409, "not_ready")


def test_the_acta_replays_to_the_same_score(api, first):
    for entry in ("envido A", "quiero B", "gana B", "deshacer", "gana-envido A", "nota ojo #2"):
        send(api, first, entry)
    reading = read_acta(Client().get(f"/api/v1/matches/{first['id']}/acta").content.decode())
    assert (reading.refusal, reading.state.score, reading.details["A"]) == (None, (2, 0), "D")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"game": "mus"}, (422, "bad_option")),
        ({"preset": "casera"}, (422, "bad_option")),
        ({"options": {"piedras": 25}}, (422, "bad_option")),
        ({"options": {"play_all": True}}, (422, "bad_option")),
        ({"slug": "con espacio"}, (422, "invalid")),
        ({"entrants": [{"name": " "}]}, (422, "invalid")),
        ({"entrants": [{"name": "A"}, {"name": "A"}]}, (422, "duplicate_pair")),
        ({"stages": [{"format": "ladder"}]}, (422, "invalid")),
        ({"stages": [{"format": "knockout", "thirdplace": True}]}, (422, "invalid")),
        ({"stages": [{"format": "groups", "groups": 3}]}, (422, "too_many_groups")),
        ({"stages": [{"format": "swiss", "rounds": 6}]}, (422, "too_many_rounds")),
    ],
)
def test_a_bad_tournament_is_refused_whole(api, change, expected):
    assert failure(api("post", "/tournaments", NEW | change)) == expected
    assert failure(api("get", "/tournaments/truc")) == (404, "not_found")


def test_a_slug_is_taken_once(api, first):
    assert failure(api("post", "/tournaments", NEW)) == (409, "slug_taken")


def test_options_may_be_figures(api):
    assert api("post", "/tournaments", NEW | {"options": {"piedras": 18}}).json()["options"]["piedras"] == "18"


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_writing_needs_a_token(db, headers):
    response = Client(headers=headers).post("/api/v1/tournaments", NEW, content_type="application/json")
    assert failure(response) == (401, "unauthorized")


def test_a_token_reaches_only_its_owners_tournaments(api):
    public, private = (TournamentFactory(owner=UserFactory(), is_public=is_public) for is_public in (True, False))
    assert failure(send(api, {"id": summaries(public)[0].id}, "gana A")) == (403, "forbidden")
    assert failure(api("get", f"/tournaments/{private.slug}/matches")) == (404, "not_found")
    assert failure(api("get", f"/matches/{summaries(private)[0].id}/acta")) == (404, "not_found")


def test_an_unknown_call_is_a_json_error(api):
    assert failure(api("get", "/nothing")) == (404, "not_found")
    assert failure(api("get", "/tournaments")) == (405, "method_not_allowed")
