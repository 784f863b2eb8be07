"""Each refusal about pairs, stages, draws, rounds and tables, by the code and status that a program gets."""

import pytest

from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.refusals import refused
from tournament.entrants.services import entrants
from tournament.models import Tournament
from tournament.rosters.roster import Pair
from tournament.signups.services import MAX_SIGNUPS_AN_HOUR, sign_up

GROUPS, SWISS, KNOCKOUT = {"format": "groups"}, {"format": "swiss"}, {"format": "knockout"}


def with_a_late_pair(**settings):
    tournament = TournamentFactory(slug="copa", **settings)
    entrants.add_pairs(tournament, [Pair("Tardía")], "owner")
    return tournament


def in_a_dead_tie():
    tournament = TournamentFactory(slug="copa", pairs=3, stages=[GROUPS])
    play_ready(
        tournament, lambda each: "resultado 2-0" if (each.b.number - each.a.number) % 3 == 1 else "resultado 0-2"
    )


def in_a_play_off(api):
    in_a_dead_tie()
    api("post", "/tournaments/copa/stages/1/ties", {"method": "playoff", "entrants": [1, 2, 3]})


def in_the_second(api, *stages):
    play_ready(TournamentFactory(slug="copa", pairs=8, stages=stages))
    api("post", "/tournaments/copa/advance")


EVENTS = {
    "planned": lambda _api: with_a_late_pair(drawn=False),
    "empty": lambda _api: TournamentFactory(slug="copa", pairs=1, drawn=False),
    "archived": lambda _api: Tournament.objects.filter(pk=with_a_late_pair().pk).update(is_archived=True),
    "knockout": lambda _api: with_a_late_pair(),
    "groups": lambda _api: with_a_late_pair(stages=[GROUPS]),
    "swiss": lambda _api: with_a_late_pair(stages=[SWISS]),
    "second round": lambda api: in_the_second(api, SWISS),
    "second stage": lambda api: in_the_second(api, GROUPS | {"advance": 2}, KNOCKOUT),
    "full plan": lambda _api: TournamentFactory(slug="copa", drawn=False, stages=[KNOCKOUT] * 20),
    "dead tie": lambda _api: in_a_dead_tie(),
    "play-off": in_a_play_off,
}
TIED = {"entrants": [1, 2, 3]}


@pytest.mark.parametrize(
    ("code", "status", "event", "call", "body"),
    [
        ("archived", 409, "archived", "patch ", {"name": "Otra"}),
        ("too_many_tables", 422, "planned", "patch ", {"tables": 2049}),
        ("bad_substitution", 422, "planned", "post /entrants/1/substitute", {"leaving": "Nadie", "joining": "Eva"}),
        ("too_few_entrants", 409, "empty", "post /advance", {}),
        ("too_many_qualifiers", 422, "planned", "put /stages/1", KNOCKOUT | {"advance": 5}),
        ("bad_stage", 422, "planned", "put /stages/1", KNOCKOUT | {"role": "consolation"}),
        ("too_many_stages", 422, "full plan", "post /stages", KNOCKOUT),
        ("too_few_rounds", 422, "second round", "put /stages/1", SWISS | {"rounds": 1}),
        ("not_eligible", 422, "planned", "post /stages/1/draw", {"entrants": [1, 2, 77]}),
        ("nothing_to_publish", 409, "knockout", "post /stages/1/publish", {}),
        ("not_drawn", 409, "planned", "post /stages/1/take-back", {}),
        ("later_stage_drawn", 409, "second stage", "post /stages/1/take-back", {}),
        ("nothing_to_change", 409, "second stage", "post /stages/2/keep", {}),
        ("same_pair", 422, "knockout", "post /stages/1/swap", {"entrants": [1, 1]}),
        ("not_in_stage", 422, "knockout", "post /stages/1/swap", {"entrants": [1, 5]}),
        ("no_bye", 409, "knockout", "post /stages/1/bye", {"entrant": 1}),
        ("not_a_draft", 409, "swiss", "post /stages/1/bye", {"entrant": 1}),
        ("stage_not_running", 409, "planned", "post /stages/1/late-pair", {"entrant": 5}),
        ("no_such_group", 422, "groups", "post /stages/1/late-pair", {"entrant": 5, "group": 2}),
        ("no_such_round", 422, "groups", "post /stages/1/rounds/9/open", {}),
        ("bad_calendar", 422, "groups", "post /stages/1/calendar", {"text": "1; 31/02/2027; Casal"}),
        ("no_such_tie", 409, "dead tie", "post /stages/1/ties", {"method": "lots", "entrants": [1, 2]}),
        ("reason_needed", 422, "dead tie", "post /stages/1/ties", TIED | {"method": "decision"}),
        ("no_such_decision", 409, "dead tie", "post /stages/1/undo-decision", TIED),
        ("playoff_open", 409, "play-off", "post /stages/1/ties", TIED | {"method": "playoff"}),
    ],
)
def test_a_call_about_a_tournament(api, code, status, event, call, body):
    EVENTS[event](api)
    revision, (method, _, path) = Tournament.objects.get().revision, call.partition(" ")
    reply = api(method, f"/tournaments/copa{path}", body)
    assert (reply.json().get("code"), reply.status_code) == (code, status)
    assert Tournament.objects.get().revision == revision


def test_calling_a_match_to_a_table(api):
    tournament = TournamentFactory(tables=2)
    first, second, final = summaries(tournament)
    enter(first, "gana A")
    calls = [(second, 3), (final, 1), (second, first.table)]
    replies = [api("post", f"/matches/{match.id}/call", {"table": table}) for match, table in calls]
    assert [(each.json()["code"], each.status_code) for each in replies] == [
        ("no_such_table", 422),
        ("not_playable", 409),
        ("table_busy", 409),
    ]
    assert match_of(tournament, "P2").table.number == 2


def test_too_many_pairs(db, monkeypatch):
    tournament = TournamentFactory(drawn=False)
    monkeypatch.setattr(entrants, "MAX_PAIRS", 5)
    with refused("too_many_pairs", 422):
        entrants.add_pairs(tournament, [Pair("Quinta"), Pair("Sexta")], "owner")


def test_signing_up(db):
    with refused("signup_closed", 409):
        sign_up(TournamentFactory(drawn=False), Pair("Ana y Pep"), "192.0.2.1")
    tournament = TournamentFactory(drawn=False, signup_is_open=True)
    for number in range(MAX_SIGNUPS_AN_HOUR):
        sign_up(tournament, Pair(f"Colla {number}"), "192.0.2.1")
    with refused("too_many_signups", 429):
        sign_up(tournament, Pair("Ana y Pep"), "192.0.2.1")
