"""Finds a pair, and what it plays next."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from tournament.core.cache import RevisionCache
from tournament.core.selectors.prepared import prepared
from tournament.core.selectors.tournaments import stages_of
from tournament.core.words.masks import Mask, masked
from tournament.entrants.selectors.entrants import has_words
from tournament.matches.selectors.matches import queued_matches, summaries_of_entrant
from tournament.matches.selectors.status import Status
from tournament.matches.selectors.summary import UNFINISHED, MatchSummary
from tournament.models import Entrant, Stage, Tournament
from tournament.pages.public.selectors.draws import Meeting
from tournament.pages.public.selectors.endings import PairEnding, ending_of
from tournament.rosters.names import search_key, sort_key
from tournament.rosters.roster import Pair

PUBLIC_FIELDS = ("tournament_id", "number", "name", "players", "substitutes", "club", "withdrawn")
_PAST = (Status.STALLED, Status.REPORTED, Status.DISPUTED, Status.OVERDUE)

_queues: RevisionCache[dict[int, int]] = RevisionCache()


def public_pairs(tournament: Tournament | int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=tournament, status=Entrant.Status.ENTERED).only(*PUBLIC_FIELDS)


@prepared
def pairs_numbered(tournament: int, number: int) -> QuerySet[Entrant]:
    return public_pairs(tournament).filter(number=number)


def find_pairs(tournament: Tournament, query: str, mask: Mask | None = None) -> list[Pair]:
    """Returns the pairs with that number, or with every word typed in their names, players and club.

    An empty query finds all.
    """
    rows = public_pairs(tournament).values_list("number", "name", "players", "substitutes", "club")
    pairs = [Pair(name, players, club, substitutes, number) for number, name, players, substitutes, club in rows]
    pairs, key = masked(pairs, mask), search_key(query)
    if numbered := [pair for pair in pairs if str(pair.number) == key.lstrip("#0")]:
        return numbered
    words = key.split()
    return sorted((pair for pair in pairs if has_words(pair, words)), key=lambda pair: sort_key(pair.name))


class PairPath:
    """Reads one pair's published matches."""

    def __init__(self, tournament: Tournament, pair: Entrant) -> None:
        self.tournament = tournament
        self.pair = pair

    @cached_property
    def stages(self) -> list[Stage]:
        return stages_of(self.tournament)

    @cached_property
    def meetings(self) -> list[Meeting]:
        return [
            self._meeting(summary)
            for summary in summaries_of_entrant(self.pair.pk, self.stages)
            if _is_worth_listing(summary)
        ]

    @cached_property
    def next(self) -> Meeting | None:
        """Returns the match being played or at a table, or else the earliest.

        One that has missed its day comes after those.
        """
        pending = [each for each in self.meetings if each.summary.state in UNFINISHED]
        now = timezone.now()
        urgency: dict[int, tuple[object, ...]] = {}
        turn = now  # an undated match follows those of the rounds before it
        for summary in (each.summary for each in pending):
            due = now if summary.is_resumed else summary.starts_at or turn
            turn = turn if summary.is_postponed else max(turn, due)
            is_at_hand = summary.is_live or summary.is_called
            is_adrift = summary.is_postponed and not summary.starts_at
            is_past = summary.status in _PAST
            is_closed = not (summary.round_is_open or summary.fixture_at or summary.is_resumed)
            urgency[summary.id] = not summary.is_live, not is_at_hand, is_adrift, is_past, is_closed, max(due, now)
        return min(pending, key=lambda each: urgency[each.summary.id], default=None)

    @cached_property
    def ending(self) -> PairEnding | None:
        """Returns how the pair ended, once it has nothing left to play and has not played in a later stage."""
        if self.next or not self.meetings:
            return None
        ending, last = ending_of(self.tournament, self.pair.number), self.meetings[-1].summary.stage
        return ending if ending and (ending.stage in (None, last.number) or last.is_playoff) else None

    @cached_property
    def matches_ahead(self) -> int | None:
        """Returns how many matches are before the pair's next in the queue, or None if that is in no queue."""
        summary = self.next.summary if self.next else None
        if not summary or not summary.is_ready or summary.table or summary.is_postponed:
            return None
        return _queues.get(self.tournament, lambda: _places_in_queue(self.tournament)).get(summary.id)

    @property
    def dated(self) -> list[MatchSummary]:
        """Returns its matches that have a known day."""
        summaries = (each.summary for each in self.meetings)
        return [each for each in summaries if each.starts_at and not each.is_bye]

    def _meeting(self, summary: MatchSummary) -> Meeting:
        return (
            Meeting(summary, summary.a, summary.b)
            if summary.a.entrant_id == self.pair.pk
            else Meeting(summary, summary.b, summary.a)
        )


def _places_in_queue(tournament: Tournament) -> dict[int, int]:
    """Returns each queued match's place, by its id. With no tables there is no queue."""
    has_tables = tournament.tables.filter(in_use=True).exists()
    queue = queued_matches(tournament).values_list("pk", flat=True) if has_tables else ()
    return {match: place for place, match in enumerate(queue)}


def _is_worth_listing(summary: MatchSummary) -> bool:
    """Returns whether a pair's page lists a match. A bye is listed only where it was the pair's lot in a round."""
    return not summary.is_bye or summary.stage.system.pairs_by_round
