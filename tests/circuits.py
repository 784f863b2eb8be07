"""Makes a series and the tournaments that are played in it."""

from tests.factories import TournamentFactory, UserFactory, better_seed, play_ready
from tournament.models import Series
from tournament.rosters.roster import Pair
from tournament.series.services.counting import count_of
from tournament.series.services.series import create_series, place_in_series

MARIA, JOSE, ZOE, MARCEL = "María Fernanda Guamán", "José Luis Andrade", "Zoe d'Alòs", "Marcel·lí Ferrer"
INAKI, NURIA, PEP, EMPAR = "Iñaki Muñoz", "Núria Peñalver", "Pep Soler", "Empar Sanchis"
FIELD = [(MARIA, JOSE), (ZOE, MARCEL), (INAKI, NURIA), (PEP, EMPAR)]
CLUBS = ("El Pilar", "La Mercé")


def circuit(slug="circuit", **fields):
    owner = UserFactory(username="owner", is_superuser=True)
    return create_series(Series(slug=slug, name="Circuit de l'Horta", points=[100, 70, 50], **fields), owner)


def edition(series, field=FIELD, season="2027", result=better_seed, **settings):
    """Adds a knockout to the series, in seed order, and plays it out unless `result` is None."""
    pairs = [
        Pair(" / ".join(two), two, CLUBS[place % 2]) if isinstance(two, tuple) else two
        for place, two in enumerate(field)
    ]
    tournament = TournamentFactory(pairs=pairs, **settings)
    place_in_series(tournament, series, season, tournament.owners.get())
    if result:
        play_ready(tournament, result)
    return tournament


def player(series, name):
    count_of(series, private_too=True)
    return series.players.get(name=name)


def players(api, query="", slug="circuit"):
    return {row["name"]: row for row in api("get", f"/series/{slug}/players{query}").json()}


def ranking(api, query="", by="player", slug="circuit"):
    rows = api("get", f"/series/{slug}/ranking?by={by}{query}").json()
    return {row[by]: (row["rank"], row["points"]) for row in rows}


def ratings(api, slug="circuit"):
    return {name: (row["played"], row["wins"], row["rating"]) for name, row in players(api, slug=slug).items()}
