"""Makes an example that is played against the clock, with a late pair and a warning."""

from django.contrib.auth.models import User

from scoring.sheets.services.log import Tap, enter, open_sheet
from scoring.sheets.services.paper_results import enter_result
from tournament.accounts.selectors import Scorer
from tournament.hall.services.match_clocks import ClockAction, set_round_clocks
from tournament.matches.selectors.matches import listed_matches
from tournament.models import Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament
from tournament.stages.services.draws import advance

SLUG = "demo-reloj"
PAIRS = ("Los Puntuales", "Las del Minuto", "Ya Mismito", "Los Atrasados", "Hora Ecuatoriana", "Las Campanas")


def clock_example(owner: User) -> None:
    """Makes a league in its second round, whose clock has just been started."""
    if Tournament.objects.filter(slug=SLUG).exists():
        return
    tournament = Tournament(slug=SLUG, name="Cuarenta contra el reloj", game="cuarenta", time_zone="America/Guayaquil")
    tournament.grace_minutes = 5
    stage, judge = Stage(format="groups", minutes=25, clocks_start_together=True), Scorer("Juez")
    create_tournament(tournament, owner, tables=3, pairs=[Pair(name) for name in PAIRS], stages=[stage])
    advance(tournament, owner.get_username())
    on_time, late, warned = listed_matches(tournament).filter(round__number=1)
    enter(open_sheet(late), Tap("demo-late", ["sancion B Llega tarde"]), judge)
    enter(open_sheet(warned), Tap("demo-warning", ["amonesta A Señas"]), judge)
    for match, result in ((on_time, "40-22 26-18 tiempo"), (late, "40-0 30-40 12-20 tiempo"), (warned, "40-34 40-16")):
        enter_result(match, result, None, judge)
    set_round_clocks(stage, 2, ClockAction.START, owner.get_username())
    begun = listed_matches(tournament).filter(round__number=2, table__isnull=False)[0]
    enter(open_sheet(begun), Tap("demo", ["ronda A", "caida B", "caida A"]), judge)
