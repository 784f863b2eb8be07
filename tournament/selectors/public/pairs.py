"""Finding a pair, and what it plays next."""

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from tournament.formats.resolve import State
from tournament.models import Entrant, Match, Slot, Stage, Tournament
from tournament.rosters.names import search_key, sort_key
from tournament.rosters.roster import Pair
from tournament.selectors.entrants import has_words
from tournament.selectors.matches import PLAYING_ORDER, UNFINISHED, MatchCard, match_cards, queued_matches
from tournament.selectors.public.cross_tables import Meeting
from tournament.selectors.tournaments import stages_of

PUBLIC_FIELDS = ("tournament_id", "number", "name", "players", "substitutes", "club", "withdrawn")


def public_pairs(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(status=Entrant.Status.ENTERED).only(*PUBLIC_FIELDS)


def find_pairs(tournament: Tournament, query: str) -> list[Pair]:
    """By number, or by every word typed, in names, players and club. With no query, all of them."""
    rows = public_pairs(tournament).values_list("number", "name", "players", "substitutes", "club")
    pairs = [Pair(name, players, club, substitutes, number) for number, name, players, substitutes, club in rows]
    key = search_key(query)
    if numbered := [pair for pair in pairs if str(pair.number) == key.lstrip("#0")]:
        return numbered
    words = key.split()
    return sorted((pair for pair in pairs if has_words(pair, words)), key=lambda pair: sort_key(pair.name))


class PairPath:
    """One pair's published matches."""

    def __init__(self, tournament: Tournament, pair: Entrant) -> None:
        self.tournament = tournament
        self.pair = pair

    @cached_property
    def stages(self) -> list[Stage]:
        return stages_of(self.tournament)

    @cached_property
    def meetings(self) -> list[Meeting]:
        seated = Slot.objects.filter(entrant=self.pair).values("match")
        matches = Match.objects.filter(pk__in=seated, is_draft=False).order_by(*PLAYING_ORDER)
        return [self._meeting(card) for card in match_cards(matches, self.stages) if _is_worth_listing(card)]

    @cached_property
    def next(self) -> Meeting | None:
        """The one at a table comes before any earlier one, and a postponed one last."""

        def urgency(meeting: Meeting) -> tuple[bool, ...]:
            card = meeting.card
            return card.is_postponed, card.state != State.LIVE, card.table is None, not card.round_is_open

        return min((each for each in self.meetings if each.card.state in UNFINISHED), key=urgency, default=None)

    @cached_property
    def matches_ahead(self) -> int | None:
        """In the queue for a table. None if its next match is in no queue."""
        card = self.next.card if self.next else None
        if not card or card.state != State.READY or card.table or card.is_postponed or not card.round_is_open:
            return None
        if not self.tournament.tables.filter(in_use=True).exists():
            return None
        in_its_stage = Q(stage=card.stage, number__lt=card.number) | Q(stage__number__lt=card.stage.number)
        earlier = Q(round__number__lt=card.round) | (Q(round__number=card.round) & in_its_stage)
        return queued_matches(self.tournament).filter(earlier).count()

    @property
    def dated(self) -> list[MatchCard]:
        return [each.card for each in self.meetings if each.card.starts_at and each.card.state != State.BYE]

    def _meeting(self, card: MatchCard) -> Meeting:
        return Meeting(card, card.a, card.b) if card.a.entrant_id == self.pair.pk else Meeting(card, card.b, card.a)


def _is_worth_listing(card: MatchCard) -> bool:
    """Of the byes, only a Swiss one: it counts as a win."""
    return card.state != State.BYE or card.stage.format == Stage.Format.SWISS
