"""Random taps and undos on a wifi that comes and goes must store what the engine alone makes of them.

TANTEO_ROUNDS is the number of runs of each game, and TANTEO_SEED the first run's seed.
"""

import os
import random
from dataclasses import dataclass

import pytest

from rules_engine.acta import entries_in_force, read_acta
from rules_engine.match import after_tap, offered
from tests.browser.pages import SERVER, deliver_unheard

pytestmark = pytest.mark.slow

FIRST_SEED = int(os.environ.get("TANTEO_SEED", "1"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("TANTEO_ROUNDS", "1")))
STEPS = 32
PAIRS = ["Comissió de la Falla Plaça Major i Adjacents", "Asociación Cultural Los Chullas de La Tola"]
OPENINGS = {
    "cuarenta": [["marcador 20-24"], ["parcial 22-40", "marcador 32-34"]],
    "truc": [["marcador 3-5"], ["marcador 14-10"], ["parcial 20-24", "marcador 19-17"]],
}
UNDO = "deshacer"


@dataclass(frozen=True)
class Step:
    line: str
    score: tuple[int, int]  # after it
    is_refused: bool = False
    is_undone: bool = False  # a refused tap that the judge takes back, rather than waiting to be asked


def cuarenta_lines(state, chance):
    side, pile = chance.choice("AB"), chance.randint(14, 24)
    ronda = f"ronda {side}" if after_tap(state, f"ronda {side}") else f"segunda ronda {side}"
    veos = [f"veo {caller} anula" for caller in "AB" if after_tap(state, f"veo {caller} anula")]
    if state.entry.verb in ("caida", "limpia"):
        veos.append(f"veo {state.entry.side} procede-y-deshace")
    return [*[f"caida {side}", f"limpia {side}"] * 2, ronda, f"carton {pile} {chance.choice([16, 16, 21])}", *veos * 2]


def truc_lines(state, chance):
    calls = [str(entry) for entry in offered(state) if entry.verb not in ("reparte", "pardas", "falta")]
    envido = chance.choice(["-", *(f"{side}:{bid}" for side in "AB" for bid in (1, 2, 2, 4))])
    truc = chance.choice(["pardas", *(f"{side}:{figure}" for side in "AB" for figure in (1, 1, 2, 3))])
    trucs = [call for call in calls if call.startswith(("truc", "retruc"))]
    return [f"mano {envido} {truc}"] * 3 + [chance.choice(calls), chance.choice(trucs or calls)]


def script(state, chance):
    """Steps, and the state that they must leave. An undo is one step down a plain stack of states."""
    states, steps, undoable = [state], [], 0
    lines = cuarenta_lines if state.rules.game == "cuarenta" else truc_lines
    while len(steps) < STEPS:
        if undoable and (states[-1].is_over or chance.random() < (0.55 if steps[-1].line == UNDO else 0.2)):
            states.pop()
            steps.append(Step(UNDO, states[-1].score))
            undoable -= 1
        elif after := after_tap(states[-1], line := chance.choice(lines(states[-1], chance))):
            states.append(after)
            steps.append(Step(line, after.score))
            undoable += 1
        elif line.startswith(("carton", "mano")):
            steps.append(Step(line, states[-1].score, is_refused=True, is_undone=chance.random() < 0.7))
            # A later undo would count this tap offline, but not online, where it is discarded at once.
            undoable *= steps[-1].is_undone
    return steps, states[-1]


class Judge:
    """Presses the buttons by keyboard, which needs no pause between taps, on a wifi that is one of these."""

    WIFIS = ("sound", "off", "loses_taps", "loses_replies")

    def __init__(self, site, tablet, *, has_engine):
        self.has_engine = has_engine
        self.site, self.tablet, self.page = site, tablet, tablet.page
        self.wifi = "sound"
        self.page.route(SERVER, self.carry)

    def carry(self, route):
        if self.wifi == "sound":
            route.continue_()
        elif self.wifi == "loses_replies":
            deliver_unheard(self.site, self.page, route)
        else:
            route.abort()

    def set_wifi(self, wifi):
        self.wifi = wifi
        self.page.context.set_offline(wifi == "off")
        if wifi != "off":
            self.page.evaluate("dispatchEvent(new Event('online'))")  # spares waiting for the next retry
        self.settle()

    def settle(self):
        while self.wifi == "sound":
            self.page.locator("#sync.is-sent, #refusal[open]").first.wait_for()
            if not self.page.locator("#refusal").is_visible():
                return
            is_in_another_game = self.page.locator("[data-choice=anyway]").is_visible()
            assert is_in_another_game or self.page.locator("#refusal-rule").is_visible()  # and never as stale
            self.press("[data-choice=anyway]" if is_in_another_game else "[data-choice=discard]")

    def press(self, selector):
        button = self.page.locator(f"{selector}:enabled:visible").first
        button.press("Enter")

    def take(self, step):
        if self.needs_the_board(step.line) and self.wifi != "sound" and not self.has_engine:
            self.set_wifi("sound")
        self.enter(step.line)
        if step.is_undone:
            if self.wifi == "sound" or self.has_engine:
                self.page.locator("#refusal[open]").press("Escape")
            self.enter(UNDO)
        elif step.is_refused and self.has_engine:
            self.press("[data-choice=discard]")
        self.settle()

    def needs_the_board(self, line):
        return self.tablet.game == "truc" and not line.startswith(("mano", UNDO))

    def enter(self, line):
        verb, *words = line.split()
        if verb == "mano":
            self.press("[data-opens=hand]")
            if words[0] != "-":
                self.page.locator(f"[name=envido][value='{words[0]}']").press("Space")
            self.press(f"[name=truc][value='{words[1]}']")
        elif verb == "carton":
            self.press("[data-opens=count]")
            self.tablet.fill(a=words[0], b=words[1])
            self.press("#count .primary")
        elif verb in ("ronda", "segunda"):
            self.press(f"[data-opens-offline=ronda-{words[-1]}]")
            if self.page.locator("dialog[open]").count():
                self.press(f"dialog [data-line='{line}']")
        else:
            if verb == "veo":
                self.press(f"[data-opens=more-{words[0]}]")
            self.press("#undo" if line == UNDO else f"[data-line='{line}']")

    def stored(self):
        self.set_wifi("sound")
        match = self.site.api("GET", f"/matches/{self.tablet.match['id']}")
        self.tablet.shows(*match["score"])
        return self.tablet.acta(), tuple(match["score"]), tuple(match["games"])


@pytest.mark.parametrize("game", OPENINGS)
@pytest.mark.parametrize("engine", [False, True], ids=["through the server", "by itself"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_taps_on_a_bad_wifi_store_what_was_meant(site, scoreboard, game, engine, seed):
    chance = random.Random(f"{game} {seed}")
    opening = chance.choice(OPENINGS[game])
    steps, meant = script(read_acta("\n".join([f"game: {game}", *opening])).state, chance)
    judge = Judge(site, scoreboard(game, *opening, pairs=PAIRS, engine=engine), has_engine=engine)
    story = []
    for step in steps:
        if chance.random() < 0.35:
            judge.set_wifi(chance.choice(Judge.WIFIS))
        if judge.wifi != "off" and chance.random() < 0.04 and not engine:
            judge.page.reload()
        judge.take(step)
        story.append(f"{step} with the wifi {judge.wifi}")
        if engine:
            judge.tablet.reads(*step.score)
    expected = [str(entry) for entry in entries_in_force(meant)], meant.score, meant.games
    assert judge.stored() == expected, "\n".join(story)
