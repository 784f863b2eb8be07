"""Makes an example league from half a season's spreadsheet, as its secretary would paste it."""

from django.contrib.auth.models import User

from scoring.pasting.selectors.leagues import outline_league
from scoring.pasting.services.leagues import staged_league
from tournament.fixtures.calendar_text import read_calendar
from tournament.models import Tournament

SLUG = "demo-hivern"
SHEET = """LLIGA D'HIVERN
Jornada;Local;Visitant;Resultat
1;Cantonet;La Traca;2-1
;Els Güelos;El Forn;24-18 24-9
2;El Forn;Cantonet;0-2
;La Traca;Els Güelos;NP visitant
3;Cantonet;Els Güelos;
"""


def spreadsheet_example(owner: User) -> None:
    if Tournament.objects.filter(slug=SLUG).exists():
        return
    blank = Tournament(slug=SLUG, name="Lliga d'hivern", game="truc", language="ca", time_zone="Europe/Madrid")
    with staged_league(blank, outline_league(read_calendar(SHEET, blank.time_zone).lines, legs=2), owner) as league:
        league.staged.reveal(owner)
