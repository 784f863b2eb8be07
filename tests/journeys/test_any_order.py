"""All that an organizer and a judge can do, in any order, on every format and chain.

`TANTEO_ROUNDS` is the number of events for each chain, and `TANTEO_SEED` chooses other ones.
"""

import os
import random
import uuid
from contextlib import contextmanager
from datetime import timedelta

import pytest
import time_machine
from django.db import connection, transaction
from django.test import Client
from django.utils import translation

from rules_engine.errors import Refusal
from rules_engine.ledger import LaterEntryRefused
from rules_engine.queued import QueuedTap
from scoring.actas.services import upload_acta
from scoring.models import Sheet
from scoring.sheets.selectors.sheets import acta_of, read_match, read_sheet
from scoring.sheets.services import log
from scoring.sheets.services.batches import SentTap, enter_batch
from scoring.sheets.services.paper_results import enter_result
from scoring.sheets.services.sheets import take_over
from scoring.tablet.selectors import matches_to_judge
from scoring.transfer.services.erasing import erase
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import JUDGE, ORGANIZER, TournamentFactory, enter, summaries
from tests.fixtures.event import as_read
from tests.journeys import league_actions
from tests.journeys.calendar_actions import CALENDAR_ACTIONS, CalendarActions
from tests.journeys.checks import check_event
from tests.journeys.clock_actions import CLOCK_ACTIONS, ClockActions
from tests.journeys.division_actions import DIVISION_ACTIONS, DivisionActions
from tests.journeys.event_actions import EVENT_ACTIONS, EventActions
from tests.journeys.finishing import apply_remedy, consenting, finish, take_next_step
from tests.journeys.old_page_actions import OLD_PAGE_ACTIONS, OldPageActions
from tests.journeys.page_checks import PageChecks
from tests.journeys.pair_actions import PAIR_ACTIONS, PairActions
from tests.journeys.qualifier_actions import QUALIFIER_ACTIONS, QualifierActions
from tests.journeys.series_actions import SERIES_ACTIONS, SeriesActions
from tests.leagues import madrid
from tournament.accounts.selectors import Scorer
from tournament.core.errors import Problem, WouldChangeOutcome
from tournament.entrants.selectors.withdrawals import return_of
from tournament.entrants.services import entrants, withdrawals
from tournament.fixtures.services import schedule
from tournament.hall.services import tables
from tournament.hall.services.clock import follow_the_clock
from tournament.models import Match, Stage, Tournament
from tournament.pages.public.selectors.podium import podium_of
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import save_settings
from tournament.stages.selectors.differences import Kind, Remedy, differences, stamp_of
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.selectors.seasons import last_season
from tournament.stages.services import drafts, draw_edits, draws, rounds, stages, ties

GROUPS = {"format": "groups", "group_count": 2, "advance": 2, "tiebreaks": ["wins"]}
CONSOLATION = {"role": "consolation", "draw": "random"}
TERMS = {"league_points": {"win": 3, "loss": 1, "absent": 0}, "walkover_score": [24, 12]}
CHAINS = {
    "knockout": [{"third_place": True}, CONSOLATION],
    "double elimination": [{"format": "double_elimination", "draw": "random"}, CONSOLATION],
    "one final": [{"format": "double_elimination", "second_final": False}],
    "league": [{"format": "groups", "opens_by_round": True, "tiebreaks": ["wins"]}],
    "swiss": [{"format": "swiss"}],
    "swiss, then a bracket": [{"format": "swiss", "swiss_rounds": 2, "advance": 3}, {"format": "double_elimination"}],
    "groups, then a knockout": [GROUPS, CONSOLATION, {}],
    "best runner-up": [GROUPS | {"advance": 1, "best_runners_up": 1}, {"draw": "mixed", "seeded": 2}],
    "given groups": [league_actions.GIVEN, {}],
    "repechaje": [GROUPS | {"advance": 1}, {"role": "repechaje", "advance": 1}, {"format": "groups"}],
    "qualifying": [{"advance": 4}, CONSOLATION, {"role": "repechaje", "format": "groups"}, {"format": "swiss"}],
    "lives": [{"format": "lives", "advance": 3}, {"format": "lives", "format_options": {"lives": 1}}],
    "by its terms": [GROUPS | TERMS, {"late_options": {"piedras": "12"}}, CONSOLATION | {"consolation_for": "both"}],
    "three stages": [GROUPS, {"format": "groups", "advance": 2, "tiebreaks": ["wins"]}, {}],
}
ACTIONS = {
    **{"score": 6, "undo": 3, "add_a_note": 1, "go_offline": 2, "come_back": 4, "replace_with_an_acta": 1},
    **{"correct_a_whole_hand": 2, "take_over_as_players": 2},
    **{"follow_the_desk": 12, "correct": 7, "type_a_result_again": 4, "arrange": 3},
    **{"withdraw": 5, "bring_back": 5, "substitute": 1, "admit_a_late_pair": 3},
    **{"draft": 8, "edit_a_draw": 3, "take_back": 2, "settle_a_tie": 6, "remedy": 6, "change_tiebreaks": 2},
    **league_actions.ACTIONS,
    **{"open_a_page": 2, "publish_from_it": 2, "read_the_pages": 1, "let_time_pass": 10, "reorder_the_stages": 2},
    **{"reach_a_match": 3, "leave_a_match_unfinished": 2, "let_hours_pass": 3},
    **DIVISION_ACTIONS,
    **OLD_PAGE_ACTIONS,
    **CALENDAR_ACTIONS,
    **CLOCK_ACTIONS,
    **EVENT_ACTIONS,
    **PAIR_ACTIONS,
    **QUALIFIER_ACTIONS,
    **SERIES_ACTIONS,
}
# Faults that need several steps in a row, which a short run would seldom draw. Each event begins with one.
OPENINGS = [
    ["reach_a_match", "type_over_a_new_seating", "leave_a_page_open", "correct", "send_an_old_page"],
    ["reach_a_match", "report_as_a_pair", "dispute_a_report", "correct_a_report", "discard_as_the_secretary"],
    ["reach_a_match", "leave_a_match_unfinished", "let_hours_pass", "move_as_pairs", "let_time_pass"],
    ["join_or_leave_a_series", "decline_a_promotion", "draw_next_season", "correct_last_season"],
]
WAITS = [timedelta(minutes=20), timedelta(hours=3), timedelta(hours=7), timedelta(days=1), timedelta(days=9)]
SEED = int(os.environ.get("TANTEO_SEED", 1))
PLAYERS = ("María Guamán", "José Andrade", "Zoe d'Alòs", "Marcel·lí Ferrer", "Iñaki Muñoz", "Núria Peñalver")
RESULTS = ("resultado 2-0", "resultado 2-1", "resultado 1-2", "resultado 0-2", "ausente A", "ausente ambos")
BY_THE_HOUSE = ("premio A flor", "premio B pleno", "suma B 30")
PLAYERS_THEMSELVES = Scorer("Mesa 1", is_player=True)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def a_pair(number):
    players = (f"{PLAYERS[number % 6]} {number}", f"{PLAYERS[(number + 1) % 6]} {number}")
    return Pair(
        " / ".join(players),
        players,
        club=("El Pilar", "La Mercé", "")[number % 3],
        group=league_actions.town_of(number),
    )


def match_of(summary):
    return Match.objects.get(pk=summary.id)


class Event(
    CalendarActions,
    ClockActions,
    DivisionActions,
    EventActions,
    league_actions.LeagueActions,
    OldPageActions,
    PageChecks,
    PairActions,
    QualifierActions,
    SeriesActions,
):
    """Acts on one tournament.

    Each action goes through `attempt`, which checks that it changed no finished result but those that it names.
    """

    def __init__(self, owner, chain, number, clock):
        self.owner, self.clock, self.checked_at, self.steps, self.offline = owner, clock, None, 0, None
        self.chance = random.Random(f"{SEED} {chain} {number}")
        pairs = [a_pair(each) for each in range(self.chance.randint(5, 7))]
        settings = {"tables": self.chance.randint(1, 3), "stages": CHAINS[chain], "drawn": False}
        settings["options"] = {"awards": "flor=3, pleno=game", "free_tally": "yes"}
        self.tournament = TournamentFactory(pairs=pairs, time_zone="Europe/Madrid", **settings)
        for _step in range(self.chance.choice([0, 1, 3, 5, 7, 9])):
            with transaction.atomic():  # an event that began finished would try little
                take_next_step(self.tournament, self.chance)
                transaction.set_rollback(Progress(self.tournament).next_step.step is Step.FINISHED)
        self.open_a_page()

    def run(self, actions):
        for name in actions:
            print(name)  # pytest shows the steps of an event that fails
            self.clock.shift(timedelta(seconds=1))
            getattr(self, name)()
            self.all_is_well()

    def reach_a_match(self):
        """Makes a draw, if there is nothing to play."""
        for _step in range(3):
            if summaries(self.tournament, state="ready"):
                return
            if any(Remedy.FINISH_EARLIER not in each.remedies for each in differences(Progress(self.tournament))):
                self.remedy()  # which knows the play that it may void
            else:
                self.attempt(lambda _consent: take_next_step(self.tournament, self.chance), must_work=True)

    def leave_a_match_unfinished(self):
        if summary := self.any_summary(state="ready"):
            self.attempt(lambda _consent: enter(summary, "gana A", scorer=JUDGE))

    def let_hours_pass(self):
        """Moves the clock within one day, whose end would bring every page up to date anyway."""
        self.clock.shift(timedelta(hours=3, minutes=1))

    def let_time_pass(self):
        self.clock.shift(self.chance.choice(WAITS))

    # What a judge does

    def score(self):
        line = self.chance.choice(
            [*RESULTS, "gana A", "gana B", "suspende Se fue la luz", "reanuda", "abandona B", *BY_THE_HOUSE]
        )
        scorer = self.chance.choice([JUDGE, JUDGE, PLAYERS_THEMSELVES])
        if summary := self.any_summary(state__in=["ready", "live"], table__isnull=False):
            self.attempt(lambda _consent: enter(summary, line, scorer=scorer))

    def undo(self):
        scorer = self.chance.choice([JUDGE, ORGANIZER])
        if summary := self.any_summary(has_play=True):
            self.attempt(lambda consent: enter(summary, "deshacer", scorer=scorer, consent=consent), names=[summary.id])
            self.check_its_judge_has(summary)

    def add_a_note(self):
        if summary := self.any_summary(has_play=True):
            self.attempt(lambda _consent: enter(summary, "nota Hay protesta", scorer=JUDGE))
            assert summaries(self.tournament, pk=summary.id)[0].state == summary.state

    def correct_a_whole_hand(self):
        if summary := self.any_summary(has_play=True):
            reading, scorer = read_match(match_of(summary)), self.chance.choice([JUDGE, PLAYERS_THEMSELVES])
            action, target = self.chance.choice(["amend", "void", "insert"]), self.chance.choice(reading.ledger.origins)
            correction = log.Correction(uuid.uuid4().hex, action, target, whole_hand=True, lines=["gana B"])
            self.attempt(lambda _consent: log.correct(reading.sheet, correction, scorer), names=[summary.id])
            is_written = read_match(match_of(summary)).ledger.length > reading.ledger.length
            assert not (is_written and scorer.is_player and reading.is_judged), "players rewrote a judge's sheet"

    def take_over_as_players(self):
        if summary := self.any_summary(state="live", awaits_confirmation=False):
            self.attempt(lambda _consent: take_over(log.open_sheet(match_of(summary)), "phone", PLAYERS_THEMSELVES))
            for line in ("asientos B al-reves", "resultado 2-1"):
                self.attempt(lambda _consent, line=line: enter(summary, line, scorer=PLAYERS_THEMSELVES))
            assert not summaries(self.tournament, pk=summary.id, state="done"), "players' word counted unconfirmed"

    def go_offline(self):
        """A tablet keeps taps, with the sheet as it saw it, to send at any later time and more than once."""
        if summary := self.any_summary(state__in=["ready", "live"]):
            reading = read_sheet(log.open_sheet(match_of(summary)))
            lines = ["gana A", self.chance.choice(["deshacer", "mano A:2 B:3"]), self.chance.choice(RESULTS)]
            ids = [reading.ledger.head, *(f"tap-{uuid.uuid4().hex}" for _line in lines)]
            made = zip(ids, ids[1:], lines, strict=False)
            taps = [SentTap(QueuedTap(own, line), JUDGE, after, reading.terms) for after, own, line in made]
            self.offline = reading, taps

    def come_back(self):
        seen, taps = self.offline or (None, ())
        if sheet := seen and Sheet.objects.filter(pk=seen.sheet.pk).first():
            before, sent = read_sheet(sheet), taps[: self.chance.randint(1, len(taps))]
            self.attempt(lambda _consent: enter_batch(sheet, sent, "tablet"))
            added = list(sheet.log.filter(position__gt=before.ledger.length).values_list("client_id", flat=True))
            is_as_seen = before.ledger.head in {each.after for each in taps} and before.terms == seen.terms
            assert not added or (is_as_seen and not before.is_superseded), "taps went on a sheet that had changed"
            assert not sheet.log.filter(position__lte=before.ledger.length, client_id__in=added).exists()

    # What the desk does to a match

    def replace_with_an_acta(self):
        if summary := self.any_summary(has_play=True):
            match, acta = match_of(summary), f"game: truc\n{self.chance.choice(RESULTS)}"
            seen = read_match(match).ledger.length - self.chance.choice([0, 0, 1])
            self.attempt(
                lambda consent: upload_acta(match, acta, "owner", replacing=seen, consent=consent), [summary.id]
            )

    def follow_the_desk(self):
        """Takes several of the desk's steps, so that late stages are reached."""
        for _step in range(self.chance.randint(1, 4)):
            progress = Progress(self.tournament)
            waits = any(Remedy.FINISH_EARLIER not in each.remedies for each in differences(progress))
            if progress.next_step.step is Step.SETTLE_TIE and self.chance.random() < 0.7:
                return self.settle_a_tie()
            if not waits:
                self.attempt(lambda _consent: take_next_step(self.tournament, self.chance), must_work=True)

    def correct(self):
        if summary := self.any_summary(has_play=True, state="done"):
            reading = read_match(match_of(summary))
            action, target = self.chance.choice(["amend", "amend", "void"]), self.chance.choice(reading.ledger.origins)
            correction = log.Correction(uuid.uuid4().hex, action, target, self.chance.choice(RESULTS))
            self.attempt(lambda consent: log.correct(reading.sheet, correction, ORGANIZER, consent), names=[summary.id])

    def type_a_result_again(self):
        result = self.chance.choice(RESULTS)
        if summary := self.any_summary(state="done"):
            match = match_of(summary)
            self.attempt(
                lambda consent: enter_result(match, result, None, ORGANIZER, again=True, consent=consent), [summary.id]
            )

    def arrange(self):
        if summary := self.any_summary(state__in=["ready", "live"]):
            match = match_of(summary)
            actions = [
                lambda: log.confirm_result(log.open_sheet(match), None, "owner"),
                lambda: tables.call_to_table(match, self.chance.randint(1, 3), "owner"),
                lambda: schedule.postpone(match, None, "owner"),
                lambda: schedule.resume(match, "owner"),
                lambda: schedule.open_round(match.stage, summary.round, "owner"),
                lambda: upload_acta(match, "game: truc\nparcial 24-3\nparcial 24-20", "owner"),
                lambda: save_settings(self.tournament, "owner", tables=self.chance.randint(1, 3), fields=[]),
            ]
            self.attempt(lambda _consent: self.chance.choice(actions)())

    # To a pair

    def withdraw(self):
        entrant = self.chance.choice(self.tournament.entrants.all())
        if self.tournament.entrants.filter(withdrawn=False).count() > 4 or Progress(self.tournament).published:
            self.attempt(lambda _consent: withdrawals.withdraw(entrant, "owner"), must_work=True)

    def bring_back(self):
        if gone := list(self.tournament.entrants.filter(withdrawn=True)):
            entrant, rejoin = self.chance.choice(gone), self.chance.random() < 0.5
            shown = [summary.id for summary in return_of(Progress(self.tournament), entrant, rejoin=rejoin).reopened]
            self.attempt(
                lambda consent: withdrawals.bring_back(entrant, "owner", consent, rejoin=rejoin, reopening=shown), shown
            )

    def substitute(self):
        entrant, joining = self.chance.choice(self.tournament.entrants.all()), f"Suplente Pérez {self.steps}"
        played = [match_of(summary) for summary in summaries(self.tournament, state="done", slots__entrant=entrant)]
        actas = [acta_of(read_match(match)) for match in played]
        self.attempt(
            lambda _consent: entrants.substitute(entrant, self.chance.choice(entrant.players), joining, "owner")
        )
        assert [acta_of(read_match(match)) for match in played] == actas
        assert joining in entrant.name

    def admit_a_late_pair(self):
        def admit(_consent):
            [entrant] = entrants.add_pairs(self.tournament, [a_pair(10 + self.steps)], "owner")
            draw_edits.admit_late_pair(self.tournament.stages.first(), entrant, "owner")

        stage = self.any_stage()
        progress = Progress(self.tournament)
        waiting = {each.entrant for each in progress.proposal(stage)} - progress.standings(stage).members.keys()
        if waiting and stage.role != Stage.Role.PLAYOFF:
            entrant = self.tournament.entrants.get(pk=min(waiting))
            self.attempt(lambda _consent: draw_edits.admit_late_pair(stage, entrant, "owner"))
        elif self.tournament.entrants.count() < 9:
            self.attempt(admit)

    # To a stage

    def draft(self):
        progress = Progress(self.tournament)
        drawable = [each for each in progress.stages if progress.can_be_drawn(each) or progress.next_step.stage == each]
        if not drawable:
            return
        stage = self.chance.choice(drawable)
        numbers = dict(self.tournament.entrants.values_list("pk", "number"))
        chosen = [numbers[each.entrant] for each in progress.proposal(stage) if self.chance.random() < 0.93]
        if stage.is_published and stage.system.pairs_by_round:
            self.attempt(lambda _consent: rounds.draft_next_round(stage, "owner"))
        else:
            self.attempt(lambda _consent: drafts.draft(stage, "owner", chosen, random_seed=self.steps))
        if self.chance.random() < 0.4:
            self.attempt(lambda _consent: draws.publish(stage, "owner"))

    def edit_a_draw(self):
        stage, (one, other) = self.any_stage(), self.chance.sample(list(self.tournament.entrants.all()), 2)
        edits = [
            lambda: draw_edits.swap(stage, one, other, "owner"),
            lambda: draw_edits.give_bye(stage, one, "owner"),
            lambda: draws.publish(stage, "owner"),
        ]
        self.attempt(lambda _consent: self.chance.choice(edits)())

    def take_back(self):
        stage = self.any_stage()
        self.attempt(lambda consent: draws.take_back(stage, "owner", consent), walkovers_in=self.resting_on(stage))

    def settle_a_tie(self):
        progress = Progress(self.tournament)
        for stage in progress.stages:
            members = progress.standings(stage).members
            for tie in progress.ties(stage)[:1]:
                method = self.chance.choice(["playoff", "playoff", "decision"])
                tied = self.chance.sample([members[pk].number for pk in tie.entrants], len(tie.entrants))
                self.attempt(lambda _consent, args=(stage, method, tied): ties.settle(*args, "Carta más alta", "owner"))
                return
            for decision in stage.tie_decisions[:1]:
                self.attempt(lambda _consent, args=(stage, decision["order"]): ties.undo_decision(*args, "owner"))

    def remedy(self):
        found = [each for each in differences(Progress(self.tournament)) if Remedy.FINISH_EARLIER not in each.remedies]
        if found:
            difference = self.chance.choice(found)
            remedy = self.chance.choice(difference.remedies)
            touched = () if remedy is Remedy.KEEP else self.resting_on(difference.stage)
            self.attempt(lambda consent: apply_remedy(difference, remedy, consent), (), touched, must_work=True)

    def reorder_the_stages(self):
        stage, seasons = self.any_stage(), {each.pk: last_season(each) for each in self.tournament.stages.all()}
        self.attempt(lambda _consent: stages.move_earlier(stage, "owner"))
        assert {each.pk: last_season(each) for each in self.tournament.stages.all()} == seasons

    def change_tiebreaks(self):
        stage, champion = self.any_stage(), Progress(self.tournament).champion
        stage.tiebreaks = self.chance.choice([[], ["wins"], ["games_won"], ["game_difference", "head_to_head"]])
        stage.league_points = self.chance.choice([None, TERMS["league_points"], {"win": 0, "loss": -1, "absent": -3}])
        if stage.role == Stage.Role.PLAYOFF:
            return
        try:
            self.attempt(lambda _consent: stages.save_stage(self.tournament, stage, "owner"))
            assert champion in (None, Progress(self.tournament).champion)
        except WouldChangeOutcome:
            self.attempt(lambda _consent: stages.save_stage(self.tournament, stage, "owner", confirmed=True))

    # From an old page

    def open_a_page(self):
        progress = Progress(self.tournament)
        self.stages_seen = [(stage, stamp_of(progress, stage), self.drafted(stage)) for stage in progress.stages]

    def publish_from_it(self):
        def publish(_consent):
            with draws.as_seen(stage, stamp):
                assert self.drafted(stage) == drafted
                draws.publish(stage, "owner")

        for stage, stamp, drafted in self.stages_seen:  # noqa: B007 (publish reads them)
            self.attempt(publish)

    def read_the_pages(self):
        browser, slug = Client(headers={"Accept-Language": "ca"}), self.tournament.slug
        browser.force_login(self.owner, "django.contrib.auth.backends.ModelBackend")
        stage, number = self.any_stage().number, self.chance.choice(self.tournament.entrants.all()).number
        own = ["", f"stages/{stage}/", "stages/", "settings/audit/"]
        pages = [*(f"/o/{slug}/{page}" for page in own), f"/t/{slug}/standings/", f"/t/{slug}/pairs/{number}/"]
        with translation.override("en"):
            assert {page: browser.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)

    # What must hold

    def all_is_well(self):
        self.tournament.refresh_from_db()
        follow_the_clock(self.tournament)  # as any reader does
        self.check_the_pages()
        self.check_divisions_keep_their_sizes()
        if self.tournament.revision != self.checked_at:
            self.checked_at = self.tournament.revision
            check_event(self.tournament)
            self.check_nobody_absent_is_called()
            self.check_podium()
            self.check_export()
            self.check_it_can_be_deleted()
            self.check_the_series_is_as_counted_afresh()
            self.check_it_can_finish(random.Random(self.steps))

    def check_nobody_absent_is_called(self):
        gone = set(self.tournament.entrants.filter(withdrawn=True).values_list("pk", flat=True))
        waited_for = {
            seat.entrant_id
            for summary in summaries(self.tournament, state__in=["ready", "live"], awaits_confirmation=False)
            for seat in summary.seats
        }
        assert gone.isdisjoint(waited_for)
        assert not self.tournament.entrants.filter(withdrawn=True, slots__match__is_draft=True).exists()
        assert Kind.DRAFT not in [each.kind for each in differences(Progress(self.tournament))]

    def check_podium(self):
        progress = Progress(self.tournament)
        if podium := podium_of(progress):
            rank_of = {place.member.entrant_id: place.rank for place in progress.ranking}
            assert [pk for pk, rank in rank_of.items() if rank == 1] == [podium.champion.entrant_id]
            assert progress.standings(progress.chain[-1]).rows[1][0].member == podium.champion
            assert {rank_of[member.entrant_id] for member in podium.second} <= {2}
            assert {rank_of[member.entrant_id] for member in podium.third} <= {3}

    def check_export(self):
        def read(tournament):
            progress = Progress(tournament)
            places = [(place.rank, place.member.name) for place in progress.ranking]
            return as_read(tournament), places, progress.next_step.step, [each.kind for each in differences(progress)]

        with rolled_back():
            assert read(import_tournament(export_tournament(self.tournament)).tournament) == read(self.tournament)

    def check_it_can_be_deleted(self):
        with rolled_back():
            erase(Tournament.objects.get(pk=self.tournament.pk))
            connection.check_constraints()

    def check_it_can_finish(self, chance):
        with rolled_back():
            finish(self.tournament, chance)
            assert differences(Progress(self.tournament)) == []
            self.check_podium()

    def check_its_judge_has(self, summary):
        reopened = self.tournament.matches.filter(pk=summary.id, state="live", is_postponed=False)
        if summary.table and reopened.exists():
            assert summary.id in matches_to_judge(
                self.tournament, Scorer("Amparo", tables={summary.table})
            ).values_list("pk", flat=True)

    def attempt(self, change, names=(), walkovers_in=(), *, must_work=False):
        """Tries a change.

        `names` are the matches that the sender set out to change, and `walkovers_in` the stages that it undoes.
        """
        self.steps += 1
        before, fed_by = self.results(), self.feeders()
        try:
            with transaction.atomic():
                named = {*names, *consenting(change)}
        except WouldChangeOutcome:
            raise
        except (Problem, Refusal, LaterEntryRefused):
            if must_work:
                raise
            return

        def follows_a_named_one(match):
            return any(feeder in named or follows_a_named_one(feeder) for feeder in fed_by.get(match, ()))

        after = self.results()
        for match, (stage, was_played, result) in before.items():
            if match not in named and (was_played or not (stage in walkovers_in or follows_a_named_one(match))):
                assert after.get(match, [None])[-1] == result, f"match {match} has changed, and nobody was told"

    def results(self):
        return {
            summary.id: (
                summary.stage.pk,
                summary.has_play,
                (summary.a.number, summary.b.number, summary.winner, summary.games),
            )
            for summary in summaries(self.tournament, state="done")
        }

    def feeders(self):
        ids = {
            (stage, number): pk for pk, stage, number in self.tournament.matches.values_list("pk", "stage", "number")
        }
        fed_by = {}
        for stage in self.tournament.stages.all():
            for slot in stage.slots.filter(origin__in=["winner", "loser", "rematch"]):
                fed_by.setdefault(slot.match_id, []).append(ids[stage.pk, slot.source_number])
        return fed_by

    def resting_on(self, stage):
        consolations = draws.consolations_from(Progress(self.tournament), stage)
        return [each.pk for each in (stage, *stage.playoffs.all(), *consolations)]

    def drafted(self, stage):
        return list(stage.slots.filter(match__is_draft=True).order_by("pk").values_list("entrant", flat=True))

    def any_summary(self, **filters):
        return self.chance.choice(summaries(self.tournament, **filters) or [None])

    def any_stage(self):
        return self.chance.choice(self.tournament.stages.all())


@pytest.mark.django_db
@pytest.mark.parametrize("chain", CHAINS)
def test_nothing_done_in_any_order_goes_wrong(owner, chain):
    """A short run deals every action out among the chains. A long one draws 50 for each event, by their weights."""
    place, rounds = list(CHAINS).index(chain), int(os.environ.get("TANTEO_ROUNDS", 0))
    for number in range(rounds or 1):
        print(f"Event {number}")
        # Summer time begins nine days later.
        with time_machine.travel(madrid("2027-03-19 18:30"), tick=False) as clock, rolled_back():
            event = Event(owner, chain, number, clock)
            dealt = list(ACTIONS)[place :: len(CHAINS)]
            drawn = event.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=50 if rounds else 3)
            rest = event.chance.sample([*dealt, *drawn], len(dealt) + len(drawn))
            event.run([*OPENINGS[(place + number) % len(OPENINGS)], *rest])
