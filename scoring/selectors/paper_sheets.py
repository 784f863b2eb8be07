"""Score sheets and actas, as they go on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from rules_engine.games import GAMES
from rules_engine.match import parse
from rules_engine.options import Rules
from rules_engine.sides import Side
from scoring.ledger import Action
from scoring.models import LogEntry, Sheet
from scoring.selectors.sheets import SheetReading, current_sheets, fold, rules_of
from scoring.taps import StoredRow, lasting_undos
from scoring.wording.entries import Told, entry_label, game_name, game_won, match_won, told
from tournament.models import Entrant, Tournament
from tournament.selectors.matches import MatchCard, SeatCard
from tournament.wording.options import described


@dataclass(frozen=True, slots=True)
class Heading:
    """What tops a sheet. Without a card, the pairs are written in by hand."""

    rules: Rules
    card: MatchCard | None = None
    pairs: tuple[Entrant | None, Entrant | None] = (None, None)
    sheet: Sheet | None = None

    @property
    def sides(self) -> list[tuple[Side, Entrant | None]]:
        return list(zip(Side, self.pairs, strict=True))

    @property
    def settings(self) -> list[tuple[str, str]]:
        """The rules on which tables differ, and any that are not the rulebook's."""
        game = GAMES[self.rules.game]
        asked = {option.name: self.rules[option.name] for option in game.options if option.asked}
        return described(asked | game.changed_options(self.rules))

    @property
    def agreed(self) -> list[tuple[str, str]]:
        return described(self.sheet.agreed_options) if self.sheet else []

    @property
    def games(self) -> list[str]:
        return [game_name(self.rules.game, number) for number in range(1, self.rules.most_games + 1)]

    @property
    def halves(self) -> tuple[range, range]:
        """The scores to cross out: in Truc, malas and buenas."""
        step, half = GAMES[self.rules.game].score_step, self.rules.target // 2
        return range(step, half + 1, step), range(half + step, self.rules.target + 1, step)


@dataclass(frozen=True, slots=True)
class Amendment:
    row: LogEntry
    before: str  # the entry that it is about
    after: str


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
        """Empty unless the log ends the match, and that end counts."""
        card, state = self.reading.card, self.reading.state
        return match_won(state, self.reading.names) if state.is_over and card and card.ending == state.ending else ""

    @property
    def entries(self) -> list[tuple[Told, str]]:
        """Each with the game that it closed, if it closed one."""
        names, game = self.reading.names, self.heading.rules.game
        return [
            (line, game_won(game, closed, names) if (closed := line.state.effect.closed_game) else "")
            for line in told(self.reading.state, names)
        ]

    @property
    def amendments(self) -> list[Amendment]:
        return list(self._amendments())

    def _amendments(self) -> Iterator[Amendment]:
        undone = lasting_undos([StoredRow(row.action, row.target, row.line, row.client_id) for row in self.log])
        for row in self.log:
            if row.action != Action.ENTER and row.target:
                yield Amendment(row, self._label(self.log[row.target - 1]), self._label(row))
            elif row.position in undone:
                yield Amendment(row, self._label(self.log[undone[row.position] - 1]), "")

    def _label(self, row: LogEntry) -> str:
        return entry_label(parse(self.heading.rules, row.line), self.reading.names) if row.line else ""


def headings(tournament: Tournament, cards: Sequence[MatchCard]) -> list[Heading]:
    entrants = tournament.entrants.in_bulk({seat.entrant_id for card in cards for seat in card.seats} - {None})
    sheets = current_sheets(tournament, cards)
    found = []
    for card in map(MatchCard.as_played, cards):
        sheet = sheets.get(card.id)
        rules = rules_of(sheet) if sheet else card.stage.rules(final=card.is_final)
        a, b = (_as_seated(entrants[seat.entrant_id], seat) if seat.entrant_id else None for seat in card.seats)
        found.append(Heading(rules, card, (a, b), sheet))
    return found


def _as_seated(entrant: Entrant, seat: SeatCard) -> Entrant:
    players = seat.lineup["players"] if seat.lineup else entrant.players
    return Entrant(number=entrant.number, name=str(seat), players=players, club=entrant.club)


def filled_actas(tournament: Tournament, cards: Sequence[MatchCard]) -> list[FilledActa]:
    return [_filled(heading) for heading in headings(tournament, cards)]


def _filled(heading: Heading) -> FilledActa:
    log = list(heading.sheet.log.filter(position__lte=heading.sheet.length)) if heading.sheet else []
    ledger = fold(heading.rules, ((row.action, row.target, row.line, row.client_id) for row in log))
    return FilledActa(heading, SheetReading(heading.sheet or Sheet(), heading.card, ledger), log)
