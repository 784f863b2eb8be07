"""The calls beyond a plain knockout."""

import pytest

BASE = "/tournaments/liga"


def create(api, pairs, *stages, **settings):
    entrants = [
        {"name": f"P{number}", "club": f"C{number % 2}", "players": ["Ana", "Pep"]} for number in range(1, pairs + 1)
    ]
    body = {"slug": "liga", "name": "Liga", "game": "truc", "entrants": entrants, "stages": list(stages), **settings}
    assert api("post", "/tournaments", body).status_code == 201


@pytest.fixture
def ok(api):
    def call(method, path, body=None):
        response = api(method, path, body)
        assert response.status_code < 300, response.json()
        return response.json() if response.content else None

    return call


def play(ok, result=lambda match: "2-0" if match["a"] < match["b"] else "0-2"):
    while ready := [match for match in ok("get", f"{BASE}/matches") if match["state"] == "ready"]:
        for match in ready:
            ok("post", f"/matches/{match['id']}/entries", {"id": "result", "entry": f"resultado {result(match)}"})


def test_groups_then_a_knockout(api, ok):
    create(
        api,
        8,
        {"format": "groups", "groups": 2, "advance": 2, "tiebreaks": ["wins", "head_to_head"]},
        {"format": "knockout", "third_place": True},
    )
    ok("post", f"{BASE}/advance")
    assert [(table["group"], len(table["rows"])) for table in ok("get", f"{BASE}/standings")] == [(1, 4), (2, 4)]
    play(ok)
    ok("post", f"{BASE}/advance")
    play(ok)
    assert [(place["rank"], place["name"]) for place in ok("get", f"{BASE}/ranking")][:4] == [
        (1, "P1"),
        (2, "P2"),
        (3, "P3"),
        (4, "P4"),
    ]
    assert sum(club["wins"] for club in ok("get", f"{BASE}/clubs")) == 16
    assert ok("get", f"{BASE}/standings")[0]["rows"][0]["reason"].endswith("3 a 2")


def test_swiss_advances_a_round_at_a_time(api, ok):
    create(api, 5, {"format": "swiss", "rounds": 3})
    for number in (1, 2, 3):
        ok("post", f"{BASE}/advance")
        assert [match["round"] for match in ok("get", f"{BASE}/matches")][-2:] == [number] * 2
        play(ok)
    assert api("post", f"{BASE}/advance").status_code == 409
    assert sum(row["wins"] for row in ok("get", f"{BASE}/standings")[0]["rows"]) == 9


def test_a_draft_is_edited_published_and_taken_back(api, ok):
    create(api, 6, {"format": "knockout"})
    assert ok("get", f"{BASE}/stages/1")["candidates"] == [1, 2, 3, 4, 5, 6]
    ok("post", f"{BASE}/stages/1/draw", {"entrants": [1, 2, 3, 4, 5]})
    ok("post", f"{BASE}/stages/1/swap", {"entrants": [1, 2]})
    ok("post", f"{BASE}/stages/1/bye", {"entrant": 5})
    seeds = ok("post", f"{BASE}/stages/1/late-pair", {"entrant": 6})["seeds"]
    assert ([seed["number"] for seed in seeds], ok("get", f"{BASE}/matches")) == ([2, 1, 5, 4, 3, 6], [])
    ok("post", f"{BASE}/stages/1/publish")
    assert api("put", f"{BASE}/stages/1", {"format": "swiss"}).json()["code"] == "already_drawn"
    ok("post", f"{BASE}/stages/1/take-back")
    ok("put", f"{BASE}/stages/1", {"format": "swiss"})
    ok("post", f"{BASE}/stages", {"format": "knockout"})
    assert [stage["format"] for stage in ok("delete", f"{BASE}/stages/2")["stages"]] == ["swiss"]


def test_a_tie_at_the_cut_stops_advance_until_it_is_settled(api, ok):
    create(api, 3, {"format": "groups", "advance": 2}, {"format": "knockout"})
    ok("post", f"{BASE}/advance")
    play(ok, lambda match: "2-0" if (int(match["b"][1]) - int(match["a"][1])) % 3 == 1 else "0-2")
    assert api("post", f"{BASE}/advance").json()["code"] == "tie_at_cut"
    assert ok("get", f"{BASE}/stages/1")["ties"] == [{"entrants": [1, 2, 3], "places": 2}]
    ok("post", f"{BASE}/stages/1/ties", {"method": "decision", "entrants": [2, 3, 1], "reason": "carta alta"})
    ok("post", f"{BASE}/advance")
    assert [ok("get", f"{BASE}/matches")[-1][side] for side in "ab"] == ["P2", "P3"]


def test_tables_rounds_and_postponements(api, ok):
    create(api, 4, {"format": "groups", "opens_by_round": True}, tables=1)
    ok("patch", BASE, {"calls_by_itself": False, "tables": 3})
    ok("post", f"{BASE}/advance")
    ok("post", f"{BASE}/stages/1/calendar", {"text": "1; 15/01/2027 21:00; Casal"})
    ok("put", f"{BASE}/stages/1/rounds/2", {"starts_at": "2027-01-22T20:00:00Z", "venue": "Plaça"})
    rounds = ok("post", f"{BASE}/stages/1/rounds/2/open")["rounds"]
    assert [(each["venue"], each["is_open"]) for each in rounds] == [("Casal", False), ("Plaça", True), ("", False)]
    one, other = (match["id"] for match in ok("get", f"{BASE}/matches") if match["round"] == 2)
    assert ok("post", f"/matches/{one}/call", {"table": 3})["table"] == 3
    assert ok("post", f"/matches/{other}/postpone")["postponed"]
    assert ok("post", f"{BASE}/fill-tables") == {"called": 0}
    ok("post", f"/matches/{other}/resume")
    assert ok("post", f"{BASE}/fill-tables") == {"called": 1}


def test_a_correction_lists_what_it_would_void_and_then_voids_it(api, ok):
    create(api, 4, {"format": "knockout"})
    ok("post", f"{BASE}/advance")
    play(ok)
    first, _, final = ok("get", f"{BASE}/matches")
    correction = {"id": "c", "action": "amend", "target": 1, "entry": "resultado 0-2"}
    refused = api("post", f"/matches/{first['id']}/corrections", correction)
    assert (refused.status_code, refused.json()["matches"]) == (409, [final["id"]])
    ok("post", f"/matches/{first['id']}/corrections", correction | {"void": [final["id"]]})
    assert [(row["entry"], row["in_force"]) for row in ok("get", f"/matches/{first['id']}/log")] == [
        ("resultado 2-0", False),
        ("resultado 0-2", True),
    ]
    retried = ok("post", f"/matches/{final['id']}/entries", {"id": "result", "entry": "resultado 2-0"})
    assert (retried["a"], retried["state"], retried["position"]) == ("P4", "ready", 0)


def test_entrants_are_added_changed_withdrawn_and_removed(api, ok):
    create(api, 2, {"format": "knockout"})
    assert ok("post", f"{BASE}/entrants", {"name": "Sol"})["number"] == 3
    assert ok("patch", f"{BASE}/entrants/3", {"paid": True, "seed": 1})["seed"] == 1
    ok("delete", f"{BASE}/entrants/2")
    assert ok("post", f"{BASE}/entrants/1/substitute", {"leaving": "Pep", "joining": "Eva"})["players"] == [
        "Ana",
        "Eva",
    ]
    ok("post", f"{BASE}/advance")
    assert api("delete", f"{BASE}/entrants/1").status_code == 409
    ok("post", f"{BASE}/entrants/3/withdraw")
    assert ok("get", BASE)["champion"] == "P1"
