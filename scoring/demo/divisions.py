"""Makes an example league in two divisions, and its next season, with one pair promoted and one relegated."""

from django.contrib.auth.models import User

from scoring.sheets.services.paper_results import enter_result
from tournament.accounts.selectors import Scorer
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Stage, Tournament
from tournament.qualifiers.selectors.asks import PlacesRequest
from tournament.qualifiers.selectors.places import Place
from tournament.qualifiers.selectors.tables import table_called
from tournament.qualifiers.services.bringing import bring_in
from tournament.rosters.roster import Pair
from tournament.series.selectors.seasons import following
from tournament.setup.services.copying import next_edition
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.services.draws import advance

SLUG, NAME = "demo-divisions", "Lliga de la Ribera"
DIVISIONS = {
    "Primera": (("Ximo Peris", "Àngels Bellver"), ("Pepe", "Lluïsa Català"), ("Pepe", "Voro Escrivà")),
    "Segona": (("Neus Llopis", "Andreu Marí"), ("Roser Añó", "Blai Gregori"), ("Carme Tur", "Vicent Úbeda")),
}


def divisions_example(owner: User) -> None:
    """Makes the league. Two players are called Pepe, and their match tells them apart."""
    if Tournament.objects.filter(slug=SLUG).exists():
        return
    league = Tournament(slug=SLUG, game="truc", language="ca", time_zone="Europe/Madrid")
    league.name = f"{NAME} {league.created_at.year - 1}"
    pairs = [Pair(" / ".join(two), two, group=group) for group, members in DIVISIONS.items() for two in members]
    create_tournament(league, owner, pairs=pairs, stages=[Stage(format="groups", draw=Stage.Draw.GIVEN)])
    advance(league, owner.get_username())
    for match in listed_matches(league):
        a, b = match.slots.order_by("side").values_list("entrant__number", flat=True)
        enter_result(match, "2-1" if a < b else "0-2", None, Scorer("Jutge"))
    next_season = next_edition(league, following(league.name), owner, with_pairs=True, series_name=NAME)
    places = [Place(table_called(league, "Segona"), 1, "Primera"), Place(table_called(league, "Primera"), -1, "Segona")]
    bring_in(next_season, [PlacesRequest(league, places)], owner)
    advance(next_season, owner.get_username())
