"""Gives the state machine the things that a series' organizers do to one of its tournaments."""

from scoring.privacy.selectors.people import people_of
from scoring.privacy.selectors.plans import ErasurePlan
from scoring.privacy.services.erasure import erase, erase_player, find_in_pair
from tests.refusals import refused
from tournament.entrants.services.entrants import wipe_private_details
from tournament.entrants.services.privacy import hide_exposed_details
from tournament.fixtures.services.schedule import set_round
from tournament.history.selectors import plan_history
from tournament.history.services import store_history
from tournament.rosters.history import read_history
from tournament.series.services import counting, identities
from tournament.series.services.seeding import draw_seeded
from tournament.series.services.series import place_in_series, start_series
from tournament.setup.services.tournaments import save_settings
from tournament.stages.selectors.progress import Progress

SERIES_ACTIONS = {"join_or_leave_a_series": 2, "decide_who_is_who": 3, "seed_from_the_series": 1}
SERIES_ACTIONS |= {"erase_from_a_pair": 1, "wipe_the_details": 1, "paste_past_champions": 1}


def as_counted(series):
    count = counting.count_of(series)
    entries = {pk: entry for each in count.editions.values() for pk, entry in each.entries.items()}
    return entries, {who: list(count.ratings.steps(who)) for who in count.players}


class SeriesActions:
    series = None

    def join_or_leave_a_series(self):
        self.series = self.series or start_series("Circuit de l'Horta", self.owner)
        series = self.chance.choice([self.series, self.series, None])
        self.attempt(lambda _consent: place_in_series(self.tournament, series, "2027", self.owner), must_work=True)
        self.tournament.is_public = True  # leaving with a hidden player has made it private
        save_settings(self.tournament, "owner", fields=["is_public"])

    def paste_past_champions(self):
        """Pastes a sheet, and then sends it again: from the old preview, and from a new one."""
        self.series = self.series or start_series("Circuit de l'Horta", self.owner)
        self.series.game = self.tournament.game
        champions, second = self.chance.sample([each.name for each in self.tournament.entrants.all()], 2)
        editions = read_history(f"Any;Campions;Subcampions\n1995;{champions};{second}").editions
        seen = plan_history(self.series, editions).stamp
        if store_history(self.series, editions, self.owner, ticked=[2], seen=seen):
            with refused("stale", 409):
                store_history(self.series, editions, self.owner, ticked=[2], seen=seen)
        assert store_history(self.series, editions, self.owner, ticked=[2]) == []
        past = self.series.tournaments.get(is_historical=True)
        assert [each.member.name for each in Progress(past).ranking] == [champions, second]

    def decide_who_is_who(self):
        if not self.tournament.series:
            return self.join_or_leave_a_series()
        count = counting.count_of(self.series)
        one, other = self.chance.sample(list(self.series.players.order_by("pk")), 2)
        entrants = [entry.typed.entrant for entry in count.entries_of(one.pk)[:1]]
        decisions = [
            lambda: identities.merge(one, other),
            lambda: identities.unmerge(one),
            lambda: identities.split(one, entrants),
            lambda: identities.unsplit(one),
            lambda: identities.set_hidden(one, self.chance.random() < 0.5),
            lambda: identities.rename(one, f"{one.name} Peris"),
            lambda: identities.keep_as_one(one, entrants),
            lambda: erase_player(one, "owner"),
        ]
        return self.attempt(lambda _consent: self.chance.choice(decisions)())

    def erase_from_a_pair(self):
        entrant = self.chance.choice(list(self.tournament.entrants.all()))
        name = self.chance.choice(people_of(entrant))
        person = find_in_pair(entrant, name, self.owner)
        ticked = [each.mention.id for each in ErasurePlan(person).offers if self.chance.random() < 0.5]
        self.attempt(lambda _consent: erase(ErasurePlan(person, ticked), "owner"), must_work=True)
        entrant.refresh_from_db()
        assert name not in people_of(entrant) or not person.names

    def wipe_the_details(self):
        stage = self.tournament.stages.first()
        self.attempt(lambda _consent: set_round(stage, 1, None, "Casal 961234567", "owner"))
        self.attempt(lambda _consent: hide_exposed_details(self.tournament, "owner"), must_work=True)
        self.attempt(lambda _consent: wipe_private_details(self.tournament, "owner"), must_work=True)
        self.tournament.refresh_from_db()
        assert "961234567" not in str([self.tournament.venue_contacts, *stage.rounds.values("venue")])

    def seed_from_the_series(self):
        self.attempt(
            lambda _consent: draw_seeded(self.tournament, self.chance.choice(["rating", "ranking"]), self.owner)
        )

    def check_the_series_is_as_counted_afresh(self):
        if self.series:
            kept = as_counted(self.series)
            counting._kept.clear()
            assert as_counted(self.series) == kept
