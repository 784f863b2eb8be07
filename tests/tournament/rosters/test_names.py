import pytest

from tournament.rosters.names import clean, search_key, sort_key


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\ufeff Los\u00a0\tChu\u200bllas\x00 \n", "Los Chullas"),
        ("N\u0303an\u200d\u0303o", "Ñaño"),
        ("Las 👩\u200d🔬", "Las 👩\u200d🔬"),
        ("\u3164\u202e", ""),
    ],
)
def test_clean(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize(
    ("text", "key"),
    [("Els COL·LEGUES", "els collegues"), ("Coŀla", "colla"), ("Ñaño", "nano"), ("L’Àngel", "l'angel"), ("L´A", "l'a")],
)
def test_search_key(text, key):
    assert search_key(text) == key


def test_names_sort_as_in_spanish():
    names = ["4 Vols", "40", "Álvaro", "ana", "Mesa 2", "Mesa 10", "Nuria", "Ñaño", "¡Olé!", "Penya", "Peña"]
    assert sorted(set(names), key=sort_key) == names
