"""The `tanteo` command, as a process."""

import io
import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.servers import ROOT, Site
from tournament.accounts.services.accounts import create_token
from tournament.project.npm_packages import IDIOMORPH, PYODIDE

SAMPLES = next((ROOT / "tests").rglob("numbered-with-rules.txt")).parent


def test_check_names_the_line_the_figure_and_the_rule_and_stores_nothing(new_site, tmp_path):
    acta = tmp_path / "a.acta"
    acta.write_text("game: cuarenta\nA: Los Chullas\n\ncaida A\ncarton 23 14\ncaida-y-limpia B = 4\n", encoding="utf-8")
    readable, as_json = new_site.run("check", acta), new_site.run("check", "--json", acta, tmp_path / "missing")
    assert readable.returncode == 1
    assert "12-0   Cartón 23-14 · Los Chullas +10" in readable.stdout
    assert readable.stdout.endswith("Línea 6: Caída y limpia vale 2, no 4: regla 6a\n")
    refused, missing = map(json.loads, as_json.stdout.splitlines())
    assert (refused["ok"], refused["score"], refused["error"]["line"], refused["error"]["code"]) == (
        False,
        [12, 0],
        6,
        "wrong_points",
    )
    assert (as_json.returncode, missing["ok"]) == (2, False)
    assert not new_site.folder.exists()


def test_entrants_says_what_it_left_out(new_site, tmp_path):
    run = new_site.run("entrants", "--json", SAMPLES / "numbered-with-rules.txt")
    assert json.loads(run.stdout) == [
        {"name": name, "players": [], "club": None} for name in ("Cantonet", "Luisetecs", "Carlos", "Vicenchu")
    ]
    assert "el texto que sigue a la lista" in run.stderr
    (tmp_path / "empty").touch()
    refused = new_site.run("entrants", tmp_path / "empty")
    assert (refused.returncode, refused.stdout, len(refused.stderr.splitlines())) == (1, "", 1)


def test_a_new_password_revokes_tokens_unless_asked_not_to(owner, monkeypatch, capsys):
    create_token(owner, "marcador")
    for flags, left in ((["--keep-tokens"], 1), ([], 0)):
        monkeypatch.setattr("sys.stdin", io.StringIO("otra clave más larga\n"))
        call_command("password", *flags)
        assert (owner.api_tokens.count(), capsys.readouterr().out.count("API")) == (left, 1 - left)


def test_the_set_up_link_claims_the_owner_that_token_made_until_a_password_is_set(new_site):
    token = new_site.migrated().token
    new_site.start()
    setup = new_site.printed_path("/setup/")
    assert new_site.request("GET", setup)[0] == 200
    assert new_site.matches(new_site.tournament())[0]["a"] == "P1"

    command = [*new_site.command, "password"]
    for password, status in (("1234", 1), ("una clave larga", 0)):
        run = subprocess.run(
            command, input=password, text=True, env=new_site.environment, cwd=ROOT, capture_output=True
        )
        assert run.returncode == status
    assert new_site.request("GET", setup)[0] == 403
    new_site.stop()
    assert "/setup/" not in new_site.start().output
    assert not any(token.encode() in file.read_bytes() for file in new_site.folder.glob("tanteo.sqlite3*"))


@pytest.mark.slow
def test_a_wheel_runs_outside_the_checkout_with_its_templates_styles_and_translations(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.mo", "__pycache__", "tests", "dist"))
    shutil.copy(ROOT / ".gitignore", source)  # the build leaves out what this names, unless told otherwise
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, source], check=True, capture_output=True
    )
    shutil.rmtree(source)
    builder = venv.EnvBuilder()
    builder.create(tmp_path / "venv")
    python = builder.ensure_directories(tmp_path / "venv").env_exe
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(tmp_path / "venv")}))
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(packages)
    assert [path for path in PYODIDE.paths(packages) + IDIOMORPH.paths(packages) if not path.is_file()] == []
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    site = Site(tmp_path / "data", cwd=tmp_path, PYTHONPATH="")
    site.command = [python, *site.command[1:]]
    try:
        site.start("--demo")
        assert all(
            f"/{role}/" in site.output for role in ("t/demo-truc", "t/demo-cuarenta", "j", "o/demo-truc", "setup")
        )
        for path, expected in [
            ("/t/demo-truc/", "Vicenchu"),
            ("/t/demo-cuarenta/standings/", "Clasificación"),
            ("/guide/judge/", "Deshacer"),
            ("/static/tanteo/tanteo.css", "--felt"),
            (f"/static/scoring/runtime/pyodide-{PYODIDE.version}/pyodide.mjs", "loadPyodide"),
            (f"/static/tanteo/vendor/idiomorph-ext-{IDIOMORPH.version}.min.js", "Idiomorph"),
        ]:
            assert expected in site.request("GET", path)[1].decode(), path
    finally:
        site.stop()
