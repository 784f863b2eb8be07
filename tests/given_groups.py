"""Makes leagues whose pairs name their groups."""

from tests.factories import TournamentFactory
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress

GIVEN = {"format": "groups", "draw": "given"}
TOWNS = {"Vall d'Uixó": 4, "Alcàsser": 2, "L'Alcúdia de Crespins": 3}


def in_towns(sizes=TOWNS):
    """Returns pairs named P1, P2…, one group after another."""
    towns = [town for town, size in sizes.items() for _pair in range(size)]
    return [Pair(f"P{number}", group=town) for number, town in enumerate(towns, 1)]


def league(sizes=TOWNS, *later, drawn=True, **settings):
    return TournamentFactory(slug="lliga", pairs=in_towns(sizes), stages=[GIVEN | settings, *later], drawn=drawn)


def drawn_groups(tournament, number=1):
    groups = {}
    for member in Progress(tournament).standings(tournament.stages.get(number=number)).members.values():
        groups.setdefault(member.group_given, []).append(member.name)
    return {name: sorted(pairs) for name, pairs in groups.items()}


def table_rows(api, *names, table=0):
    rows = api("get", "/tournaments/lliga/standings").json()[table]["rows"]
    return [tuple(row[name] for name in ("name", *names)) for row in rows]
