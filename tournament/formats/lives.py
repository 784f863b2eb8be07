"""Defines the format in which a pair is out at its Nth loss, and each round is drawn afresh by lot."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations

import rustworkx

from rules_engine.vocabulary import Translator, gettext_noop
from tournament.formats.base import FormatOption, Misfit, PlaySoFar, RoundByRound, StageSettings
from tournament.formats.pairing import Field, NextRound, NoPairingError, Obstacle, Pairing
from tournament.formats.placings import Placing, shared_ranks
from tournament.formats.plan import PlannedMatch
from tournament.formats.resolve import Node, State
from tournament.formats.seeding import shuffled
from tournament.formats.tiebreaks import tally

MAX_MATCHED_EXACTLY = 64  # in a larger field, swapping rivals finds a draw that is as good
NOBODY = -1  # the rival of the pair that rests
_CLUBMATES, _REMATCH, _UNDUE_BYE = 1, 10**4, 10**9  # what each costs a draw

Match = tuple[int, int]
Cost = Callable[[int, int], int]


class Lives(RoundByRound):
    name = "lives"
    title = gettext_noop("Lives: each round drawn by lot")
    options = (FormatOption("lives", gettext_noop("Losses that put a pair out"), default=2, least=1, most=9),)
    has_table = False
    stops_at_qualifiers = True

    def stage_title(self, *, has_several_groups: bool) -> str:
        return gettext_noop("Lives")

    def misfit(self, stage: StageSettings, size: int, translator: Translator) -> Misfit | None:
        if (stage.advance or 0) < size:
            return None
        return Misfit("too_many_qualifiers", translator.gettext("Fewer pairs must go on than there are in the stage."))

    def pair_round(self, field: Field, next_round: NextRound) -> Pairing:
        lives = {each: next_round.options["lives"] - field.losses.get(each, 0) for each in field.playing()}
        left = shuffled(sorted(each for each in lives if lives[each] > 0), next_round.random_seed + next_round.number)
        if len(left) < 2:
            raise NoPairingError(Obstacle.TOO_FEW)
        byes, may_rest = Counter(field.had_bye), _who_may_rest(left, field, next_round.bye)
        drawn = _draw([*left, *[NOBODY] * (len(left) % 2)], _cost(field, next_round.clubs, may_rest))
        matches = [match for match in drawn if NOBODY not in match]
        to_go = max(1, len(left) - (next_round.advance or 1))
        if sum(lives[a] == 1 or lives[b] == 1 for a, b in matches) > to_go:
            # All of them could leave too few. Those that surely put a pair out come first, then those who have rested.
            matches.sort(key=lambda match: (sorted(lives[each] for each in match), -sum(byes[each] for each in match)))
            return Pairing(tuple(matches[:to_go]))
        return Pairing(tuple(matches), next((max(match) for match in drawn if NOBODY in match), None))

    def is_over(self, stage: StageSettings, play: PlaySoFar) -> bool:
        records, present = tally(play.results), set(play.members) - set(play.withdrawn)
        return sum(records[each].losses < stage.option_values["lives"] for each in present) <= (stage.advance or 1)

    def plays_again(self, stage: StageSettings, *, size: int, last_round: int, losses: int) -> bool:
        return losses < stage.option_values["lives"]

    def placings(
        self,
        stage: StageSettings,
        plan: Iterable[PlannedMatch],
        nodes: Mapping[int, Node],
        entrants: Sequence[int],
        withdrawn: Collection[int],
    ) -> list[Placing]:
        """Ranks first the pairs that are left, by their lives, and then the rest by the round that they went out in."""
        lives, last_match = dict.fromkeys(entrants, stage.option_values["lives"]), {}
        for match in sorted(plan, key=lambda each: each.number):
            node = nodes[match.number]
            for place, seat in enumerate(node.seats):
                if isinstance(seat, int) and lives[seat]:
                    last_match[seat] = match
                    lives[seat] -= node.state is State.DONE and (node.winner is None or node.winner.place != place)
        reached = {
            each: (lives[each], 0)
            if lives[each] and each not in withdrawn
            else (0, last_match[each].round if each in last_match else 0)
            for each in entrants
        }
        placings, has_several = [], stage.option_values["lives"] > 1
        for each, rank in shared_ranks(reached).items():
            number, left = last_match[each].number if each in last_match else 0, reached[each][0]
            placings.append(Placing(rank, each, number, bool(left), left if has_several else None))
        return placings


def _who_may_rest(left: Sequence[int], field: Field, chosen: int | None) -> set[int]:
    """Returns the pairs that have had fewest byes, or the one of them that the organizer has chosen."""
    byes = Counter(field.had_bye)
    fewest = min(byes[each] for each in left)
    due = {each for each in left if byes[each] == fewest}
    if chosen is None:
        return due - set(field.newcomers) or due
    if not len(left) % 2:
        raise NoPairingError(Obstacle.BYE_NOT_NEEDED)
    if chosen not in due:
        raise NoPairingError(Obstacle.SECOND_BYE if chosen in left else Obstacle.BYE_NOT_PLAYING)
    return {chosen}


def _cost(field: Field, clubs: Mapping[int, str], may_rest: Collection[int]) -> Cost:
    met = Counter(each for a, b in field.met for each in ((a, b), (b, a)))

    def cost(a: int, b: int) -> int:
        if NOBODY in (a, b):
            return 0 if max(a, b) in may_rest else _UNDUE_BYE
        return met.get((a, b), 0) * _REMATCH + (_CLUBMATES if clubs.get(a) and clubs[a] == clubs.get(b) else 0)

    return cost


def _draw(order: Sequence[int], cost: Cost) -> list[Match]:
    """Pairs neighbours in a random order, and changes only what it must to lower the cost."""
    matches = list(zip(order[::2], order[1::2], strict=True))
    while sum(_swap_rivals(matches, place, cost) for place in range(len(matches))):
        pass
    total = sum(cost(*match) for match in matches)
    if total and len(order) <= MAX_MATCHED_EXACTLY:
        cheapest = _cheapest(order, cost)
        return cheapest if sum(cost(*match) for match in cheapest) < total else matches
    return matches


def _swap_rivals(matches: list[Match], place: int, cost: Cost) -> bool:
    """Swaps a costly match's rival with the first other match that gains by it, and returns whether there was one."""
    a, b = matches[place]
    own = cost(a, b)
    for other, (c, d) in enumerate(matches) if own else ():
        for one, two in (((a, c), (b, d)), ((a, d), (b, c))) if other != place else ():
            if cost(*one) + cost(*two) < own + cost(c, d):
                matches[place], matches[other] = one, two
                return True
    return False


def _cheapest(order: Sequence[int], cost: Cost) -> list[Match]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    places = graph.add_nodes_from(order)
    graph.add_edges_from([(a, b, 2 * _UNDUE_BYE - cost(order[a], order[b])) for a, b in combinations(places, 2)])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(order[a], order[b]) for a, b in sorted(map(sorted, found))]
