"""Lets the state machine set clocks, punish late pairs and give warnings."""

import uuid

from django.utils import timezone

from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.selectors.warnings import warnings_in
from scoring.sheets.services import log
from scoring.sheets.services.paper_results import enter_result
from tests.factories import JUDGE, ORGANIZER, enter, summaries
from tournament.hall.services import match_clocks
from tournament.hall.services.match_clocks import ClockAction
from tournament.models import Match
from tournament.setup.services.tournaments import save_settings
from tournament.stages.services.stages import save_stage

CLOCK_ACTIONS = {"set_a_clock": 3, "call_time": 2, "punish_a_late_pair": 2, "warn_a_pair": 2}


class ClockActions:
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
