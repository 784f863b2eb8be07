"""Reads score sheets and actas, as they go on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from rules_engine.ledger import fold
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.words import Words
from scoring.models import LogEntry, Sheet
from scoring.sheets.selectors.corrections import CorrectionMade, corrections_in
from scoring.sheets.selectors.sheets import SheetReading, current_sheets, rules_of
from scoring.sheets.words import walkover_text
from tournament.core.words.games import game_words
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Entrant, Tournament

MAX_ROWS_IN_FULL_SIZE = 80
MAX_BOXES_IN_HALF_A_ROW = 18  # with more, each half of a game has a row


@dataclass(frozen=True, slots=True)
class Heading:
    """Holds what is printed at the top of a sheet. Without a match, the pairs are written in by hand."""

    rules: Rules
    summary: MatchSummary | None = None
    pairs: tuple[Entrant | None, Entrant | None] = (None, None)
    sheet: Sheet | None = None

    @property
    def words(self) -> Words:
        return game_words(self.rules.game)

    @property
    def sides(self) -> list[tuple[Side, Entrant | None]]:
        return list(zip(Side, self.pairs, strict=True))

    @property
    def settings(self) -> list[tuple[str, str]]:
        """Returns the rules on which tables differ, and any that are not the rulebook's."""
        game = GAMES[self.rules.game]
        asked = {option.name: self.rules[option.name] for option in game.options if option.asked}
        return self.words.questions_and_answers(asked | game.changed_options(self.rules))

    @property
    def agreed(self) -> list[tuple[str, str]]:
        return self.words.questions_and_answers(self.sheet.agreed_options) if self.sheet else []

    @property
    def games(self) -> list[str]:
        return [self.words.numbered_game(number) for number in range(1, self.rules.most_games + 1)]

    @property
    def halves(self) -> list[tuple[str, range]]:
        """Returns the scores to cross out, in two runs, each with the name that the game gives it."""
        game, half = GAMES[self.rules.game], self.rules.target // 2
        scores = range(game.score_step, self.rules.target + 1, game.score_step)
        runs = scores[: half // game.score_step], scores[half // game.score_step :]
        return list(zip(map(self.words.gettext, game.vocabulary.halves), runs, strict=True))

    @property
    def is_long(self) -> bool:
        return len(self.halves[0][1]) > MAX_BOXES_IN_HALF_A_ROW


@dataclass(frozen=True, slots=True)
class FilledActa:
    heading: Heading
    reading: SheetReading
    log: list[LogEntry]

    @property
    def began_at(self) -> datetime | None:
        return self.log[0].created_at if self.log else None

    @property
    def judges(self) -> list[str]:
        return list(dict.fromkeys(row.author for row in self.log if row.author))

    @property
    def outcome(self) -> str:
        """Says who won. It is empty unless the log ends the match, and that end counts."""
        summary, state = self.reading.summary, self.reading.state
        return (
            self.reading.words.match_won(state) if state.is_over and summary and summary.ending == state.ending else ""
        )

    @property
    def verdict(self) -> str:
        """Returns the outcome, or why the log gives none."""
        summary = self.heading.summary
        if self.outcome or summary is None:
            return self.outcome
        games = "{}-{}".format(*summary.games)
        if summary.is_done:
            return f"{walkover_text(summary)} ({games})"
        return " ".join([_("This match has not ended."), games, "({}-{})".format(*summary.score)])

    @property
    def is_long(self) -> bool:
        return len(self.log) > MAX_ROWS_IN_FULL_SIZE

    @property
    def entries(self) -> list[NarratedEntry]:
        return narrate(self.reading.state, self.reading.words)

    @property
    def corrections(self) -> list[CorrectionMade]:
        return corrections_in(self.log, self.reading)


def headings(tournament: Tournament, summaries: Sequence[MatchSummary]) -> list[Heading]:
    entrants = tournament.entrants.in_bulk(
        {seat.entrant_id for summary in summaries for seat in summary.seats} - {None}
    )
    sheets = current_sheets(tournament, summaries)
    found = []
    for summary in map(MatchSummary.as_played, summaries):
        sheet = sheets.get(summary.id)
        rules = rules_of(sheet) if sheet else summary.rules
        a, b = (_as_seated(entrants[seat.entrant_id], seat) if seat.entrant_id else None for seat in summary.seats)
        found.append(Heading(rules, summary, (a, b), sheet))
    return found


def _as_seated(entrant: Entrant, seat: SeatSummary) -> Entrant:
    players = seat.lineup["players"] if seat.lineup else entrant.players
    return Entrant(number=entrant.number, name=str(seat), players=players, club=entrant.club)


def filled_actas(tournament: Tournament, summaries: Sequence[MatchSummary]) -> list[FilledActa]:
    return [_filled(heading) for heading in headings(tournament, summaries)]


def _filled(heading: Heading) -> FilledActa:
    log = list(heading.sheet.log.filter(position__lte=heading.sheet.length)) if heading.sheet else []
    ledger = fold(heading.rules, ((row.action, row.target, row.line, row.client_id) for row in log))
    return FilledActa(heading, SheetReading(heading.sheet or Sheet(), heading.summary, ledger), log)
