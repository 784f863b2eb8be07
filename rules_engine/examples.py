"""Makes example results that are valid under the rules that they are shown with."""

from collections.abc import Sequence

from rules_engine.games import GAMES
from rules_engine.match import start
from rules_engine.options import Rules
from rules_engine.sides import Side, added
from rules_engine.state import GameResult

LOSERS_PERCENTS = (55, 75, 35)  # of the target: never so little that the match would end early


def example_result(rules: Rules, played: Sequence[GameResult] = ()) -> str:
    """Returns a whole match game by game, such as "40-22 30-40 40-14". It begins with the games already `played`."""
    step, is_final = GAMES[rules.game].score_step, start(rules).is_final
    scores = [game.score for game in played]
    games = sum(game.winner is Side.A for game in played), sum(game.winner is Side.B for game in played)
    while not is_final(games):
        losing = rules.target * LOSERS_PERCENTS[len(scores) % len(LOSERS_PERCENTS)] // 100 // step * step
        winner = Side.A if games[0] <= games[1] else Side.B
        scores.append((rules.target, losing) if winner is Side.A else (losing, rules.target))
        games = added(games, winner, 1)
    return " ".join(f"{a}-{b}" for a, b in scores)


def example_games(rules: Rules) -> str:
    """Returns the example match in games won, such as "2-1"."""
    return f"{rules.games_to_win}-{rules.games_to_win - 1}"
