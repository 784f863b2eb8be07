"""A made-up format: a pair is out at its Nth loss, and each round is drawn by lot. It uses only `formats`."""

from collections import Counter

from tournament.formats.base import FormatOption, Misfit, RoundByRound
from tournament.formats.pairing import NoPairingError, Obstacle, Pairing
from tournament.formats.placings import Placing
from tournament.formats.resolve import State
from tournament.formats.seeding import shuffled
from tournament.formats.tiebreaks import tally


class Strikes(RoundByRound):
    name = "strikes"
    title = "Strikes and out"
    options = (FormatOption("strikes", "Losses that put a pair out", default=2, least=1, most=5),)
    has_table = False

    def misfit(self, stage, size, translator):
        return Misfit("too_many_strikes", "Give fewer strikes than pairs.") if allowed(stage) >= size else None

    def pair_round(self, field, next_round):
        left = [each for each in field.playing() if field.losses.get(each, 0) < next_round.options["strikes"]]
        if len(left) < 2:
            raise NoPairingError(Obstacle.TOO_FEW)
        drawn, byes = shuffled(sorted(left), next_round.random_seed + next_round.number), Counter(field.had_bye)
        bye = (next_round.bye or min(drawn, key=byes.__getitem__)) if len(drawn) % 2 else None
        playing = [each for each in drawn if each != bye]
        return Pairing(tuple(zip(playing[::2], playing[1::2], strict=True)), bye)

    def is_over(self, stage, play):
        records = tally(play.results)
        present = set(play.members) - set(play.withdrawn)
        return sum(records[each].losses < allowed(stage) for each in present) <= (stage.advance or 1)

    def plays_again(self, stage, *, size, last_round, losses):
        return losses < allowed(stage)

    def placings(self, stage, plan, nodes, entrants, withdrawn):
        """Ranks those that are left first, and the rest by the round that put them out."""
        losses, last_match, out_in = Counter(), {}, {}
        for match in plan:
            node = nodes[match.number]
            for place, seat in enumerate(node.seats):
                last_match[seat] = match.number
                losses[seat] += node.state is State.DONE and (node.winner is None or node.winner.place != place)
                if losses[seat] == allowed(stage):
                    out_in.setdefault(seat, match.round)
        lasted = {each: out_in.get(each, float("inf")) for each in entrants}
        ranks = {each: 1 + sum(other > lasted[each] for other in lasted.values()) for each in entrants}
        ranked = sorted(entrants, key=ranks.__getitem__)
        return [Placing(ranks[each], each, last_match.get(each, 0), each not in out_in) for each in ranked]


def allowed(stage):
    return stage.option_values["strikes"]
