"""Works out what a pasted sheet would do to a stage: to its calendar, and to its results. Nothing here is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile

from django.conf import settings
from django.utils import translation
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.match import State, apply, parse, replay, start
from rules_engine.options import Rules
from rules_engine.sides import Score, Side, leader, with_value
from rules_engine.state import Ending
from scoring.pasting.selectors.terms import Term, terms_in, unmet_terms
from scoring.sheets.selectors.paper_lines import game_lines, unfinished
from scoring.sheets.selectors.sheets import rules_in_play
from tournament.core.errors import Problem
from tournament.core.staleness import fingerprint
from tournament.core.words.games import game_terms, game_words, refusal_message
from tournament.fixtures.calendar_lines import CalendarLine
from tournament.fixtures.result_text import WrittenResult, contradiction
from tournament.fixtures.selectors.naming import Names
from tournament.fixtures.selectors.pasted import plan_pasted
from tournament.fixtures.selectors.plans import CalendarPlan, Fixture, Note
from tournament.formats.resolve import LoggedPlay, MemoryBracket, Node, resolve
from tournament.formats.resolve import State as MatchState
from tournament.models import Entrant, Stage
from tournament.rosters.names import search_key
from tournament.stages.selectors.seating import StoredBracket, withdrawn_from


@dataclass(frozen=True, slots=True)
class PlannedResult:
    line: int
    fixture: Fixture
    state: State  # of a new sheet that has only this result

    @property
    def match_id(self) -> int:
        return self.fixture.summary.id

    @property
    def text(self) -> str:
        state = self.state
        games = " ".join(map(_score, (game.score for game in state.results)))
        ending = game_words(state.rules.game).ending(state.ending)
        return " ".join(filter(None, [_score(state.games), games and f"({games})", ending]))

    @property
    def stored_text(self) -> str:
        summary = self.fixture.summary
        points = f"({_score(summary.points)})" if any(summary.points) else ""
        return " ".join(filter(None, [_score(summary.games), points, summary.ending_name or summary.status_name]))


@dataclass
class SheetPlan:
    calendar: CalendarPlan
    new: list[PlannedResult] = field(default_factory=list)
    corrections: list[PlannedResult] = field(default_factory=list)  # each replaces play, and needs a tick
    known: int = 0  # results that are stored already
    withdrawals: dict[Entrant, bool] = field(default_factory=dict)  # each with whether its results are annulled
    unmet: list[Note] = field(default_factory=list)  # the sheet's terms that the stage does not have

    def note_unmet(self, terms: Sequence[Term]) -> None:
        self.unmet = unmet_terms(self.calendar.stage, terms)
        self.calendar.remarks[:0] = self.unmet

    def fingerprint(self) -> str:
        stored = [
            (each.fixture.summary.games, each.fixture.summary.points, each.fixture.summary.score)
            for each in self.corrections
        ]
        results = [
            [
                (each.match_id, each.fixture.pairs, each.state.games, each.state.results, each.state.ending)
                for each in kind
            ]
            for kind in (self.new, self.corrections)
        ]
        leaving = sorted((pair.pk, is_annulled) for pair, is_annulled in self.withdrawals.items())
        return fingerprint(self.calendar.fingerprint(), results, stored, leaving)


def plan_sheet(stage: Stage, lines: Sequence[CalendarLine]) -> SheetPlan:
    lines = of_one_stage(lines, stage)
    while True:
        calendar = CalendarPlan(stage)
        checker = _Checker(calendar)
        named = _SeatingAhead(calendar, checker).of(lines) if stage.system.is_bracket else lines
        plan_pasted(calendar, named, checker.state_of)
        # The later rounds of a bracket must not rest on a line that is left out.
        faults = {note.line: note.message for note in calendar.refused}
        if not any(line.match and line.result and line.line in faults for line in named):
            plan = _with_withdrawals(_sorted_out(calendar, checker), named)
            plan.note_unmet(terms_in(lines))
            return plan
        lost = {line.line for line in named if line.match and line.line in faults}
        lines = [replace(line, fault=faults[line.line]) if line.line in lost else line for line in lines]


def of_one_stage(lines: Sequence[CalendarLine], stage: Stage | None) -> list[CalendarLine]:
    """Leaves out the lines of other stages, where a sheet names several. A new league takes the first."""
    names = list(dict.fromkeys(search_key(line.stage) for line in lines if line.stage))
    if len(names) < 2:
        return list(lines)
    own = set(_names_of(stage)) if stage else {names[0]}
    if own.isdisjoint(names):
        message = _("The sheet has several stages, and none is called “%(stage)s”. Paste only this stage's rows.")
        raise Problem("bad_calendar", message % {"stage": stage})
    others = [line for line in lines if line.stage and search_key(line.stage) not in own]
    remark = _("The lines of other stages are left out, from this one on: %(count)s.") % {"count": len(others)}
    kept = [line for line in lines if not line.stage or search_key(line.stage) in own]
    return [*kept, *(CalendarLine(line.line, line.text, remark=remark) for line in others[:1])]


def state_after(rules: Rules, written: WrittenResult) -> State:
    """Returns a match with only this result entered. Raises `Problem` if the rules do not take it."""
    finals = start(rules).possible_finals() if written.ending is Ending.RETIRED else ()
    games = {each for each in written.scores if max(each) < rules.target and max(each) <= rules.most_games}
    places = [place for place, each in enumerate(written.scores) if each not in games]
    if written.ending is Ending.TIME or (written.ending is Ending.RETIRED and games.isdisjoint(finals)):
        games &= set(written.scores[:1])  # its unfinished game may stand at 1-0, so only a first score can be the games
        places = list(range(len(games), len(written.scores)))
    points = [written.scores[place] for place in places]
    if not written.sanctioned <= set(places):
        message = _("Write “sanción” after the points of the %(game)s that it gave, as “40-0 sanción”.")
        raise Problem("bad_result", message % game_terms(rules.game))
    written = replace(written, sanctioned=frozenset(map(places.index, written.sanctioned)))
    if len(games) > 1:
        raise contradiction()
    final = next(iter(games), None)
    if final and finals and final not in finals and len(written.losers) == 1:
        final = _given_up_at(final, finals, *written.losers)
    try:
        state = _entered(start(rules), points, final, written)
    except Refusal as refusal:
        raise Problem("bad_result", refusal_message(refusal)) from refusal
    is_walkover = written.ending is Ending.WALKOVER
    ahead = leader(final) if final else leader(points[-1]) if points and is_walkover else state.winner
    if state.winner in written.losers or ahead != state.winner or (final and final != state.games and not is_walkover):
        raise contradiction()
    return state


def _given_up_at(games: Score, finals: Sequence[Score], loser: Side) -> Score:
    """Returns the final games of a match whose `loser` retired when they stood at `games`."""
    lost = (each for each in finals if leader(each) is loser.rival and each[loser.place] == games[loser.place])
    return next(lost, games)


def _entered(state: State, points: Sequence[Score], final: Score | None, written: WrittenResult) -> State:
    def enter(line: str) -> State:
        return apply(state, parse(state.rules, line))

    winner = leader(final) if final else leader(points[-1]) if points and written.ending is Ending.WALKOVER else None
    losers = written.losers or ({winner.rival} if winner else set())
    loser = next(iter(losers), None)
    if written.ending is Ending.WALKOVER:
        if not losers or (final and min(final)):  # a pair that won a game was there
            raise contradiction()
        return enter(f"ausente {'ambos' if len(losers) > 1 else loser}")
    for place, score in enumerate(points, 1):
        if state.is_over:
            message = _("The match is over before the last of those games. %(outcome)s.")
            raise Problem("too_many_games", message % {"outcome": game_words(state.rules.game).standing(state)})
        scores = [score]
        if place - 1 in written.sanctioned:  # as a plain game it might be a zapatería
            state, scores = _sanctioned(state, score), []
        elif written.ending is Ending.RETIRED and place == len(points) and max(score) < state.rules.target:
            state, scores = enter(f"marcador {_score(score)}"), []
        for line in game_lines(state, scores, is_on_time=written.ending is Ending.TIME and place == len(points)):
            state = enter(line)
    if not state.is_over and loser and written.ending in (Ending.RETIRED, Ending.RULING):
        given = enter(f"abandona {loser}" if written.ending is Ending.RETIRED else f"decide {loser.rival} -")
        state = given if final in (None, given.games) else state
    if not state.is_over and final:
        state = enter(f"resultado {_score(final)}")
    if not state.is_over:
        raise unfinished(state)
    return state


def _sanctioned(state: State, score: Score) -> State:
    winner = leader(score)
    if winner is None or max(score) != state.rules.target:
        raise contradiction()
    lines = [f"marcador {_score(with_value(score, winner, 0))}"] * bool(min(score)) + [f"sancion {winner.rival} -"]
    return replay(state, (parse(state.rules, line) for line in lines))


class _Checker:
    """Runs each result through the engine, under the rules of its own match."""

    def __init__(self, plan: CalendarPlan) -> None:
        self.plan = plan
        self.usual = cache(plan.stage.rules)
        self.states: dict[tuple[int, WrittenResult], State] = {}

    @cached_property
    def in_play(self) -> dict[int, Rules]:
        return rules_in_play(self.plan.stage.tournament, [each.summary for each in self.plan.fixtures])

    def state_of(self, fixture: Fixture, written: WrittenResult) -> State:
        summary = fixture.summary
        if summary.is_draft:
            raise Problem("not_ready", _("Results can be entered once the draw is published."))
        rules = self.in_play.get(summary.id) or self.usual(final=summary.is_final, rounds_left=summary.rounds_left)
        if (id(rules), written) not in self.states:
            self.states[id(rules), written] = state_after(rules, written)
        return self.states[id(rules), written]


class _SeatingAhead:
    """Seats a bracket's later rounds, in the plan alone, as the sheet's own results would."""

    def __init__(self, plan: CalendarPlan, checker: _Checker) -> None:
        self.plan, self.checker = plan, checker
        self.places = {fixture.summary.number: place for place, fixture in enumerate(plan.fixtures)}

    def of(self, lines: Sequence[CalendarLine]) -> Sequence[CalendarLine]:
        """Returns the lines, each with its match. Pairs that meet twice do so in the order of their lines."""
        if not any(line.result for line in lines):
            return lines
        stage, names = self.plan.stage, Names(self.plan.entrants.values())
        waiting: dict[frozenset[object], list[tuple[int, int]]] = defaultdict(list)
        for place, line in enumerate(lines):
            if line.pairs and not (line.fault or line.remark):
                with suppress(Problem):
                    home, away = names.pairs_of(line)
                    waiting[frozenset((home, away))].append((place, home))
        stored, named = StoredBracket(stage, whole=True), list(lines)
        seeds = dict(stage.seeds.values_list("number", "entrant_id"))
        bracket = MemoryBracket(map(stored.node, stored.slots), seeds, withdrawn_from(stage))
        for number in sorted(self.places):  # a feeder's number is lower
            node = bracket.node(number)
            fixture, asked = self._seated(node), waiting[frozenset(node.seats)]
            if fitting := next((each for each in asked if lines[each[0]].round in (None, fixture.round)), None):
                asked.remove(fitting)
                line = named[fitting[0]] = replace(lines[fitting[0]], match=fixture.summary.id)
                if line.result and node.state is MatchState.READY and not fixture.summary.has_begun:
                    with suppress(Problem):
                        result = line.result if fitting[1] == fixture.home else line.result.turned()
                        play = LoggedPlay(over=True, winner=self.checker.state_of(fixture, result).winner)
                        bracket.nodes[number] = replace(node, play=play)
                        bracket.nodes |= resolve(bracket, [number])
        return named

    def _seated(self, node: Node) -> Fixture:
        fixture = self.plan.fixtures[self.places[node.number]]
        if all(fixture.pairs) or not all(isinstance(seat, int) for seat in node.seats):
            return fixture
        summary, pairs = copy(fixture.summary), (self.plan.entrants[int(seat)] for seat in node.seats)
        summary.a, summary.b = (
            replace(seat, entrant_id=pair.pk, number=pair.number, name=pair.name)
            for seat, pair in zip(summary.seats, pairs, strict=True)
        )
        summary.state, summary.winner = node.state.value, node.winner
        fixture = self.plan.fixtures[self.places[node.number]] = Fixture.of(summary)
        return fixture


def _sorted_out(calendar: CalendarPlan, checker: _Checker) -> SheetPlan:
    plan = SheetPlan(calendar)
    for fixture in calendar.fixtures:
        if found := calendar.results.get(fixture.summary.id):
            result = PlannedResult(found[0].line, fixture, checker.state_of(fixture, found[1]))
            if not fixture.summary.has_begun:
                plan.new.append(result)
            elif _is_stored(result):
                plan.known += 1
            else:
                plan.corrections.append(result)
    calendar.remarks += _other_leg_doubts(plan)
    return plan


def _with_withdrawals(plan: SheetPlan, lines: Sequence[CalendarLine]) -> SheetPlan:
    """Adds the pairs that the sheet says have withdrawn. One whose every line is annulled has its results annulled."""
    calendar, refused = plan.calendar, {note.line for note in plan.calendar.refused}
    names, lines_of = Names(calendar.entrants.values()), defaultdict(list)
    for line in lines:
        if line.withdrawn and not (line.remark or line.line in refused):
            for side in line.withdrawn:
                lines_of[calendar.entrants[names.pairs_of(line)[side.place]]].append(line)
    for pair, own in lines_of.items():
        is_annulled = all(line.is_annulled for line in own)
        if not pair.withdrawn or (is_annulled and pair.pk not in calendar.stage.annulled_pairs):
            plan.withdrawals[pair] = is_annulled
            message = (
                _("%(pair)s is withdrawn from the tournament, and its results are annulled.")
                if is_annulled
                else _("%(pair)s is withdrawn from the tournament, and loses its open matches.")
            )
            calendar.remarks.append(Note(own[0].line, own[0].text, message % {"pair": pair.name}))
            if not (pair.withdrawn or calendar.stage.system.is_bracket):
                given = {line.line for line in takewhile(_is_a_withdrawals_walkover, reversed(own))}
                plan.new = [each for each in plan.new if each.line not in given]
    return plan


def _is_a_withdrawals_walkover(line: CalendarLine) -> bool:
    result = line.result
    return bool(
        result and result.ending is Ending.WALKOVER and len(line.withdrawn) == 1 and result.losers == line.withdrawn
    )


def _is_stored(result: PlannedResult) -> bool:
    """Returns whether the match has that result. A sheet may say less than is stored, but not more."""
    summary, state = result.fixture.summary, result.state
    if not (summary.is_done or summary.awaits_confirmation) or summary.games != state.games:
        return False
    if state.ending == Ending.WALKOVER:
        return summary.ending == Ending.WALKOVER
    return not state.results or state.points == summary.points


def _other_leg_doubts(plan: SheetPlan) -> Iterator[Note]:
    """Yields a note for each new result that may be the other leg's, written from the visitors' side."""
    calendar = plan.calendar
    played = {
        each.pairs[::-1]: each.summary.games[::-1]
        for each in calendar.fixtures
        if each.summary.is_done and each.summary.id not in calendar.results
    }
    message = _("Their other leg has this very result. If the line means that one, give its round.")
    for each in plan.new:
        if each.line not in calendar.lines_with_rounds and played.get(each.fixture.pairs) == each.state.games:
            yield Note(each.line, calendar.texts[each.line], message)


def _names_of(stage: Stage) -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            name = str(stage)
        yield search_key(name)


def _score(score: Score) -> str:
    return "{}-{}".format(*score)
