"""Serves the API of matches, their logs and their tables."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Annotated, Any, Literal, Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja import Field, Router, Schema
from pydantic import AwareDatetime, model_validator

from scoring.models import MAX_CLIENT_ID, LogEntry
from scoring.sheets.selectors.chances import Forecast, forecasts
from scoring.sheets.selectors.match_list import Rows, shared_rows
from scoring.sheets.selectors.sheets import SheetReading, acta_of, current_sheets, read_match, seating_of
from scoring.sheets.selectors.signatures import public_signature
from scoring.sheets.services import log
from scoring.sheets.services.seats import as_seated
from tournament.accounts.api import Voiding, caller_name, check_owned, check_readable, read_as_public, readable
from tournament.accounts.selectors import Scorer
from tournament.core.api.types import Notices, Number, NumberPair, Strict
from tournament.core.selectors.prepared import first_or_404, prepared
from tournament.core.services.lock import tournament_lock
from tournament.core.words.masks import Mask, MaskedResponse, masked
from tournament.core.words.venues import venue_notices
from tournament.fixtures.api import WhenAndWhere
from tournament.fixtures.services import schedule, sides
from tournament.fixtures.start_times import StartTime
from tournament.formats.resolve import State
from tournament.hall.services import tables
from tournament.hall.services.clock import follow_the_clock
from tournament.matches.selectors.matches import listed_matches, match_summaries, summary_of
from tournament.matches.selectors.status import Status
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Match, Tournament
from tournament.series.services.hiding import mask_of

router = Router(tags=["matches"])

ClientId = Annotated[str, Field(min_length=1, max_length=MAX_CLIENT_ID, pattern=r"^[^\x00]*$")]


class MatchOut(Schema):
    id: int
    stage: int
    group: int | None
    group_name: str | None = Field(..., description="Where the groups are given")
    round: int
    number: int
    section: str
    a: str | None
    b: str | None
    state: Literal["waiting", "ready", "live", "done"]
    status: Status = Field(..., description="What every page shows, from `state`, its date and the clock")
    table: int | None
    score: NumberPair
    games: NumberPair
    winner: Literal["A", "B"] | None
    ending: str | None
    position: int
    seating: str = Field(..., description="Changes whenever the match is seated anew")
    postponed: bool
    awaits_confirmation: bool
    starts_at: AwareDatetime | None = Field(..., description="Its own, or else its round's, or else the event's")
    has_hour: bool = Field(..., description="If false, only the day of `starts_at` is known")
    venue: str = Field(..., description="Its own, its round's, in a league that of `a`, who is at home, or the event's")
    was_at: datetime | None = Field(..., description="The date that it has been moved from, until it is played")
    was_venue: str | None = Field(..., description="The venue that it has been moved from, until it is played")
    ends_at: AwareDatetime | None = Field(..., description="When its time is up, while its clock runs")
    paused_seconds: int | None = Field(..., description="The time that it has left, while its clock is paused")
    grace_ends_at: AwareDatetime | None = Field(..., description="While it is called, and its pairs are awaited")


class MovedMatchOut(MatchOut):
    notices: Notices


class WatchedMatchOut(MatchOut):
    """A match as it is read. The reply to a write goes to whoever keeps score, and so has no chances."""

    chances: NumberPair | None = Field(
        ..., description="Each side's chance of winning, in percent, while it is live and the organizer shows them"
    )


class Seen(Schema):
    """Who the sender saw seated. Only what is given is checked."""

    seating: str | None = None
    a: str | None = None
    b: str | None = None

    def checked(self, match: Match) -> AbstractContextManager[None]:
        is_given = (self.seating, self.a, self.b) != (None, None, None)
        return as_seated(match, self.seating, (self.a, self.b)) if is_given else nullcontext()


class EntryIn(Voiding, Seen):
    id: ClientId
    entry: str
    position: Number | None = Field(None, description="The log's length as the sender saw it")


class CorrectionIn(Voiding, Seen):
    id: ClientId
    action: Literal["void", "amend", "insert"]
    target: Number = Field(..., description="The position of the row that wrote the entry; `insert` goes before it")
    entry: str = ""
    whole_hand: bool = Field(False, description="Acts on the whole hand that has the target")
    entries: list[str] = Field([], description="With `whole_hand`, the hand's lines")
    keep_spill: bool = Field(
        False, description="If a game now ends sooner, its later plays count in the next instead of being voided"
    )
    position: Number | None = None

    @model_validator(mode="after")
    def check_entries(self) -> Self:
        if self.entries and (self.entry or not self.whole_hand):
            raise ValueError("`entries` needs `whole_hand`, and takes the place of `entry`")
        return self


class LogRowOut(Schema):
    position: int
    action: str
    target: int | None
    entry: str
    in_force: bool
    author: str
    created_at: AwareDatetime


class CallIn(Strict, Seen):
    table: Number


class PostponeIn(Strict, Seen):
    until: AwareDatetime | None = None


class FixtureIn(WhenAndWhere, Seen):
    home: Number | str | None = Field(None, description="The number or the name of the pair that is to be at home")


class ConfirmIn(Strict, Seen):
    position: Number | None = None


def _match_fields(summary: MatchSummary, position: int) -> dict[str, Any]:
    clock, wait = summary.match_clock, summary.wait_before_play
    return {
        "id": summary.id,
        "stage": summary.stage.number,
        "group": summary.group if summary.stage.system.has_groups else None,
        "group_name": summary.group_given or None,
        "round": summary.round,
        "number": summary.shown_number,
        "section": summary.section,
        "a": summary.a.name,
        "b": summary.b.name,
        "state": summary.state,
        "status": summary.status,
        "table": summary.table,
        "score": summary.score,
        "games": summary.games,
        "winner": summary.winner,
        "ending": summary.ending or None,
        "position": position,
        "seating": seating_of(summary),
        "postponed": summary.is_postponed,
        "awaits_confirmation": summary.awaits_confirmation,
        "starts_at": summary.starts_at,
        "has_hour": summary.has_hour,
        "venue": summary.venue,
        "was_at": summary.was_at,
        "was_venue": summary.was_venue or None,
        "ends_at": clock.ends_at if clock else None,
        "paused_seconds": clock.seconds_held if clock and clock.paused_at else None,
        "grace_ends_at": wait.grace_ends_at if wait else None,
    }


def _chances(forecast: Forecast | None) -> dict[str, Any]:
    return {"chances": forecast.percents if forecast else None}


def match_reply(match: Match, reading: SheetReading | None = None) -> dict[str, Any]:
    reading = reading if reading and reading.summary else read_match(match)
    return _match_fields(reading.summary or summary_of(match), reading.ledger.length)


@prepared
def _listed_match(match_id: int) -> QuerySet[Match]:
    listed = Match.objects.filter(pk=match_id, is_draft=False).exclude(state=State.BYE.value)
    return listed.select_related("tournament", "stage")


def _match(match_id: int) -> Match:
    match = first_or_404(_listed_match(match_id))
    match.stage.tournament = match.tournament
    return match


def readable_match(request: HttpRequest, match_id: int) -> Match:
    match = _match(match_id)
    check_readable(request, match.tournament)
    follow_the_clock(match.tournament)
    return match


def owned_match(request: HttpRequest, match_id: int) -> Match:
    match = _match(match_id)
    check_owned(request, match.tournament)
    return match


@prepared
def _rows_with_id(match_id: int, client_id: str) -> QuerySet[LogEntry, tuple[int]]:
    """Finds the rows that a sender's id wrote in a match, also on a sheet that has been voided since."""
    return LogEntry.objects.filter(sheet__match=match_id, client_id=client_id).values_list("pk")


def _signature(request: HttpRequest) -> Callable[[str], str]:
    tournament = read_as_public(request)
    return public_signature(tournament) if tournament else str


def _scorer(request: HttpRequest) -> Scorer:
    return Scorer(caller_name(request), is_organizer=True)


@router.get("/tournaments/{slug}/matches", auth=None, response=list[WatchedMatchOut])
def list_matches(request: HttpRequest, slug: str) -> HttpResponse:
    """Byes, and a deciding final that is not needed, are not listed."""
    tournament = readable(request, slug)
    follow_the_clock(tournament)
    if read_as_public(request):
        mask = mask_of(tournament)
        rows = shared_rows(tournament, lambda matches: _as_json(tournament, matches, mask), (mask, get_language()))
    else:
        rows = _as_json(tournament, listed_matches(tournament), None)
    return MaskedResponse(b"[%b]" % b", ".join(rows.values()), content_type="application/json")


def _as_json(tournament: Tournament, matches: QuerySet[Match], mask: Mask | None) -> Rows:
    summaries = match_summaries(matches, tournament.stages.all())
    sheets = current_sheets(tournament, summaries)
    live, encoder = forecasts(tournament, summaries), DjangoJSONEncoder()
    listed = (
        _match_fields(each, sheets[each.id].length if each.id in sheets else 0) | _chances(live.get(each.id))
        for each in summaries
    )
    return {fields["id"]: encoder.encode(masked(fields, mask)).encode() for fields in listed}


@router.get("/matches/{match_id}", auth=None, response=WatchedMatchOut)
def read_one_match(request: HttpRequest, match_id: int) -> dict[str, Any]:
    match = readable_match(request, match_id)
    reading = read_match(match)
    live = forecasts(match.tournament, [reading.summary] if reading.summary else [], {match.pk: reading.state.rules})
    return match_reply(match, reading) | _chances(live.get(match.pk))


@router.post("/matches/{match_id}/entries", response=MatchOut)
def add_entry(request: HttpRequest, match_id: int, body: EntryIn) -> dict[str, Any]:
    """Enters one line of an acta. An id that is sent again changes nothing."""
    match = owned_match(request, match_id)
    if _rows_with_id(match.pk, body.id):
        return match_reply(match)
    tap = log.Tap(body.id, [body.entry], position=body.position)
    with body.checked(match):
        return match_reply(match, log.enter_in_match(match, tap, _scorer(request), body.consent(request)))


@router.get("/matches/{match_id}/log", auth=None, response=list[LogRowOut])
def read_log(request: HttpRequest, match_id: int) -> list[dict[str, Any]]:
    reading = read_match(readable_match(request, match_id))
    in_force, sign = set(reading.ledger.origins), _signature(request)
    rows = reading.sheet.log.values() if reading.ledger.length else []
    return [
        {**row, "author": sign(row["author"]), "entry": row["line"], "in_force": row["position"] in in_force}
        for row in rows
    ]


@router.post("/matches/{match_id}/corrections", response=MatchOut)
def correct_entry(request: HttpRequest, match_id: int, body: CorrectionIn) -> dict[str, Any]:
    """Voids or amends an earlier entry or hand, or inserts a missed one."""
    match = owned_match(request, match_id)
    if _rows_with_id(match.pk, body.id):
        return match_reply(match)
    correction = log.Correction(
        body.id, body.action, body.target, body.entry, body.position, body.whole_hand, body.entries, not body.keep_spill
    )
    with body.checked(match):
        return match_reply(
            match, log.correct(log.open_sheet(match), correction, _scorer(request), body.consent(request))
        )


@router.get("/matches/{match_id}/acta", auth=None)
def read_acta(request: HttpRequest, match_id: int) -> HttpResponse:
    """Returns the match as text that `tanteo check` accepts."""
    acta = acta_of(read_match(readable_match(request, match_id)), _signature(request))
    return HttpResponse(acta, content_type="text/plain; charset=utf-8")


@router.post("/matches/{match_id}/confirm", response=MatchOut)
def confirm_result(request: HttpRequest, match_id: int, body: ConfirmIn) -> dict[str, Any]:
    """Confirms a result that the players kept themselves."""
    match = owned_match(request, match_id)
    with body.checked(match):
        log.confirm_result(log.open_sheet(match), body.position, caller_name(request))
    return match_reply(match)


@router.post("/matches/{match_id}/call", response=MatchOut)
def call_to_table(request: HttpRequest, match_id: int, body: CallIn) -> dict[str, Any]:
    match = owned_match(request, match_id)
    with body.checked(match):
        tables.call_to_table(match, body.table, caller_name(request))
    return match_reply(match)


@router.put("/matches/{match_id}/fixture", response=MovedMatchOut)
def set_fixture(request: HttpRequest, match_id: int, body: FixtureIn) -> dict[str, Any]:
    """Gives a match a date and a venue of its own. Whichever is left out goes back to its round's."""
    match, who = owned_match(request, match_id), caller_name(request)
    with tournament_lock(match.tournament), body.checked(match):
        before = summary_of(match)
        starts_at, has_hour = body.start_in(match.tournament, StartTime.stored(before.starts_at, before.has_hour))
        if body.home is not None:
            sides.set_home(match, body.home, who)
        schedule.set_fixture(match, starts_at, body.venue or "", who, has_hour=has_hour)
    return match_reply(_match(match_id)) | {"notices": venue_notices(body.venue)}


@router.post("/matches/{match_id}/postpone", response=MatchOut)
def postpone(request: HttpRequest, match_id: int, body: PostponeIn) -> dict[str, Any]:
    match = owned_match(request, match_id)
    with body.checked(match):
        schedule.postpone(match, body.until, caller_name(request))
    return match_reply(match)


@router.post("/matches/{match_id}/resume", response=MatchOut)
def resume(request: HttpRequest, match_id: int) -> dict[str, Any]:
    """Puts a postponed match back in the queue."""
    match = owned_match(request, match_id)
    schedule.resume(match, caller_name(request))
    return match_reply(match)
