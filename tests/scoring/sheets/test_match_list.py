"""The public's list of matches is written once for all, and is always what its organizer would get."""

from django.db.models import F

from scoring.sheets import api as calls
from tests.circuits import MARIA, circuit, edition, player
from tests.factories import TournamentFactory, enter, summaries
from tournament.models import Player


def test_a_reader_writes_only_the_matches_that_play_has_touched(api, visitor, monkeypatch):
    tournament = TournamentFactory(slug="liga", pairs=6, stages=[{"format": "groups"}])
    written, fields = [], calls._match_fields
    monkeypatch.setattr(calls, "_match_fields", lambda each, at: written.append(each.id) or fields(each, at))

    def read():
        own = api("get", "/tournaments/liga/matches").json()
        written.clear()
        assert visitor.get("/api/v1/tournaments/liga/matches").json() == own
        return len(written)

    match = summaries(tournament)[0]
    enter(match, "gana A")
    assert [read(), read()] == [15 + 1, 1]
    enter(match, "gana B")
    assert read() == 1
    while not summaries(tournament)[0].winner:
        enter(match, "gana A")
    assert [read(), read()] == [15, 0]
    tournament.sheets.update(length=F("length") + 1)  # as a correction that leaves the result alone
    assert read() == 1


def test_a_player_who_is_hidden_leaves_a_list_that_was_kept(api, visitor):
    series = circuit()
    address = f"/api/v1/tournaments/{edition(series).slug}/matches"
    assert MARIA in str(visitor.get(address).json())
    Player.objects.filter(pk=player(series, MARIA).pk).update(is_hidden=True)
    type(series).objects.filter(pk=series.pk).update(revision=series.revision + 100)
    listed = str(visitor.get(address).json())
    assert (MARIA in listed, "Hidden player" in listed) == (False, True)
