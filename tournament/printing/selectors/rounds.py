"""A published stage's matches, a round at a time."""

from dataclasses import dataclass
from itertools import groupby

from tournament.formats.resolve import State
from tournament.matches.selectors import PLAYABLE, MatchCard, match_cards
from tournament.matches.words import numbered_round
from tournament.models import Stage


@dataclass(frozen=True, slots=True)
class PaperRound:
    number: int
    cards: list[MatchCard]
    resting: list[str]  # pairs' names

    @property
    def title(self) -> str:
        names = dict.fromkeys(card.round_name for card in self.cards)
        return " · ".join(names) or numbered_round(self.number)

    @property
    def to_play(self) -> list[MatchCard]:
        return [card for card in self.cards if card.state in PLAYABLE]

    @property
    def played(self) -> list[MatchCard]:
        return [card for card in self.cards if card.state == State.DONE]


def paper_rounds(stage: Stage) -> list[PaperRound]:
    matches = stage.matches.filter(is_draft=False).order_by("round__number", "group__number", "number")
    members = dict(stage.seeds.filter(withdrawn=False).values_list("entrant_id", "entrant__name"))
    rounds = []
    for number, found in groupby(match_cards(matches, [stage]), key=lambda card: card.round):
        cards = list(found)
        real = [card for card in cards if card.state != State.BYE]
        playing = {seat.entrant_id for card in real for seat in card.seats}
        present = {seat.entrant_id for card in cards for seat in card.seats} if stage.is_elimination else members
        if real:
            resting = [name for pk, name in members.items() if pk in present and pk not in playing]
            rounds.append(PaperRound(number, real, resting))
    return rounds
