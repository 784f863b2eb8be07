"""Defines the Swiss system: each round pairs those with equal wins, with no rematch and no second bye."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, product

import rustworkx

from rules_engine.vocabulary import Translator, gettext_noop
from tournament.formats.base import Misfit, PlaySoFar, RoundByRound, StageSettings
from tournament.formats.lookahead import MAX_FIELD, Matching, avoid_dead_end
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle, Pairing
from tournament.formats.tiebreaks import SWISS_TIEBREAKS

MAX_ROUNDS_BY_LOOKAHEAD = 9
MAX_WEIGHED_WHOLE = 200
SPARE_REACH = 4
ACROSS_TO_ANY = 2  # places at each end of a score that may meet anyone of the score beside them

Costs = dict[tuple[int, int], int]


class Swiss(RoundByRound):
    name = "swiss"
    title = gettext_noop("Swiss system: nobody is out, and winners meet winners")
    explanation = gettext_noop("In the Swiss system nobody is out: each round, pairs with as many wins meet.")
    settings = ("swiss_rounds",)
    tiebreaks = SWISS_TIEBREAKS
    bye_is_a_win = True
    allows_rematches = False

    def stage_title(self, *, has_several_groups: bool) -> str:
        return gettext_noop("Swiss system")

    def misfit(self, stage: StageSettings, size: int, translator: Translator) -> Misfit | None:
        most = most_rounds(size)
        if (stage.swiss_rounds or 0) <= most:
            return None
        message = translator.ngettext(
            "With %(pairs)s pairs, at most %(rounds)s Swiss round can be paired without a rematch.",
            "With %(pairs)s pairs, at most %(rounds)s Swiss rounds can be paired without a rematch.",
            most,
        )
        return Misfit("too_many_rounds", message % {"pairs": size, "rounds": most})

    def who_meets_whom(self, stage: StageSettings, order: Sequence[int]) -> Hashable:
        return frozenset(map(frozenset, pair_round(Field(order)).matches))

    def round_count(self, stage: StageSettings, size: int) -> int:
        return stage.swiss_rounds or usual_rounds(size)

    def pair_round(self, field: Field, next_round: NextRound) -> Pairing:
        return pair_round(field, rounds_after=(next_round.round_count or 0) - next_round.number, bye=next_round.bye)

    def is_over(self, stage: StageSettings, play: PlaySoFar) -> bool:
        return play.rounds_played >= self.round_count(stage, len(play.members))

    def plays_again(self, stage: StageSettings, *, size: int, last_round: int, losses: int) -> bool:
        return last_round < self.round_count(stage, size)


def most_rounds(entrants: int) -> int:
    """Returns how many rounds can be paired whatever the results, if nobody withdraws."""
    if entrants < 2:
        return 0
    places = entrants + entrants % 2
    # While each pair has half the field still to meet, a pairing exists (Dirac's theorem). Small fields look ahead.
    return max(places // 2, min(places - 1, MAX_ROUNDS_BY_LOOKAHEAD))


def usual_rounds(entrants: int) -> int:
    """Returns the number of rounds that leaves one unbeaten pair at most."""
    return min((entrants - 1).bit_length(), most_rounds(entrants))


def pair_round(field: Field, *, rounds_after: int = 0, bye: int | None = None) -> Pairing:
    """Returns the cheapest pairing that leaves `rounds_after` more rounds possible. `bye` gives the bye by hand."""
    playing = field.playing()
    _check(field, playing, bye)
    if not field.met and not field.had_bye and not any(field.wins.values()):
        return _by_seeds(playing, bye, field.newcomers)
    resting = None if bye is None else playing.index(bye)
    if len(playing) > MAX_WEIGHED_WHOLE:
        matching = _cheapest_of_the_likely(field, resting)
    else:
        costs = pairing_costs(field)
        allowed = _with_bye(costs, resting, len(playing))
        matching = _cheapest(len(playing), allowed)
        if len(playing) <= MAX_FIELD:
            matching = avoid_dead_end(matching, allowed, costs, rounds_after)
    matches = tuple((playing[a], playing[b]) for a, b in matching if b < len(playing))
    return Pairing(matches, next((playing[a] for a, b in matching if b == len(playing)), None))


def pairing_costs(field: Field, reach: int | None = None) -> Costs:
    """Returns the cost of each allowed match, by places in `field.playing()`.

    The place after the last is the bye. In order of weight: the bye goes to the lowest pair; wins differ least; the top
    half of a score meets its bottom half, and a pair that must go down meets the nearest below. With `reach`, it
    returns only the matches within that many places of the ideal, so that their number grows as the field does.
    """
    playing = field.playing()
    size = len(playing)
    behind = [-field.wins.get(entrant, 0) for entrant in playing]
    per_gap = size * size
    costs: Costs = {}
    reach = size if reach is None else reach
    scores = [range(bisect_left(behind, score), bisect_right(behind, score)) for score in sorted(set(behind))]
    for index, score in enumerate(scores):
        for a in score:
            opposite = a + len(score) // 2
            rivals = range(max(a + 1, opposite - reach), min(score.stop, opposite + reach + 1))
            costs.update({(a, b): abs(b - opposite) for b in rivals})
        for a, b in _across(score, scores[index + 1 :], reach):
            costs[a, b] = per_gap * (behind[b] - behind[a]) ** 2 + b - a
    if size % 2:
        per_place = size * (max(costs.values(), default=0) + 1)
        order = _bye_order(playing, field.newcomers)
        steps = {entrant: step for step, entrant in enumerate(order) if entrant not in field.had_bye}
        costs.update({(a, size): per_place * steps[playing[a]] for a in range(size) if playing[a] in steps})
    place = {entrant: index for index, entrant in enumerate(playing)}
    for first, second in field.met:
        if first in place and second in place:
            costs.pop((min(place[first], place[second]), max(place[first], place[second])), None)
    return costs


def _check(field: Field, playing: Sequence[int], bye: int | None) -> None:
    if len(playing) < 2:
        raise NoPairingError(Obstacle.TOO_FEW)
    if bye is None:
        return
    if bye not in playing:
        raise NoPairingError(Obstacle.BYE_NOT_PLAYING)
    if len(playing) % 2 == 0:
        raise NoPairingError(Obstacle.BYE_NOT_NEEDED)
    if bye in field.had_bye:
        raise NoPairingError(Obstacle.SECOND_BYE)


def _bye_order(playing: Sequence[int], newcomers: Collection[int]) -> list[int]:
    """Returns the order in which the bye is offered: from the lowest pair upwards, and newcomers last.

    A bye is a win, which a pair has not earned by coming late.
    """
    return sorted(playing, key=lambda entrant: entrant not in newcomers)[::-1]


def _by_seeds(playing: Sequence[int], bye: int | None, newcomers: Collection[int]) -> Pairing:
    if bye is None and len(playing) % 2:
        bye = _bye_order(playing, newcomers)[0]
    seeds = [entrant for entrant in playing if entrant != bye]
    half = len(seeds) // 2
    return Pairing(tuple(zip(seeds[:half], seeds[half:], strict=True)), bye)


def _across(upper: range, lower: Sequence[range], reach: int) -> Iterator[tuple[int, int]]:
    """Yields the possible matches between the places of one score and those of the scores below it."""
    for score in lower:
        yield from product(_ends(upper, reach), _ends(score, reach))
    for score in lower[:1]:
        yield from product(upper[-ACROSS_TO_ANY:], score)
        yield from product(upper, score[:ACROSS_TO_ANY])


def _ends(score: range, reach: int) -> Sequence[int]:
    return score if len(score) <= 2 * reach else [*score[:reach], *score[-reach:]]


def _with_bye(costs: Costs, resting: int | None, bye_place: int) -> Costs:
    if resting is None:
        return costs
    return {(a, b): cost for (a, b), cost in costs.items() if b != bye_place or a == resting}


def _cheapest_of_the_likely(field: Field, resting: int | None) -> Matching:
    """Returns the cheapest matching among each pair's likeliest rivals.

    Each pair keeps more rivals than it has met, and is offered every one before the search gives up.
    """
    size = len(field.playing())
    reach = max(Counter(chain(*field.met)).values(), default=0) + SPARE_REACH
    while reach < size:
        with suppress(NoPairingError):
            return _cheapest(size, _with_bye(pairing_costs(field, reach), resting, size))
        reach *= 4
    return _cheapest(size, _with_bye(pairing_costs(field), resting, size))


def _cheapest(pairs: int, costs: Costs) -> Matching:
    places = pairs + pairs % 2
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    edges: Iterable[tuple[int, int]] = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matching = tuple(sorted((min(edge), max(edge)) for edge in edges))
    if 2 * len(matching) < places:
        raise NoPairingError(Obstacle.EXHAUSTED)
    return matching
