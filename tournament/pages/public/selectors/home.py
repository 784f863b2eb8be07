"""Tournaments as the home page lists them. Only one page of them is looked into, and that once for each change."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Case, Count, Exists, F, IntegerField, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import get_language

from tournament.accounts.selectors import tournaments_of
from tournament.core.cache import RevisionCache
from tournament.core.selectors.paging import Page, page_of
from tournament.core.selectors.prepared import prepared
from tournament.core.selectors.tournaments import stages_of
from tournament.core.words.pairs import told_apart
from tournament.event.selectors.pictures import logo_of
from tournament.matches.selectors.matches import summaries_being_played
from tournament.matches.selectors.status import Clock
from tournament.models import Entrant, Match, Picture, Series, Tournament
from tournament.pages.public.selectors.league import league_in_play
from tournament.stages.selectors.progress import IS_ENTERED, NextStep, Progress, Step

CARDS_A_PAGE = 24
SCORES_SHOWN = 2
CARDS_WITH_SCORES = 4  # each is read again at every tap in its tournament


EventPhase = Tournament.Phase


@dataclass(frozen=True, slots=True)
class Outline:
    next_step: NextStep
    is_drawn: bool
    has_play: bool
    pairs: int
    champion: str
    leader: str
    logo: Picture | None


@dataclass(frozen=True, slots=True)
class ScoreLine:
    number: int | None
    name: str
    games: int
    score: int


@dataclass(frozen=True, slots=True)
class LiveMatch:
    table: str
    games_name: str
    lines: list[ScoreLine]


@dataclass(frozen=True, slots=True)
class Card:
    tournament: Tournament
    outline: Outline
    phase: EventPhase
    scores: list[LiveMatch]

    @property
    def takes_signups(self) -> bool:
        return self.tournament.takes_signups and self.phase is not EventPhase.FINISHED and not self.outline.champion


_outlines: RevisionCache[Outline] = RevisionCache()
_scores: RevisionCache[list[LiveMatch]] = RevisionCache()


def page_of_cards(tournaments: QuerySet[Tournament], number: int | None) -> Page[Card]:
    now = timezone.now()
    page = page_of(_in_order(tournaments, now), number, CARDS_A_PAGE)
    cards = sorted(
        (_card(each, now, place < CARDS_WITH_SCORES) for place, each in enumerate(page)), key=lambda card: card.phase
    )
    return Page(cards, page.number, page.last, page.total)


def own_series(user: User | AnonymousUser, wanted: Q) -> QuerySet[Series]:
    own = Series.objects.filter(owners=user.pk or 0)
    return own.filter(pk__in=tournaments_of(user).filter(wanted).values("series")) if wanted else own


def _in_order(tournaments: QuerySet[Tournament], now: datetime) -> QuerySet[Tournament]:
    """Orders tournaments by their phase, as nearly as their own rows can tell it.

    Those to come go soonest first, and the rest latest first.
    """
    phase = Case(
        When(is_archived=True, then=EventPhase.FINISHED.value),
        When(phase=EventPhase.LIVE.value, starts_at__gt=now, then=EventPhase.UPCOMING.value),
        default=F("phase"),
        output_field=IntegerField(),
    )
    soonest = Case(When(Q(starts_at__gt=now), then=F("starts_at")))
    latest = Coalesce("starts_at", "created_at")
    return tournaments.order_by(phase, soonest.asc(nulls_last=True), latest.desc(), "-pk")


def _card(tournament: Tournament, now: datetime, has_scores: bool) -> Card:
    outline = _outlines.get(tournament, lambda: _outline(tournament), get_language())
    is_early = bool(tournament.starts_at and tournament.starts_at > now) and not outline.has_play
    if tournament.is_archived or outline.next_step.step is Step.FINISHED:
        return Card(tournament, outline, EventPhase.FINISHED, [])
    if is_early or not outline.is_drawn:
        return Card(tournament, outline, EventPhase.UPCOMING, [])
    if not has_scores:
        return Card(tournament, outline, EventPhase.LIVE, [])
    scores = _scores.get(
        tournament, lambda: _live_scores(tournament), get_language(), (tournament.revision, Clock(tournament).now)
    )
    return Card(tournament, outline, EventPhase.LIVE, scores)


def _outline(tournament: Tournament) -> Outline:
    progress = Progress(tournament)
    has_play, pairs, has_logo = next(iter(_counts(tournament.pk)), (False, 0, False))  # it may just have been deleted
    return Outline(
        progress.next_step,
        bool(progress.published),
        has_play,
        pairs or 0,
        told_apart(progress.champion, tournament) if progress.champion else "",
        "" if progress.champion else _leader(progress, tournament),
        logo_of(tournament) if has_logo else None,
    )


@prepared
def _counts(tournament: int) -> QuerySet[Tournament, tuple[bool, int | None, bool]]:
    """Finds whether it has play, how many pairs are entered, and whether it has a logo."""
    entered = Entrant.objects.filter(IS_ENTERED, tournament=tournament).order_by().values("tournament")
    return Tournament.objects.filter(pk=tournament).values_list(
        Exists(Match.objects.filter(tournament=tournament, has_play=True)),
        Subquery(entered.annotate(count=Count("pk")).values("count")),
        Exists(Picture.objects.filter(tournament=tournament, kind=Picture.Kind.LOGO)),
    )


def _leader(progress: Progress, tournament: Tournament) -> str:
    """Returns the leader of a league with one table, while no other pair is level with it."""
    league = league_in_play(progress, None)
    first = [row for row in league.table.rows if row.rank == 1] if league and len(league.choices) == 1 else []
    return told_apart(first[0].member, tournament) if len(first) == 1 and first[0].record.wins else ""


def _live_scores(tournament: Tournament) -> list[LiveMatch]:
    playing = [each for each in summaries_being_played(tournament, stages_of(tournament)) if each.has_play]
    return [
        LiveMatch(
            summary.table_name,
            summary.games_name,
            [ScoreLine(seat.number, told_apart(seat, tournament), seat.games, seat.score) for seat in summary.seats],
        )
        for summary in playing[:SCORES_SHOWN]
    ]
