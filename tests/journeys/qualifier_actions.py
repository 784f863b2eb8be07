"""Gives the state machine pairs that come by their place in another tournament, which is corrected meanwhile."""

from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.journeys.league_actions import TOWNS
from tournament.qualifiers.selectors.asks import PlacesRequest
from tournament.qualifiers.selectors.holdings import holdings
from tournament.qualifiers.selectors.lines import added_by
from tournament.qualifiers.selectors.places import FINAL_RANKING, Place
from tournament.qualifiers.selectors.plans import plan_for
from tournament.qualifiers.selectors.sources import changes_around
from tournament.qualifiers.services.bringing import bring_in
from tournament.qualifiers.services.sources import keep
from tournament.rosters.roster import Pair
from tournament.stages.services.draw_edits import admit_late_pair

QUALIFIER_ACTIONS = {"bring_in_by_place": 2, "decline_a_place": 2, "correct_the_source": 2}
SURNAMES = ("Bennàssar", "Oliver i Ribó", "Ferragut", "Muñoz")


class QualifierActions:
    source = None

    def bring_in_by_place(self):
        if self.source is None:
            players = [(f"Catalina {each}", f"Sebastià {each}") for each in SURNAMES]
            pairs = [Pair(" / ".join(each), each) for each in players]
            self.source = TournamentFactory(pairs=pairs, stages=[{"format": "groups", "tiebreaks": ["wins"]}])
            play_ready(self.source)
        place = self.chance.choice([1, 2, -1])
        self.ask_of_the_source(places=[Place(FINAL_RANKING, place, TOWNS[place == 1])])
        for entrant in self.tournament.entrants.filter(seeds=None):
            self.attempt(lambda _consent, late=entrant: admit_late_pair(self.tournament.stages.first(), late, "owner"))

    def decline_a_place(self):
        if not self.tournament.sources.exists():
            self.bring_in_by_place()
        pair = {self.chance.randint(1, len(SURNAMES))}
        changes = [{"declined": pair}, {"declined": pair}, {"accepted": pair}, {"reopen_ties": True}]
        self.ask_of_the_source(**self.chance.choice(changes))

    def correct_the_source(self):
        if not self.tournament.sources.exists():
            self.bring_in_by_place()
        summary = self.chance.choice(summaries(self.source))
        enter(summary, "deshacer", "resultado 0-2" if summary.winner == "A" else "resultado 2-0")
        for watch in changes_around(self.tournament, self.owner)[0]:
            if self.chance.random() < 0.3:
                self.attempt(lambda _consent, row=watch.row: keep(self.tournament, row.pk, self.owner), must_work=True)
                assert changes_around(self.tournament, self.owner) == ([], [])
            else:
                self.ask_of_the_source(follow=True)

    def ask_of_the_source(self, **asked):
        def store(consent):
            strays = self.in_without_a_place()  # an organizer may bring one back by hand
            shown = plan_for(self.tournament, [ask], self.owner)
            done = bring_in(self.tournament, [ask], self.owner, reason="Sorteig", seen=shown.stamp, consent=consent)
            assert [(each.name, each.fate) for each in done.lines] == [(each.name, each.fate) for each in shown.lines]
            assert self.in_without_a_place() <= strays
            assert changes_around(self.tournament, self.owner) == ([], [])

        self.source.refresh_from_db()
        order = self.chance.sample(range(1, len(SURNAMES) + 1), len(SURNAMES))
        ask = PlacesRequest(self.source, order={pair: place for place, pair in enumerate(order)}, **asked)
        self.attempt(store, walkovers_in=self.resting_on(self.tournament.stages.first()))

    def in_without_a_place(self):
        placed = {each.entrant for holding in holdings(self.tournament, self.owner) for each in holding.places}
        brought = self.tournament.entrants.filter(number__in=added_by(self.tournament.sources.all()))
        return set(brought.filter(withdrawn=False)) - placed
