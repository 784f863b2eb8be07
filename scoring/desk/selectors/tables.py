"""Reads what the organizer needs to see on the night."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from scoring.models import Sheet
from scoring.sheets.selectors.pads import ResultPad, pad_of
from scoring.sheets.selectors.sheets import current_sheets, ledger_of
from tournament.core.words.games import game_words
from tournament.matches.selectors.matches import summaries_in_progress
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.selectors.timing import Wait
from tournament.models import Stage, Tournament

SILENT_AFTER = timedelta(seconds=45)
TABLET_SILENT_AFTER = timedelta(seconds=75)  # it reports less often than its sheet is heard of
TABLET_LISTED_FOR = timedelta(hours=12)
MAX_TABLETS = 100


@dataclass(frozen=True, slots=True)
class TableNow:
    """Describes a table, or a match being played at none."""

    number: int | None
    summary: MatchSummary | None = None
    sheet: Sheet | None = None

    @property
    def minutes(self) -> int | None:
        """Returns how long ago its match was called."""
        since = self.summary and (self.summary.called_at or (self.sheet and self.sheet.created_at))
        return (timezone.now() - since) // timedelta(minutes=1) if since else None

    @property
    def wait(self) -> Wait | None:
        """Returns the wait for its pairs, which goes on after a late pair has lost a game."""
        wait = self.summary.wait if self.summary and not any(self.summary.score) else None
        return wait if wait and (not self.sheet or ledger_of(self.sheet).state.has_only_sanctions) else None

    @property
    def pad(self) -> ResultPad | None:
        return pad_of(self.summary, self.sheet)

    @property
    def paper_pad(self) -> ResultPad | None:
        """Returns its buttons, unless its play is being entered. A game lost by a sanction is no such play."""
        pad = self.pad
        return pad if pad and (not pad.summary.has_play or pad.state.has_only_sanctions) else None

    @property
    def game_name(self) -> str:
        """Returns the name of the game that its match is in, such as "Chica 2"."""
        assert self.summary
        return game_words(self.summary.stage.tournament.game).numbered_game(sum(self.summary.games) + 1)

    @property
    def is_past_its_grace(self) -> bool:
        return self.wait is not None and self.wait.grace_ends_at <= timezone.now()

    @property
    def silence(self) -> timedelta | None:
        """Returns how long ago its tablet was last heard from."""
        return timezone.now() - self.sheet.last_contact if self.sheet and self.sheet.last_contact else None

    @property
    def is_silent(self) -> bool:
        return self.silence is not None and self.silence > SILENT_AFTER


def tables_now(tournament: Tournament, stages: list[Stage]) -> list[TableNow]:
    summaries = [each for each in summaries_in_progress(tournament, stages) if not each.is_postponed]
    sheets = current_sheets(tournament, summaries)
    busy = [TableNow(summary.table, summary, sheets.get(summary.id)) for summary in summaries]
    numbers = set(tournament.tables.filter(in_use=True).values_list("number", flat=True))
    free = [TableNow(number) for number in numbers - {summary.table for summary in summaries}]
    return sorted(busy + free, key=lambda table: (table.number is None, table.number))


@dataclass(frozen=True, slots=True)
class TabletNow:
    judge: str
    engine: str
    last_contact: datetime

    @property
    def silence(self) -> timedelta:
        return timezone.now() - self.last_contact

    @property
    def is_silent(self) -> bool:
        return self.silence > TABLET_SILENT_AFTER


def tablets_now(tournament: Tournament) -> list[TabletNow]:
    """Returns the tablets that were heard from tonight, in order of their judges' names."""
    recent = tournament.tablets.filter(last_contact__gt=timezone.now() - TABLET_LISTED_FOR).order_by("-last_contact")
    return [
        TabletNow(each.judge, each.engine, each.last_contact)
        for each in sorted(recent[:MAX_TABLETS], key=lambda tablet: (tablet.judge.casefold(), tablet.pk))
    ]
