"""An import's checks, in the process of their own that the site gives them."""

import json

import pytest
from django.utils import translation

from scoring.transfer.exports import structure
from scoring.transfer.services import transfer
from scoring.transfer.services.series import export_series, import_series
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.circuits import circuit, edition
from tests.factories import TournamentFactory
from tournament.core.errors import Problem
from tournament.models import Tournament


@pytest.fixture(autouse=True)
def apart(db, settings, monkeypatch):
    settings.CHECK_IMPORTS_APART = True
    monkeypatch.setattr(transfer, "check_structure", None)  # this process must not be the one that calls it
    monkeypatch.setattr(structure, "is_as_stored", None)


def test_a_series_comes_back_a_tournament_at_a_time():
    series, shares = circuit(), []
    for _ in range(2):
        edition(series)
    imported = import_series(export_series(series), on_progress=shares.append)
    assert (imported.series.tournaments.filter(matches__state="done").distinct().count(), shares) == (2, [0.5, 1])


def test_a_refusal_is_in_the_readers_language():
    document = json.loads(export_tournament(TournamentFactory()))
    del document["matches"][0]["state"]
    with translation.override("ca"), pytest.raises(Problem, match=r"El fitxer està danyat.*matches\[0\].state"):
        import_tournament(json.dumps(document).encode())


def test_checks_that_pass_their_limits_import_nothing(monkeypatch):
    export = export_tournament(TournamentFactory())
    monkeypatch.setattr(transfer, "CHECK_LIMITS", transfer.CHECK_LIMITS._replace(seconds=0.001))
    with pytest.raises(Problem) as refusal:
        import_tournament(export)
    assert (refusal.value.code, Tournament.objects.count()) == ("too_large", 1)
