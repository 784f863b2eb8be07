"""The engine that a tablet is sent gives, under Pyodide, what it gives here."""

import inspect
import json
import random
from base64 import b64encode

import pytest
from django.utils import translation

from rules_engine.games import GAMES
from rules_engine.match import start
from rules_engine.random_play import random_lines
from rules_engine.screen.copies import Replayer
from rules_engine.screen.questions import as_json
from scoring.tablet.answers import _qr, answer
from scoring.tablet.assets import runtime_folder
from tests.rules_engine import test_cases
from tests.tablets import sheet_copy

RUN_PYTHON = """async (source) => {
  const { runtime, files } = JSON.parse(document.getElementById("settings").textContent);
  const archive = await (await fetch(files.find((name) => name.endsWith("engine.zip")))).arrayBuffer();
  const stdLibURL = files.find((name) => name.endsWith("stdlib.zip"));
  const pyodide = await (await import(`${runtime}pyodide.mjs`)).loadPyodide({ indexURL: runtime, stdLibURL });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(archive));
  window.python = (code) => pyodide.runPython(code);
  python("import json, sys; sys.path.insert(0, '/engine.zip')");
}"""

COMPARE_LIBRARIES = """
import io, zipfile
ours = zipfile.ZipFile(next(path for path in sys.path if "python3" in path and path.endswith(".zip")))
theirs = zipfile.ZipFile(io.BytesIO(whole))

def meaning(code):
    constants = [meaning(each) if hasattr(each, "co_code") else each for each in code.co_consts]
    return code.co_names, [each for each in constants if not isinstance(each, int)]

def compiled(archive, name):
    return meaning(compile(archive.read(name), name, "exec", optimize=2))

names = ours.namelist()
json.dumps([len(names), [name for name in names if compiled(ours, name) != compiled(theirs, name)]])
"""


@pytest.fixture(scope="module")
def python(site, browser):
    """Runs code in a page, where only a test may compile WebAssembly, and returns its last value."""
    page = browser.new_page(bypass_csp=True)
    page.add_init_script("delete window.Worker")
    page.goto(f"{site.url}/tablet/")
    page.evaluate(RUN_PYTHON)
    yield lambda code: page.evaluate("(code) => python(code)", code)
    page.close()


def test_every_worked_case(python):
    cases = [case.values for case in test_cases.worked_cases()]
    python("from rules_engine.acta import read_acta\n" + "".join(map(inspect.getsource, test_cases.READERS)))
    found = json.loads(python(f"json.dumps([outcome(lines) for lines in {[lines for lines, _ in cases]!r}])"))
    assert (python("sys.platform"), len(cases) > 200) == ("emscripten", True)
    assert found == [expected for _lines, expected in cases]


def test_the_trimmed_library_has_lost_only_its_prose(python):
    python(
        f"import base64; whole = base64.b64decode({b64encode((runtime_folder() / 'python_stdlib.zip').read_bytes())!r})"
    )
    compared, differing = json.loads(python(COMPARE_LIBRARIES))
    assert (compared > 100, differing) == (True, [])
    assert python("import answers; answers._qr('Els Güelos – 10 €')") == _qr("Els Güelos – 10 €")


@pytest.mark.parametrize("language", ["es", "ca", "en"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_its_boards_under_random_options_are_the_servers(python, game, language):
    chance = random.Random(f"{game.name} {language}")
    options = {option.name: chance.choice(option.values) for option in game.options if option.name != "play_all"}
    rules = game.rules(options=options | {"games_to_win": "2"})
    lines = list(random_lines(start(rules), chance))
    taps = [{"id": f"tap-{place}", "line": line, "game": 9} for place, line in enumerate(lines)]
    python(f"import answers; ask = answers.in_browser('/engine.zip', {language!r})")
    for count, kind in [*((count, "view") for count in range(0, len(taps), 17)), (None, "view"), (None, "entries")]:
        question = {"kind": kind, "copy": sheet_copy(rules), "taps": taps[:count]}
        with translation.override(language):
            assert python(f"ask({json.dumps(question)!r})") == as_json(answer(question, translation, Replayer()))
