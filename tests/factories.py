"""Makes and plays tournaments through the real services."""

import uuid

import factory
from django.contrib.auth.models import User
from django.test import Client

from scoring.sheets.services import log
from tournament.accounts.selectors import Scorer
from tournament.core.consent import NO_CONSENT
from tournament.hall.services.judge_links import create_link
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.models import Match, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.services.draws import advance

ORGANIZER = Scorer("owner", is_organizer=True)
JUDGE = Scorer("judge")


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        django_get_or_create = ["username"]

    username = factory.Sequence(lambda number: f"organizer{number}")
    password = factory.django.Password("una clave larga")


class TournamentFactory(factory.Factory):
    """Makes a tournament.

    `pairs` is a number, for pairs named P1, P2…, or a list of names or `Pair`s. `stages` are `Stage` fields.
    """

    class Meta:
        model = Tournament

    name = "Campeonato"
    slug = factory.Sequence(lambda number: f"campeonato-{number}")
    game = "truc"
    owner = factory.SubFactory(UserFactory, username="owner", is_superuser=True)
    pairs = 4
    tables = 0
    stages = ()
    drawn = True
    scored_by = factory.LazyAttribute(lambda each: "" if getattr(each, "players_keep_score", False) else "judges")

    @classmethod
    def _create(cls, model_class, *, owner, pairs, tables, stages, drawn, **fields):
        pairs = [f"P{number}" for number in range(1, pairs + 1)] if isinstance(pairs, int) else pairs
        pairs = [pair if isinstance(pair, Pair) else Pair(pair) for pair in pairs]
        stages = [Stage(**settings) for settings in stages]
        tournament = create_tournament(model_class(**fields), owner, tables=tables, pairs=pairs, stages=stages)
        if drawn:
            advance(tournament, owner.username)
        return tournament


def summaries(tournament, **filters):
    return match_summaries(listed_matches(tournament).filter(**filters), tournament.stages.all())


def match_of(tournament, *names, **filters):
    """Returns the last match in which all these pairs are seated."""
    found = [summary for summary in summaries(tournament, **filters) if set(names) <= {summary.a.name, summary.b.name}]
    return Match.objects.get(pk=found[-1].id)


def enter(match, *lines, scorer=ORGANIZER, consent=NO_CONSENT):
    """Enters each line as a tap of its own. `match` may be a summary."""
    sheet = log.open_sheet(Match.objects.get(pk=match.id))
    for line in lines:
        reading = log.enter(sheet, log.Tap(uuid.uuid4().hex, [line]), scorer, consent)
    return reading


def better_seed(summary):
    return "resultado 2-0" if summary.a.number < summary.b.number else "resultado 0-2"


def play_ready(tournament, result=better_seed, **filters):
    """Plays until no match is ready, and returns how many it played."""
    played = 0
    while ready := summaries(tournament, state="ready", **filters):
        for summary in ready:
            enter(summary, result(summary))
        played += len(ready)
    return played


def judge_client(tournament, tables=(), name="judge", language="en"):
    """Returns a test client that has opened a new judge's link, which it keeps as `.link`."""
    client = Client(headers={"Accept-Language": language})
    client.link = create_link(tournament, name, tables, "owner")
    client.get(client.link.get_absolute_url())
    return client
