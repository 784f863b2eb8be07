"""Gives the state machine a league of two divisions beside the event, and its next season."""

from collections import Counter

from scoring.transfer.services.erasing import erase
from tests.factories import TournamentFactory, enter, play_ready, summaries
from tournament.core.services.lock import tournament_lock
from tournament.qualifiers.selectors.asks import PlacesRequest
from tournament.qualifiers.selectors.places import Place
from tournament.qualifiers.services.bringing import bring_in
from tournament.rosters.roster import Pair
from tournament.series.services.series import place_in_series
from tournament.stages.services import draws

DIVISION_ACTIONS = {"decline_a_promotion": 3, "correct_last_season": 3, "draw_next_season": 2, "delete_a_season": 1}
DIVISIONS = {"Primera": ("Alcúdia", "Artà", "Búger", "Calvià"), "Segona": ("Deià", "Llubí", "Petra", "Sóller")}
LEAGUE = [{"format": "groups", "draw": "given", "tiebreaks": ["wins"]}]


class DivisionActions:
    last_season = next_season = None

    def promote(self):
        """Makes both seasons, unless they are there. The next begins with the same pairs, as a copy does."""
        if self.last_season:
            return
        pairs = [Pair(name, group=division) for division, names in DIVISIONS.items() for name in names]
        self.last_season = TournamentFactory(pairs=pairs, stages=LEAGUE)
        self.next_season = TournamentFactory(pairs=pairs, stages=LEAGUE, drawn=False)
        play_ready(self.last_season)
        if self.series:
            place_in_series(self.last_season, self.series, "2026", self.owner)
        self.ask_of_last_season(places=[Place("1/1", -1, "Segona"), Place("1/2", 1, "Primera")])
        assert self.next_season.entrants.get(name="Deià").group == "Primera"

    def decline_a_promotion(self):
        self.promote()
        declined = {number for row in self.next_season.sources.all() for number in row.declined}
        if declined and (len(declined) > 1 or self.chance.random() < 0.4):
            self.ask_of_last_season(accepted={min(declined)})
        else:
            promoted = self.next_season.entrants.filter(group="Primera", name__in=DIVISIONS["Segona"])
            self.ask_of_last_season(declined=set(promoted.values_list("number", flat=True)))

    def correct_last_season(self):
        self.promote()
        for summary in self.chance.sample(summaries(self.last_season), 3):
            enter(summary, "deshacer", "resultado 0-2" if summary.winner == "A" else "resultado 2-0")
        self.ask_of_last_season(follow=True)

    def draw_next_season(self):
        self.promote()
        stage = self.next_season.stages.get()
        if stage.is_drawn:
            draws.take_back(stage, "owner")
        else:
            draws.advance(self.next_season, "owner")

    def delete_a_season(self):
        """Deletes one of two seasons. The other stays whole, and so does the series."""
        self.promote()
        gone, kept = self.chance.sample([self.last_season, self.next_season], 2)
        with tournament_lock(gone):
            erase(gone)
        for page in ("", "pairs/qualifiers/"):
            assert self.organizers_browser().get(f"/o/{kept.slug}/{page}").status_code == 200
        self.last_season = self.next_season = None

    def ask_of_last_season(self, **asked):
        self.last_season.refresh_from_db()
        order = dict(zip(self.chance.sample(range(1, 9), 8), range(8), strict=True))
        ask = PlacesRequest(self.last_season, order=order, **asked)
        self.attempt(lambda consent: bring_in(self.next_season, [ask], self.owner, reason="Sorteig", consent=consent))

    def check_divisions_keep_their_sizes(self):
        if self.next_season:
            named = dict(self.next_season.entrants.filter(withdrawn=False).values_list("name", "group"))
            assert Counter(named.values()) == {"Primera": 4, "Segona": 4}
            seeds = self.next_season.stages.get().seeds.filter(withdrawn=False)
            assert dict(seeds.values_list("entrant__name", "group__name")) in ({}, named)
