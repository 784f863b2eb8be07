"""Makes finished tournaments to take pairs from."""

from tests.factories import TournamentFactory, play_ready
from tournament.rosters.roster import Pair

FIRST, SECOND, THIRD, FOURTH = "Ses Àguiles de Sa Marjal", "Es Revetlers de Sant Antoni", "Can Peñalver", "Sa Riba"
MURO = [
    Pair(FIRST, ("Bàrbara Bennàssar", "Sebastià Oliver"), "Cercle Mallorquí", phone="611222333", document="43123456A"),
    Pair(SECOND, ("Antònia Ferragut", "Macià Ramis"), substitutes=("Llucia Font",), venue="Bar Espanya", home_day=4),
    Pair(THIRD, ("Núria Peñalver", "Iñaki Muñoz")),
    Pair(FOURTH, ("Marcel·lí Ferrer", "Zoe d'Alòs")),
]


def town(slug, pairs, **settings):
    """Returns a tournament that has been played to its end, by seed."""
    tournament = TournamentFactory(slug=slug, pairs=pairs, **settings)
    play_ready(tournament)
    return tournament


def names(tournament):
    return list(tournament.entrants.filter(withdrawn=False).values_list("name", flat=True))


def fates(reply):
    return [(each["name"], each["fate"]) for each in reply["pairs"]]
