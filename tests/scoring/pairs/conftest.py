from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import Client

from scoring.pairs.services.links import make_missing_links
from tests.factories import TournamentFactory, match_of
from tests.forms import press
from tournament.fixtures.services.schedule import set_round
from tournament.rosters.roster import Pair

MADRID = ZoneInfo("Europe/Madrid")
FIRST_NIGHT = datetime(2027, 3, 19, 21, 30, tzinfo=MADRID)  # summer time begins before the third
PILAR, ALOS, NANOS, MERCE = NAMES = ("Falla Plaça del Pilar", "Zoe d'Alòs i Marcel·lí", "Los Ñaños", "La Mercé")


class Phone:
    """Acts as a pair's browser."""

    def __init__(self, tournament, name):
        self.tournament, self.name, self.client = tournament, name, Client(headers={"Accept-Language": "en"})
        self.entrant = tournament.entrants.get(name=name)
        self.home = self.entrant.links.get().get_absolute_url()

    def address(self, rival):
        return f"{self.home}{match_of(self.tournament, self.name, rival).pk}/"

    def open(self, rival):
        return self.client.get(self.address(rival))

    def press(self, rival, button, **typed):
        return press(self.client, self.open(rival), button, **typed)

    def report(self, rival, result):
        return self.press(rival, "Send", typed=result)


@pytest.fixture
def clock():
    with time_machine.travel(FIRST_NIGHT + timedelta(hours=2)) as traveller:
        yield traveller


@pytest.fixture
def league(clock, owner):
    pairs = [Pair(name, phone="+34 600 11 22 33" if name == ALOS else "") for name in NAMES]
    settings = {"players_keep_score": True, "time_zone": "Europe/Madrid", "language": "en"}
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}], **settings)
    for number in (1, 2, 3):
        set_round(tournament.stages.get(), number, FIRST_NIGHT + timedelta(weeks=number - 1), "Bar Pepe", "owner")
    make_missing_links(tournament)
    return tournament


@pytest.fixture
def phones(league):
    return {name: Phone(league, name) for name in NAMES}
