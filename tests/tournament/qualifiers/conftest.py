import pytest

from tests.factories import TournamentFactory
from tests.qualifiers import MURO, town


@pytest.fixture
def muro(owner):
    return town("muro", MURO, name="Classificatori de Muro")


@pytest.fixture
def final(owner):
    return TournamentFactory(slug="final", name="Final de l'Open de Mallorca", pairs=0, drawn=False)


@pytest.fixture
def bring(api, final):
    """Brings qualifiers and returns the reply's JSON.

    `bring(places=[1])` takes from Muro, and `bring({...}, {...})` from any.
    """

    def call(*sources, path="", body=None, **asked):
        items = list(sources) or [{"tournament": "muro", **asked}]
        return api("post", f"/tournaments/final/qualifiers{path}", {"from": items, **(body or {})}).json()

    return call
