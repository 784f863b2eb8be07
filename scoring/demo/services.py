"""Makes example championships, part played through the real engine."""

import random
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.demo.clock import clock_example
from scoring.demo.divisions import divisions_example
from scoring.demo.event import event_example
from scoring.demo.league import league_example
from scoring.demo.playing import play
from scoring.demo.series import series_example
from scoring.demo.spreadsheet import spreadsheet_example
from tournament.core.services.lock import write_lock
from tournament.entrants.services.entrants import substitute
from tournament.entrants.services.withdrawals import withdraw
from tournament.fixtures.services.schedule import open_round, set_round
from tournament.hall.services.judge_links import create_link
from tournament.models import JudgeLink, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.services.draws import advance

TRUC_PAIRS = ("Cantonet", "Luisetecs", "Carlos", "Vicenchu")
CUARENTA_PAIRS = (
    *("Los Chullas", "Las Guaguas", "Dos por Guapo", "Los Ñaños", "Caída y Limpia", "Los del Panecillo"),
    *("Las Canelazo", "Cuatro Perros", "Los Zapateros", "Las Quiteñas", "Ronda Segura", "Los Achachay"),
    *("El Cartón", "Las Veci", "Treinta y Ocho", "Los Guambras"),
)
CUARENTA_CLUBS = ("La Tola", "San Juan", "La Floresta", "San Roque", "La Magdalena")
GROUP_PAIRS = (
    *("Els de Sempre", "Manilla d'Oros", "Les Tres Pardes", "Joc Fora", "Pep i Amparo", "Els Col·legues"),
    *("L'Espasa i el Basto", "Quatre Val", "Les Falleres", "Ximo i Batiste", "La Cassalla", "Trenta-tres de Mà"),
)
SUBSTITUTED, WITHDRAWN = "Ximo i Batiste", "Trenta-tres de Mà"
GROUP_CLUBS = ("El Pilar", "El Carme", "Russafa", "Cabanyal")
VENUES = ("Casal del Pilar", "Casal del Carme", "Casal de Russafa")
RANDOM_SEED = 8
EVENING = time(21, 30)
WEEK = timedelta(weeks=1)


def add_demo(owner: User) -> list[tuple[Tournament, JudgeLink]]:
    """Makes the examples, and returns each with a judge's link. Those that are there already are left as they are."""
    truc = Tournament(slug="demo-truc", name="Campeonato de truc", game="truc", time_zone="Europe/Madrid")
    truc.open_options = [option.name for option in truc.engine.options if option.agreeable]
    cuarenta = Tournament(
        slug="demo-cuarenta", name="Cuarenta de las fiestas", game="cuarenta", time_zone="America/Guayaquil"
    )
    truc.scored_by = cuarenta.scored_by = Tournament.ScoredBy.JUDGES
    pairs = [Pair(name, club=CUARENTA_CLUBS[place % len(CUARENTA_CLUBS)]) for place, name in enumerate(CUARENTA_PAIRS)]
    longer_late = Stage(third_place=True, late_options={"games_to_win": "3"})
    earlier = list(owner.tournaments.values_list("pk", flat=True))
    spreadsheet_example(owner)  # outside the lock, which an import must take after its own
    with write_lock():
        series_example(owner)  # first, so that the home page lists it last
        divisions_example(owner)
        event_example(owner)
        clock_example(owner)
        examples = [
            _example(truc, owner, [Pair(name) for name in TRUC_PAIRS], [Stage()], tables=2, finished=1),
            _example(cuarenta, owner, pairs, [longer_late], tables=4, finished=7),
            _groups_example(owner),
            league_example(owner),
        ]
        made = owner.tournaments.exclude(pk__in=earlier).filter(slug__startswith="demo-")
        made.update(is_example=True)
        return [(tournament, _judge_link(tournament, owner)) for tournament in examples]


def _groups_example(owner: User) -> Tournament:
    """Makes three groups that play a round a week, on their second night.

    A player has been replaced, and a pair has left.
    """
    tournament = Tournament(
        slug="demo-grups", name="Lliga de truc de les falles", game="truc", language="ca", time_zone="Europe/Madrid"
    )
    if stored := Tournament.objects.filter(slug=tournament.slug).first():
        return stored
    tournament.options = {"piedras": "12", "awards": "flor=3"}  # short camas keep the demo quick to start
    tournament.announcement = "Sopar de germanor en acabar l'última jornada"
    pairs = [Pair(name, club=GROUP_CLUBS[place % len(GROUP_CLUBS)]) for place, name in enumerate(GROUP_PAIRS)]
    groups = Stage(format="groups", group_count=len(VENUES), advance=1, best_runners_up=1)
    consolation = Stage(role=Stage.Role.CONSOLATION, consolation_for=Stage.Consoled.GROUPS)
    _example(tournament, owner, pairs, [groups, Stage(), consolation], tables=3, finished=7)
    tonight = datetime.combine(timezone.localdate(timezone=tournament.zone), EVENING, tournament.zone)
    nights = (tonight - WEEK, tonight, tonight + WEEK)
    for number, (night, venue) in enumerate(zip(nights, VENUES, strict=True), 1):
        set_round(groups, number, night, venue, owner.get_username())
    create_link(tournament, "Delegada del grup A", [], owner.get_username(), "A")
    open_round(groups, 2, owner.get_username())
    substitute(tournament.entrants.get(name=SUBSTITUTED), "Batiste", "Vicenteta", owner.get_username())
    withdraw(tournament.entrants.get(name=WITHDRAWN), owner.get_username())
    return tournament


def _example(
    tournament: Tournament, owner: User, pairs: Sequence[Pair], stages: Sequence[Stage], *, tables: int, finished: int
) -> Tournament:
    if stored := Tournament.objects.filter(slug=tournament.slug).first():
        return stored
    create_tournament(tournament, owner, tables=tables, pairs=pairs, stages=stages)
    advance(tournament, owner.get_username())
    chance = random.Random(RANDOM_SEED)
    called = tournament.matches.filter(state="ready", table__isnull=False).order_by("round__number", "number")
    for _match in range(finished):
        play(called[0], chance)
    for match in called[: max(tables - 1, 1)]:
        play(match, chance, chance.uniform(0.4, 0.8))
    return tournament


def _judge_link(tournament: Tournament, owner: User) -> JudgeLink:
    link = tournament.judge_links.filter(is_revoked=False, for_players=False, group="").first()
    return link or create_link(tournament, _("Judge"), [], owner.get_username())
