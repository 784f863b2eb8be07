import random

import pytest
from django.core.management import call_command
from django.utils import translation

from scoring.models import LogEntry, Sheet
from scoring.sheets.services.log import Tap, enter
from scoring.sheets.services.sheets import start_friendly
from scoring.transfer.services.transfer import site_differences
from tests import factories
from tests.factories import JUDGE, TournamentFactory, match_of, summaries
from tournament.accounts.services.accounts import allow_friendlies
from tournament.core.consent import Consent
from tournament.core.errors import Problem
from tournament.entrants.services.withdrawals import bring_back, withdraw
from tournament.models import Match, Slot


@pytest.fixture
def semifinal(db):
    translation.activate("en")
    match = match_of(TournamentFactory(slug="copa"), "P1", "P4")
    factories.enter(match, "gana A", "resultado 2-0")
    return match


def test_the_command_agrees_or_names_the_difference(semifinal, capsys):
    call_command("verify")
    assert "All agrees" in capsys.readouterr().out
    Match.objects.filter(pk=semifinal.pk).update(games_b=1)
    with pytest.raises(Problem, match="Differences from the logs: 1"):
        call_command("verify")
    assert capsys.readouterr().out == "copa: Stage 1, match 1: games_b is stored as “1”, but replaying gives “0”.\n"


def test_a_loser_in_the_next_round(semifinal):
    loser = semifinal.tournament.entrants.get(name="P4")
    Slot.objects.filter(match__is_final=True, side="A").update(entrant=loser)
    assert list(site_differences()) == ["copa: Stage 1, match 3: A is stored as “P4 #4”, but replaying gives “P1 #1”."]


def test_wrong_tallies(semifinal):
    Sheet.objects.update(tallies={"A": {}, "B": {}})
    [difference] = site_differences()
    assert "Sheet “P1 – P4”: tallies" in difference


def test_a_row_added_behind_the_site(semifinal):
    LogEntry.objects.create(sheet=Sheet.objects.get(), position=3, line="deshacer")
    found = "\n".join(site_differences())
    assert "length is stored as “2”" in found
    assert "match 3: A is stored as “P1 #1”, but replaying gives “unknown”" in found


def test_a_friendly_is_replayed_too(semifinal):
    allow_friendlies(True)
    sheet = start_friendly("cuarenta", "", "Uno", "Otro")
    enter(sheet, Tap("1", ["caida A"]), JUDGE)
    LogEntry.objects.create(sheet=sheet, position=2, line="caida A = 4")
    [difference] = site_differences()
    assert "Sheet “Uno – Otro”, row 2 of its log: Caída is worth 2, not 4" in difference


@pytest.mark.parametrize("stage", [{"format": "double_elimination"}, {"third_place": True}, {"format": "groups"}])
def test_no_false_alarm_through_undos_and_withdrawals(db, stage):
    tournament, chance = TournamentFactory(pairs=7, tables=2, stages=[stage]), random.Random(3)
    consent = Consent("owner", list(tournament.matches.values_list("pk", flat=True)))
    for _step in range(30):
        ready, ended = summaries(tournament, state="ready"), summaries(tournament, state="done", has_play=True)
        if chance.random() < 0.2:
            entrant = chance.choice(list(tournament.entrants.all()))
            (bring_back if entrant.withdrawn else withdraw)(entrant, "owner", consent)
        elif ended and chance.random() < 0.3:
            factories.enter(chance.choice(ended), "deshacer", consent=consent)
        elif ready:
            line = chance.choice(["resultado 2-1", "resultado 0-2", "ausente ambos"])
            factories.enter(chance.choice(ready), line, consent=consent)
        assert list(site_differences()) == []
