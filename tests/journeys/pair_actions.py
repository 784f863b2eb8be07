"""Gives the state machine the things that pairs do by their private links, and the secretary's answers."""

from datetime import timedelta

from django.utils import timezone

from scoring.pairs.selectors.week import week_of
from scoring.pairs.services import dates, results
from scoring.sheets.selectors.sheets import read_match
from tests.factories import enter
from tournament.models import DateProposal, Match, Tournament

PAIR_ACTIONS = {
    **{"report_as_a_pair": 5, "answer_as_a_pair": 5, "overrule_the_pairs": 1, "move_as_pairs": 2},
    **{"take_a_report_back": 2, "discard_as_the_secretary": 2, "answer_an_old_proposal": 2},
    **{"dispute_a_report": 2, "correct_a_report": 2},
}


class PairActions:
    def a_pairs_match(self, **filters):
        """Returns a match, one of its pairs, and the log's length as a page had it, perhaps an old one."""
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

    def dispute_a_report(self):
        if found := self.a_pairs_match(awaits_confirmation=True):
            match, entrant, _seen = found
            self.attempt(lambda _consent: results.dispute(match, entrant, "Vam guanyar nosaltres", None))

    def correct_a_report(self):
        """Voids a report at the desk, and has a pair report the true result."""
        if found := self.a_pairs_match(awaits_confirmation=True):
            match, entrant, _seen = found
            self.attempt(lambda _consent: enter(match, "deshacer"))
            self.attempt(lambda _consent: results.report_result(match, entrant, "2-1", None))
            assert read_match(match).summary.status != "disputed"

    def take_a_report_back(self):
        if found := self.a_pairs_match(awaits_confirmation=True):
            match, entrant, seen = found
            for _time in range(2):
                self.attempt(lambda _consent: results.take_back(match, entrant, seen))
            assert not read_match(match).summary.is_done or self.tournament.entrants.filter(withdrawn=True).exists()

    def discard_as_the_secretary(self):
        if found := self.a_pairs_match(has_play=True):
            match, _entrant, seen = found
            before = read_match(match)
            self.attempt(lambda _consent: results.discard(match, seen, "owner"))
            is_discarded = read_match(match).ledger.length != before.ledger.length
            is_held_up = before.summary.status in ("reported", "disputed", "stalled")
            assert is_discarded == (is_held_up and seen == before.ledger.length)

    def answer_an_old_proposal(self):
        for proposal in DateProposal.objects.filter(match__tournament=self.tournament)[:1]:
            match, rival = proposal.match, proposal.match.slots.exclude(entrant=proposal.entrant).first().entrant
            if rival:
                self.attempt(lambda _consent, given=(match, rival, proposal.pk): dates.accept(*given))
            match.refresh_from_db()
            assert match.starts_at != proposal.starts_at or proposal.starts_at > timezone.now()

    def move_as_pairs(self):
        if found := self.a_pairs_match():
            match, entrant, _seen = found
            self.attempt(lambda _consent: dates.propose(match, entrant, timezone.now() + timedelta(days=3), ""))
            for proposal in match.proposals.all() if self.chance.random() < 0.5 else ():
                rival = self.chance.choice(match.slots.all()).entrant
                answer = self.chance.choice([dates.accept, dates.drop])
                self.attempt(lambda _consent, given=(match, rival, proposal.pk), answer=answer: answer(*given))
