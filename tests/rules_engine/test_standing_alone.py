import subprocess
import sys

from tests.servers import ROOT

WITHOUT_ANY_PACKAGE = """
import gettext, importlib, pkgutil, random, rules_engine
from rules_engine import games, match, narration, random_play, tallies
from rules_engine.screen.board import board_of
for module in pkgutil.walk_packages(rules_engine.__path__, "rules_engine."):
    importlib.import_module(module.name)
for game in games.GAMES.values():
    words, state = game.words(gettext.translation("django", "tournament/locale", ["es"])), match.start(game.rules())
    print(board_of(state, words).prompt, len(game.rulebook(state.rules, words).sections), sep="|")
    for line in list(random_play.random_lines(state, random.Random(1))):
        state = match.after_tap(state, line)
    assert narration.narrate(state, words)[-1].game_won and all(tallies.tallies_of(state).values())
"""


def test_the_engine_scores_and_speaks_with_the_standard_library_alone():
    command = [sys.executable, "-S", "-X", "utf8", "-c", WITHOUT_ANY_PACKAGE]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.splitlines() == ["Nueva mano. Reparte: A.|11", "Nueva mano. Es mano: A.|5"]
