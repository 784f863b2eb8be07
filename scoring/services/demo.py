"""Example championships, part played through the real engine."""

import random
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from rules_engine.match import start
from scoring.random_play import random_lines
from scoring.services.log import Tap, enter, open_sheet
from tournament.models import JudgeLink, Match, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.selectors.access import Scorer
from tournament.services.draws import advance
from tournament.services.judge_links import create_link
from tournament.services.lock import writing
from tournament.services.tournaments import create_tournament

TRUC_PAIRS = ("Cantonet", "Luisetecs", "Carlos", "Vicenchu")
CUARENTA_PAIRS = (
    *("Los Chullas", "Las Guaguas", "Dos por Guapo", "Los Ñaños", "Caída y Limpia", "Los del Panecillo"),
    *("Las Canelazo", "Cuatro Perros", "Los Zapateros", "Las Quiteñas", "Ronda Segura", "Los Achachay"),
    *("El Cartón", "Las Veci", "Treinta y Ocho", "Los Guambras"),
)
CUARENTA_CLUBS = ("La Tola", "San Juan", "La Floresta", "San Roque", "La Magdalena")


def add_demo(owner: User) -> list[tuple[Tournament, JudgeLink]]:
    """Each example with a judge's link. Those that are there already are left as they are."""
    truc = Tournament(slug="demo-truc", name="Campeonato de truc", game="truc", time_zone="Europe/Madrid")
    truc.open_options = [option.name for option in truc.engine.options if option.agreeable]
    cuarenta = Tournament(
        slug="demo-cuarenta", name="Cuarenta de las fiestas", game="cuarenta", time_zone="America/Guayaquil"
    )
    pairs = [Pair(name, club=CUARENTA_CLUBS[place % len(CUARENTA_CLUBS)]) for place, name in enumerate(CUARENTA_PAIRS)]
    with writing():
        examples = [
            _example(truc, owner, [Pair(name) for name in TRUC_PAIRS], [Stage()], tables=2, finished=1),
            _example(cuarenta, owner, pairs, [Stage(third_place=True)], tables=4, finished=7),
        ]
        return [(tournament, _judge_link(tournament, owner)) for tournament in examples]


def play(match: Match, chance: random.Random, share: float = 1) -> None:
    """Enters that share of a whole match."""
    lines = list(random_lines(start(match.rules), chance))
    enter(open_sheet(match), Tap("demo", lines[: int(len(lines) * share)]), Scorer(_("Judge")))


def _example(
    tournament: Tournament, owner: User, pairs: Sequence[Pair], stages: Sequence[Stage], *, tables: int, finished: int
) -> Tournament:
    if stored := Tournament.objects.filter(slug=tournament.slug).first():
        return stored
    create_tournament(tournament, owner, tables=tables, pairs=pairs, stages=stages)
    advance(tournament, owner.get_username())
    chance = random.Random(tournament.slug)
    called = tournament.matches.filter(state="ready", table__isnull=False).order_by("number")
    for _match in range(finished):
        play(called[0], chance)
    for match in called[: max(tables - 1, 1)]:
        play(match, chance, chance.uniform(0.4, 0.8))
    return tournament


def _judge_link(tournament: Tournament, owner: User) -> JudgeLink:
    link = tournament.judge_links.filter(is_revoked=False, for_players=False).first()
    return link or create_link(tournament, _("Judge"), [], owner.get_username())
