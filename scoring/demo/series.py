"""Makes an example series: a club's two cups a year, for three seasons. The last is under way."""

import random

from django.contrib.auth.models import User

from scoring.demo.playing import play
from scoring.sheets.services.paper_results import enter_result
from tournament.accounts.selectors import Scorer
from tournament.history.services import store_history
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Series, Stage, Tournament
from tournament.rosters.history import read_history
from tournament.rosters.roster import Pair
from tournament.series.services.counting import count_of
from tournament.series.services.identities import set_hidden
from tournament.series.services.series import USUAL_POINTS, create_series, place_in_series
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.services.draws import advance

SLUG = "demo-circuito"
CLUBS = {
    "La Tola": ("María Fernanda Guamán", "José Luis Andrade", "Inés Muñoz", "Patricio Chiluisa"),
    "San Roque": ("Rocío Peñaherrera", "Íñigo Villavicencio", "Ñusta Chiriboga", "José García"),
    "La Floresta": ("Ximena Cevallos", "Efraín Quishpe", "Mónica Yánez", "Raúl Toapanta"),
}
CUPS = {"Copa de Carnaval": "groups", "Copa de las Fiestas": "knockout"}
HIDDEN = "Efraín Quishpe"
HISTORY = """Año;Campeones;Club;Subcampeones
1998;Segundo Guamán y Rosa Andrade;La Tola;Inés Muñoz y Raúl Toapanta
1999;Inés Muñoz y Raúl Toapanta;La Floresta;Segundo Guamán y Rosa Andrade
2000;Segundo Guamán y Rosa Andrade;La Tola"""
SEASONS = 3
STRONGER_WINS = 0.7
RANDOM_SEED = 8


def series_example(owner: User) -> Series:
    """Returns the example series. One name is written two ways, for a double to merge, and one player is hidden."""
    if stored := Series.objects.filter(slug=SLUG).first():
        return stored
    series = create_series(Series(slug=SLUG, name="Circuito quiteño de cuarenta", points=list(USUAL_POINTS)), owner)
    chance, this_year = random.Random(RANDOM_SEED), series.created_at.year
    editions = [(year, cup) for year in range(this_year - SEASONS + 1, this_year + 1) for cup in CUPS]
    for place, (year, cup) in enumerate(editions):
        tournament = Tournament(name=f"{cup} {year}", game="cuarenta", time_zone="America/Guayaquil")
        pairs = _pairs(chance, {"José García": "Pepe García"} if place == 1 else {})
        create_tournament(tournament, owner, tables=2, pairs=pairs, stages=[Stage(format=CUPS[cup], third_place=True)])
        place_in_series(tournament, series, str(year), owner)
        advance(tournament, owner.get_username())
        _play_out(tournament, chance, but_the_final=(year, cup) == editions[-1])
    store_history(series, read_history(HISTORY).editions, owner)
    count_of(series)  # it stores the players
    set_hidden(series.players.get(name=HIDDEN), True)
    return series


def _pairs(chance: random.Random, spellings: dict[str, str]) -> list[Pair]:
    pairs = []
    for club, members in CLUBS.items():
        first, *others = (spellings.get(name, name) for name in members)
        chance.shuffle(others)
        pairs += [Pair(" / ".join(two), two, club) for two in ((first, others[0]), (others[1], others[2]))]
    return pairs


def _play_out(tournament: Tournament, chance: random.Random, *, but_the_final: bool) -> None:
    """Enters every result from paper, but for the final, which has its plays."""
    ready = listed_matches(tournament).filter(state="ready").order_by("is_final", "round__number", "number")
    while match := ready.first():
        if match.is_final:
            play(match, chance, 0.6 if but_the_final else 1)
            continue
        a, b = match.slots.order_by("side").values_list("entrant__number", flat=True)
        lost, a_wins = chance.randint(0, 1), (a < b) == (chance.random() < STRONGER_WINS)
        enter_result(match, f"2-{lost}" if a_wins else f"{lost}-2", None, Scorer("Juez"))
