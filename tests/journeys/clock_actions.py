"""Lets the state machine set clocks, punish late pairs and give warnings."""

import uuid

from django.utils import timezone

from rules_engine.acta import entries_in_force
from rules_engine.state import NOT_PLAY
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.selectors.warnings import warnings_in
from scoring.sheets.services import log
from scoring.sheets.services.paper_results import can_be_undone, enter_result, late_side, undo_result
from scoring.sheets.services.seats import as_seated
from tests.factories import JUDGE, ORGANIZER, enter, summaries
from tournament.hall.services import match_clocks
from tournament.hall.services.match_clocks import ClockAction
from tournament.models import Match
from tournament.setup.services.tournaments import save_settings
from tournament.stages.services.stages import save_stage

CLOCK_ACTIONS = {"set_a_clock": 3, "call_time": 2, "punish_a_late_pair": 2, "warn_a_pair": 2}
CLOCK_ACTIONS |= {"take_a_late_pairs_game": 3, "undo_a_late_pairs_loss": 4}


def play_in(match):
    state = read_match(match).state
    return [str(entry) for entry in entries_in_force(state) if entry.verb not in NOT_PLAY], state.games, state.winner


class ClockActions:
    undo_offered = None  # the match, what the desk's Undo carries, and the play before the tap

    def set_a_clock(self):
        """Gives a stage a limit, and presses a clock's buttons, each of them twice. No result changes."""
        self.reach_a_match()
        summary = self.any_summary(state__in=["ready", "live"])
        if not summary:
            return
        stage, match = summary.stage, Match.objects.get(pk=summary.id)
        stage.minutes, stage.clocks_start_together = self.chance.choice([20, 45]), self.chance.random() < 0.5
        self.attempt(lambda _consent: save_stage(self.tournament, stage, "owner", confirmed=True))
        for action in self.chance.sample(list(ClockAction), 3):
            press = self.chance.choice(
                [
                    lambda _consent, a=action: match_clocks.set_match_clock(match, a, "owner", 5),
                    lambda _consent, a=action: match_clocks.set_round_clocks(stage, summary.round, a, "owner", -5),
                ]
            )
            self.attempt(press)
            once = self.time_left()
            self.attempt(press)
            assert action is ClockAction.ADD or self.time_left() == once

    def time_left(self):
        return {
            each.id: each.match_clock.left_at(timezone.now()) for each in summaries(self.tournament) if each.match_clock
        }

    def call_time(self):
        if summary := self.any_summary(state__in=["ready", "live"]):
            match, typed = Match.objects.get(pk=summary.id), self.chance.choice(["24-9 3-7 tiempo", "8-8 tiempo"])
            self.attempt(lambda _consent: enter_result(match, typed, None, ORGANIZER))
            self.attempt(lambda _consent: enter(summary, "tiempo", scorer=JUDGE))

    def punish_a_late_pair(self):
        self.tournament.grace_minutes = self.chance.choice([0, 10])
        self.attempt(lambda _consent: save_settings(self.tournament, "owner", fields=["grace_minutes"]))
        if summary := self.any_summary(state__in=["ready", "live"]):
            match = Match.objects.get(pk=summary.id)
            for line in self.chance.sample(["sancion A tarde", "sancion B tarde", "no-llega A"], 2):
                tap = log.Tap(uuid.uuid4().hex, [line], is_shorthand=True)
                self.attempt(lambda _consent, tap=tap: log.enter_in_match(match, tap, JUDGE))
            self.attempt(lambda _consent: match_clocks.note_pairs_present(match, "owner"))

    def take_a_late_pairs_game(self):
        """Taps the desk's buttons for a late pair, and leaves open the page that offers Undo for the last."""
        self.reach_a_match()
        if summary := self.any_summary(state__in=["ready", "live"]):
            match, lines = Match.objects.get(pk=summary.id), ["sancion A tarde", "sancion B tarde"]
            for line in (
                self.chance.choice(lines),
                *self.chance.sample([*lines, "no-llega A"], self.chance.randint(0, 2)),
            ):
                length, before = read_match(match).ledger.length, play_in(match)
                tap = log.Tap(uuid.uuid4().hex, [line], is_shorthand=True)
                self.attempt(lambda _consent, tap=tap: log.enter_in_match(match, tap, ORGANIZER))
                now = read_match(match)
                if now.ledger.length > length and (late_side(now.state) or can_be_undone(now)):
                    self.undo_offered = match, now.sheet.seating, now.ledger.length, before

    def undo_a_late_pairs_loss(self):
        """Presses that Undo twice, however long after. It takes back just that tap, or else nothing."""
        if not self.undo_offered:
            self.take_a_late_pairs_game()
        offered, self.undo_offered = self.undo_offered, None
        match = offered and self.tournament.matches.filter(pk=offered[0].pk).first()
        if not match:
            return
        _match, seating, position, before = offered

        def undo(consent):
            with as_seated(match, seating):
                undo_result(match, position, ORGANIZER, consent)

        now, play = read_match(match), play_in(match)
        is_as_seen = (now.sheet.seating, now.ledger.length) == (seating, position) and not now.is_given_up
        for must_work in (is_as_seen, False):
            self.attempt(undo, [match.pk], must_work=must_work)
            match.refresh_from_db()
            assert play_in(match) == (before if is_as_seen else play)
        if is_as_seen:
            [summary] = summaries(self.tournament, pk=match.pk)
            entries, _games, winner = before
            assert summary.has_play == bool(entries)
            assert winner or summary.is_done == match.slots.filter(entrant__withdrawn=True).exists()

    def warn_a_pair(self):
        if summary := self.any_summary(state__in=["ready", "live", "done"]):
            self.attempt(lambda _consent: enter(summary, "amonesta B Señas", scorer=JUDGE))
        self.tournament.refresh_from_db()
        in_logs = [
            (each.id, entry.text)
            for each in summaries(self.tournament)
            for entry in read_match(Match.objects.get(pk=each.id)).state.warnings
        ]
        assert [(each.match, each.reason) for each in warnings_in(self.tournament)] == in_logs
