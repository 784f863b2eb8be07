import pytest

from rules_engine.acta import read_acta
from rules_engine.errors import Refusal
from rules_engine.match import expand, replay


def state_after(game, lines):
    return read_acta("\n".join([f"game: {game}", *lines.split("; ")])).state


@pytest.mark.parametrize(
    ("game", "before", "tap", "entries", "score"),
    [
        ("cuarenta", "caida A", "segunda ronda B", "reparto; ronda B", (2, 2)),
        ("cuarenta", "reparto", "segunda doble-ronda B", "doble-ronda B", (0, 4)),
        ("cuarenta", "", "carton-y-falla 0 34 B", "carton 0 34; falla B", (0, 22)),
        ("cuarenta", "limpia A", "veo B anula", "veo B anula", (0, 2)),
        ("cuarenta", "limpia A; caida B", "veo B anula", "deshacer; veo B anula", (0, 2)),
        ("cuarenta", "caida B", "veo B procede-y-deshace", "deshacer; veo B procede", (0, 2)),
        ("cuarenta", "caida B", "veo B procede", "veo B procede", (0, 4)),
        ("cuarenta", "marcador 38-20; caida A", "veo B no-procede", "nota veo B no-procede", (0, 0)),
        ("cuarenta", "marcador 30-20; caida A", "veo B no-procede", "veo B no-procede", (32, 18)),
        ("truc", "", "mano A:4 B:2", "piedras A envido 4; piedras B truc 2", (4, 2)),
        ("truc", "", "mano - pardas", "pardas", (0, 0)),
        ("truc", "", "mano B:1 -", "piedras B envido 1", (0, 1)),
        ("truc", "marcador 21-4", "mano B:4 B:1", "piedras B envido 3; piedras B truc 1", (21, 8)),
        ("truc", "marcador 22-4", "mano A:2 B:3", "piedras A envido 2", (0, 0)),
        ("truc", "marcador 15-4", "mano B:falta A:1", "piedras B envido 9; piedras A truc 1", (16, 13)),
        ("truc", "", "mano B:falta A:1", "falta B; quiero A; gana-envido B", (0, 0)),
        ("truc", "envido A", "mano B:2 A:1", "quiero B; gana-envido B; piedras A truc 1", (1, 2)),
        ("truc", "envido A", "mano A:1 A:1", "no-quiero B; piedras A truc 1", (2, 0)),
        ("truc", "envido A; quiero B; gana A", "mano B:2 -", "gana-envido B", (1, 2)),
        ("truc", "envido A; no-quiero B", "mano A:1 A:2", "piedras A truc 2", (3, 0)),
        ("truc", "truc A", "mano - A:1", "no-quiero B", (1, 0)),
        ("truc", "truc A", "mano - B:2", "quiero B; gana B", (0, 2)),
        ("truc", "truc A; quiero B", "mano - A:3", "retruc B; quiero A; gana A", (3, 0)),
        ("truc", "envido A; quiero B; gana A", "mano B:2 A:1", "gana-envido B", (1, 2)),
        ("truc", "envido A", "mano A:4 B:1", "vuelvo B; quiero A; gana-envido A; piedras B truc 1", (4, 1)),
        ("truc", "envido A", "mano A:falta B:1", "falta B; quiero A; gana-envido A", (0, 0)),
        ("truc", "truc A", "mano B:2 A:2", "quiero B; piedras B envido 2; gana A", (2, 2)),
        ("truc", "truc A", "mano A:1 A:1", "deshacer; piedras A envido 1; truc A; no-quiero B", (2, 0)),
        ("truc", "truc A", "mano B:2 -", "deshacer; piedras B envido 2; truc A", (0, 2)),
        ("truc", "envido_cap: no; marcador 23-13; envido B; vuelvo A", "mano A:2 -", "me-voy B", (0, 0)),
        ("truc", "truc A; envido B", "mano B:1 B:1", "me-voy A", (0, 2)),
        ("truc", "marcador 21-4; piedras B envido 3", "mano B:4 A:1", "piedras A truc 1", (22, 7)),
        (
            "truc",
            "baza A; nota señas",
            "mano B:falta A:1",
            "deshacer; deshacer; nota señas; falta B; quiero A; gana-envido B",
            (0, 0),
        ),
        ("truc", "", "piden B truc 3", "piedras B truc 3", (0, 3)),
        ("truc", "envido A; quiero B", "piden B envido 2", "gana-envido B = 2", (0, 2)),
        ("truc", "truc A; retruc B", "piden B truc 2", "no-quiero A = 2", (0, 2)),
        ("truc", "truc A; quiero B", "piden B truc 2", "gana B = 2", (0, 2)),
        ("truc", "baza B", "mano - A:1", "gana A", (1, 0)),
        ("truc", "", "mano - A:fora", "truc A; retruc B; quatre-val A; joc-fora B; quiero A; gana A", (24, 0)),
    ],
)
def test_a_tap_stands_for_its_entries(game, before, tap, entries, score):
    state = state_after(game, before)
    expanded = expand(state, tap)
    assert ("; ".join(map(str, expanded)), replay(state, expanded).score) == (entries, score)


@pytest.mark.parametrize(
    ("before", "tap", "code"),
    [
        ("truc A; retruc B; quiero A", "mano - A:2", "hand_in_progress"),
        ("truc A; quiero B", "mano - A:5", "hand_in_progress"),
        ("envido A; quiero B", "mano A:4 A:1", "wrong_points"),
        ("envido A; quiero B", "mano - A:1", "tantos_pending"),
        ("envido A", "mano - A:1", "tantos_pending"),
        ("envido A; quiero B; gana A", "mano B:2 B:3", "tantos_pending"),
        ("envido A; no-quiero B", "mano B:1 B:1", "envido_already_called"),
        ("falta A; no-quiero B", "mano A:falta B:1", "envido_already_called"),
        ("envido A", "mano B:1 B:1", "wrong_points"),
        ("truc A", "mano A:3 A:1", "wrong_points"),
        ("truc A; envido B", "piden B truc 1", "answer_pending"),
        ("truc A; abandona B", "mano A:1 A:1", "match_over"),
        ("truc A; suspende sin luz", "mano A:1 A:1", "suspended"),
        ("resultado 2-0", "mano A:2 A:1", "match_over"),
        ("", "mano - -", "malformed"),
    ],
)
def test_a_whole_hand_that_contradicts_the_sheet_is_refused(before, tap, code):
    state = state_after("truc", before)
    with pytest.raises(Refusal, match=code):
        replay(state, expand(state, tap))


@pytest.mark.parametrize(
    ("game", "before", "tap", "score"),
    [
        ("truc", "envido A; quiero B", "mano B:4 A:3", (3, 2)),
        ("truc", "envido A; vuelvo B; quiero A; gana A", "mano B:2 A:1", (1, 4)),
        ("truc", "envido A; quiero B; gana A", "mano B:2 A:3", (1, 2)),
        ("truc", "marcador 15-4; falta A; quiero B", "mano B:2 A:2", (17, 13)),
        ("truc", "truc A; quiero B", "piden B truc 3", (0, 2)),
        ("cuarenta", "", "caida A = 4", (2, 0)),
    ],
)
def test_the_remedy_for_a_wrong_figure_keeps_the_rest_of_the_tap(game, before, tap, score):
    state = state_after(game, before)
    with pytest.raises(Refusal) as refused:
        replay(state, expand(state, tap))
    assert replay(state, expand(state, refused.value.remedy)).score == score
