"""Makes an example league: home and away, with no judges, in the middle of its season."""

import random
from datetime import datetime, time, timedelta

from django.contrib.auth.models import User

from scoring.pairs.services import dates, results
from scoring.pairs.services.links import make_missing_links
from scoring.sheets.services import log
from tournament.accounts.selectors import pair_as_scorer
from tournament.fixtures.services.calendars import generate_season
from tournament.fixtures.services.schedule import set_fixture
from tournament.matches.selectors.days import today_in
from tournament.matches.selectors.weeks import with_dates
from tournament.models import Entrant, Match, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.selectors.seasons import Season
from tournament.stages.services.adjustments import adjust
from tournament.stages.services.draws import advance

SLUG = "demo-lliga"
THURSDAY, FRIDAY = 3, 4
HOMES = (
    ("Plaça del Pilar A", ("Amparo Martí", "Vicent Ferrandis"), "Casal del Pilar", FRIDAY),
    ("Plaça del Pilar B", ("Zoe d'Alòs", "Marcel·lí Ferrer"), "Casal del Pilar", FRIDAY),
    ("Penya l'Esmorzaret", ("Ximo Peñalver", "Batiste Roig"), "Bar l'Albufera", THURSDAY),
    ("Els d'Alaquàs", ("Núria Soler", "Pasqual Giménez"), "Ateneu d'Alaquàs", FRIDAY),
    ("La Cassalla", ("Empar Sanchis", "Toni Llàcer"), "Bar Central de Manises", THURSDAY),
    ("Joc Fora", ("Iñaki Muñoz", "Reme Chornet"), "Casal de Russafa", FRIDAY),
)
ROUNDS_PLAYED = 6
FINALS = ("2-0", "2-1", "2-0", "1-2", "0-2")
RANDOM_SEED = 8


def league_example(owner: User) -> Tournament:
    """Makes the league.

    Its last round has left a result to confirm, a dispute, an unfinished match and one that was not played.
    """
    if stored := Tournament.objects.filter(slug=SLUG).first():
        return stored
    tournament = Tournament(slug=SLUG, name="Lliga de truc de l'Horta", game="truc", language="ca")
    tournament.time_zone, tournament.players_keep_score, tournament.two_pairs_suffice = "Europe/Madrid", True, True
    pairs = [Pair(name, players, venue=venue, home_day=day, home_hour="21:30") for name, players, venue, day in HOMES]
    stage, actor = Stage(format="groups", legs=2), owner.get_username()
    stage.league_points, stage.walkover_score = {"win": 3, "loss": 1, "absent": 0}, [24, 12]
    create_tournament(tournament, owner, pairs=pairs, stages=[stage])
    advance(tournament, actor)
    stage.refresh_from_db()
    today = today_in(tournament)
    generate_season(stage, Season(today - timedelta(days=today.weekday(), weeks=ROUNDS_PLAYED), FRIDAY), actor)
    make_missing_links(tournament)
    chance = random.Random(RANDOM_SEED)
    *settled, stalled, awaiting, disputed, overdue = stage.matches.filter(round__number__lte=ROUNDS_PLAYED).order_by(
        "round__number", "number"
    )
    for match in (*settled, awaiting, disputed):
        results.report_result(match, _pair(match, "A"), chance.choice(FINALS), None)
    for match in settled:
        results.confirm(match, _pair(match, "B"), None)
    results.dispute(disputed, _pair(disputed, "B"), "La segona cama la vam guanyar nosaltres", None)
    log.enter_in_match(stalled, log.Tap("demo", ["parcial 24-17"]), pair_as_scorer(_pair(stalled, "A")))
    for match in with_dates(stage.matches.filter(has_play=True)):  # as if each had been entered on its own day
        stage.matches.filter(pk=match.pk).update(scored_at=match.due, ended_at=match.ended_at and match.due)
    proposed = datetime.combine(today + timedelta(days=9), time(18), tournament.zone)
    dates.propose(overdue, _pair(overdue, "B"), proposed, "")
    coming = with_dates(stage.matches.filter(round__number=ROUNDS_PLAYED + 1)).order_by("number")[0]
    set_fixture(coming, coming.due + timedelta(days=1), "", actor)
    adjust(stage, _pair(settled[0], "B"), "league_points", -1, "Acta entregada fora de termini", actor)
    return tournament


def _pair(match: Match, side: str) -> Entrant:
    return Entrant.objects.get(slots__match=match, slots__side=side)
