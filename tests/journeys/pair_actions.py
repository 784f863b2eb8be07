"""What pairs do by their private links, and the secretary about it, for the state machine."""

from datetime import timedelta

from django.utils import timezone

from scoring.pairs.selectors.week import week_of
from scoring.pairs.services import dates, results
from scoring.sheets.selectors.sheets import read_match
from tournament.models import Match, Tournament

PAIR_ACTIONS = {"report_as_a_pair": 3, "answer_as_a_pair": 4, "overrule_the_pairs": 1, "move_as_pairs": 1}


class PairActions:
    def a_pairs_match(self, **filters):
        """With one of its pairs, and the log's length as a page, perhaps an old one, had it."""
        if summary := self.any_summary(state__in=["ready", "live"], **filters):
            match = Match.objects.get(pk=summary.id)
            entrant = self.tournament.entrants.get(pk=self.chance.choice(summary.seats).entrant_id)
            return match, entrant, read_match(match).ledger.length - self.chance.choice([0, 0, 0, 1])
        return None

    def report_as_a_pair(self):
        if found := self.a_pairs_match():
            match, entrant, seen = found
            result = self.chance.choice(["2-0", "1-2", "ausente A"])
            self.attempt(lambda _consent: results.report_result(match, entrant, result, seen))
            assert not read_match(match).summary.is_done, "one pair's word counted"

    def answer_as_a_pair(self):
        Tournament.objects.filter(pk=self.tournament.pk).update(two_pairs_suffice=self.chance.random() < 0.7)
        if found := self.a_pairs_match(awaits_confirmation=True):
            match, entrant, seen = found
            if self.chance.random() < 0.3:
                self.attempt(lambda _consent: results.dispute(match, entrant, "No va ser així", seen))
            else:
                self.attempt(lambda _consent: results.confirm(match, entrant, seen))
            reading, week = read_match(match), week_of(self.tournament)
            is_listed = match.pk in [each.summary.id for each in week.disputed + week.awaiting]
            assert len(reading.sheet.vouched_by) == 2 if reading.summary.is_done else is_listed

    def overrule_the_pairs(self):
        if found := self.a_pairs_match(awaits_confirmation=True):
            match, _entrant, seen = found
            self.attempt(lambda _consent: results.overrule(match, "0-2", seen, "owner"))

    def move_as_pairs(self):
        if found := self.a_pairs_match():
            match, entrant, _seen = found
            self.attempt(lambda _consent: dates.propose(match, entrant, timezone.now() + timedelta(days=3), ""))
            for proposal in match.proposals.all():
                rival = self.chance.choice(match.slots.all()).entrant
                answer = self.chance.choice([dates.accept, dates.drop])
                self.attempt(lambda _consent, given=(match, rival, proposal.pk), answer=answer: answer(*given))
