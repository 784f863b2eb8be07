"""Gives the state machine the things that a secretary does to a calendar."""

from datetime import time, timedelta

from django.db import transaction

from scoring.pasting.selectors.leagues import outline_league
from scoring.pasting.selectors.results import plan_sheet
from scoring.pasting.services.leagues import staged_league
from scoring.pasting.services.results import store_sheet
from tests.factories import summaries
from tests.journeys.checks import check_event
from tests.leagues import plays_twice_in_a_round
from tournament.core.errors import Problem
from tournament.core.spreadsheets import as_csv
from tournament.fixtures.calendar_columns import CALENDAR
from tournament.fixtures.calendar_text import read_calendar
from tournament.fixtures.selectors.season import Season
from tournament.fixtures.services import calendars, schedule, sides
from tournament.matches.selectors.days import day_start, today_in
from tournament.models import Match, Tournament
from tournament.pages.spreadsheets.selectors import results_rows
from tournament.rosters.reader import file_as_text

CALENDAR_ACTIONS = {"edit_a_fixture": 3, "paste_a_calendar": 3, "paste_results": 3, "generate_a_season": 1}
CALENDAR_ACTIONS["make_a_league_from_the_results"] = 1
RESULTS = ("2-0", "1-2", "NP local", "NP ambos")
VENUES = ("", "Casal de la Falla Plaça Major", "Bar L'Estació")


class CalendarActions:
    def edit_a_fixture(self):
        if summary := self.any_summary():
            match, home = Match.objects.get(pk=summary.id), self.chance.choice(summary.seats).number or 0
            when, venue = self.chance.choice([None, self.any_day()]), self.chance.choice(VENUES)
            self.attempt(lambda _consent: sides.set_home(match, home, "owner"))
            self.attempt(lambda _consent: schedule.set_fixture(match, when, venue, "owner"), must_work=True)

    def paste_a_calendar(self):
        stage, numbers = self.any_stage(), list(self.tournament.entrants.values_list("number", flat=True))
        rows = [
            (
                self.chance.randint(1, 6),
                self.any_day(),
                self.chance.choice(VENUES) or "-",
                *self.chance.sample(numbers, 2),
            )
            for _line in range(self.chance.randint(1, 6))
        ]
        lines = read_calendar(
            "\n".join("{};{:%d/%m/%Y};{};{};{}".format(*row) for row in rows), self.tournament.time_zone
        ).lines
        try:
            plan = plan_sheet(stage, lines)
        except Problem:
            return
        self.keeping_play(lambda: store_sheet(stage, lines, "owner", plan.fingerprint()))
        stored = {
            (each.round, each.starts_at, *(each.a.number, each.b.number)[::order])
            for each in summaries(self.tournament, stage=stage)
            for order in ((1,) if each.has_home_side else (1, -1))
        }
        left_out = {note.line for note in plan.calendar.refused}
        honoured = {(*row[:2], *row[3:]) for number, row in enumerate(rows, 1) if number not in left_out}
        assert honoured <= stored or stage.matches.filter(is_draft=True).exists()

    def paste_results(self):
        """Pastes new results, known ones and corrections. Pasted again, the same sheet has nothing new."""
        stage = self.any_stage()
        seated = [each for each in summaries(self.tournament, stage=stage) if each.a.number and each.b.number]
        text = "Jornada;Local;Visitante;Resultado\n" + "\n".join(
            f"{each.round};#{each.a.number};#{each.b.number};{self.chance.choice(RESULTS)}"
            for each in self.chance.sample(seated, min(len(seated), 3))
        )
        try:
            lines = read_calendar(text, self.tournament.time_zone).lines
            plan = plan_sheet(stage, lines)
        except Problem:
            return
        ticked = [each.match_id for each in plan.corrections if self.chance.random() < 0.5]

        def store(_consent):
            store_sheet(stage, lines, "owner", plan.fingerprint(), ticked)
            stored = {each.id: each.games for each in summaries(self.tournament, stage=stage)}
            assert [stored[each.match_id] for each in plan.new] == [each.state.games for each in plan.new]
            assert not plan_sheet(stage, lines).new or (ticked and stage.system.is_bracket)

        self.attempt(store, [*ticked, *(each.match_id for each in plan.new)], must_work=not ticked)

    def make_a_league_from_the_results(self):
        """Previews a new league, which leaves nothing behind, and then makes it from the same sheet."""
        text = file_as_text(as_csv(results_rows(self.tournament)), CALENDAR.find_header)
        blank, count = (
            Tournament(name="Otra liga", game="truc", options=self.tournament.options),
            Tournament.objects.count(),
        )
        try:
            outline = outline_league(read_calendar(text, self.tournament.time_zone).lines)
        except Problem:  # no match of a league has ended
            return
        with staged_league(blank, outline, self.owner) as preview:
            previewed = len(preview.plan.new)
        assert Tournament.objects.count() == count
        with transaction.atomic(), staged_league(blank, outline, self.owner) as league:
            made = league.staged.reveal(self.owner)
            assert len(summaries(made, has_play=True)) == previewed
            check_event(made)
            transaction.set_rollback(True)

    def generate_a_season(self):
        stage, first = self.any_stage(), today_in(self.tournament) + timedelta(self.chance.choice([-60, -7, 0, 7]))
        self.tournament.entrants.filter(number__in=[1, 2]).update(venue=VENUES[1], home_day=5)
        if stage.matches.exclude(state="bye").exists():
            self.keeping_play(lambda: calendars.generate_season(stage, Season(first, hour=time(21, 30)), "owner"))

    def any_day(self):
        return day_start(self.tournament, self.chance.choice([-7, 0, 0, 7]))

    def keeping_play(self, change):
        def begun():
            return [(each.id, each.round, each.a.number) for each in summaries(self.tournament) if each.has_begun]

        before = begun()
        self.attempt(lambda _consent: change(), must_work=True)
        assert (begun(), plays_twice_in_a_round(self.tournament)) == (before, [])
