"""Two versions of a sheet, corrections, and the words that a judge reads in place of the acta's notation."""

import random
from gettext import NullTranslations

import pytest

from rules_engine.acta import entries_in_force
from rules_engine.blanks import blank_with, blanks_of
from rules_engine.games import GAMES
from rules_engine.match import parse, start
from rules_engine.random_play import random_lines
from rules_engine.screen.copies import Replayer, in_brief, in_two_parts, words_for
from rules_engine.screen.questions import answer_to
from rules_engine.sides import Side
from tests.tablets import sheet_copy

CUARENTA, TRUC = (GAMES[name].rules() for name in ("cuarenta", "truc"))


def taps_of(*lines):
    return [{"id": f"tap-own-{place}", "line": line, "label": line, "game": 9} for place, line in enumerate(lines)]


def ask(kind, copy, taps=(), **more):
    return answer_to({"kind": kind, "copy": copy, "taps": list(taps), **more}, NullTranslations(), Replayer())


def in_force(copy, taps):
    played = Replayer().play(copy, taps)
    assert played.objection is None
    return [str(entry) for entry in entries_in_force(played.log.state)]


def test_each_way_says_where_it_leads_and_that_taps_would_move_to_another_chica():
    own, stored = sheet_copy(CUARENTA, "marcador 38-20"), sheet_copy(CUARENTA, "marcador 38-20", "caida A")
    ways = ask("versions", own, taps_of("limpia B", "carton 16 24"), stored=stored)["ways"]
    assert (ways["mine"]["result"], ways["mine"]["warnings"]) == ("Chica 1: 38-32", [])
    assert ways["both"]["result"] == "Chica 1: 40-20 · Chica 2: 0-12"
    assert ways["both"]["warnings"] == ["Taps made in Chica 1 would count in Chica 2."]


def test_an_undo_is_never_added_to_what_another_wrote():
    own, stored = sheet_copy(CUARENTA, "caida A"), sheet_copy(CUARENTA, "caida A", "limpia B")
    ways = ask("versions", own, taps_of("deshacer", "caida B"), stored=stored)["ways"]
    assert (list(ways), in_force(stored, ways["mine"]["taps"])) == (["mine"], ["caida B"])


def test_other_rules_are_shown_with_what_the_taps_are_worth_under_them():
    stored = sheet_copy(GAMES["truc"].rules(options={"joc_fora": "cama"}))
    found = ask("versions", sheet_copy(TRUC), taps_of("mano - A:fora"), stored=stored)
    assert [found[each]["rules"] for each in ("mine", "theirs")] == [
        ["A joc fora wins: The match"],
        ["A joc fora wins: The cama"],
    ]
    assert [way["result"] for way in found["ways"].values()] == ["Cama 1: 24-0 · Cama 2: 0-0"]


def test_taps_that_the_server_has_from_an_acta_are_never_added_again():
    own, taps = sheet_copy(CUARENTA, "limpia A"), taps_of("caida A", "caida B")
    same = ask("versions", own, taps, stored=sheet_copy(CUARENTA, "limpia A", "caida A", "caida B"))
    assert (same["needs_no_choice"], same["ways"]) == (True, {})
    behind = sheet_copy(CUARENTA, "limpia A", "caida A")
    assert list(ask("versions", own, taps, stored=behind)["ways"]) == ["mine"]
    mixed = ask("versions", own, taps, stored=sheet_copy(CUARENTA, "limpia A", "caida A", "limpia B"))
    assert mixed["ways"]["both"]["warnings"] == ["Entries that both have would count twice: 1."]


def test_a_way_says_that_points_would_change_hands_or_the_winner():
    reseated = sheet_copy(TRUC, names={"A": "Els Güelos", "B": "La Mercé"})
    [way] = ask("versions", sheet_copy(TRUC), taps_of("gana B"), stored=reseated)["ways"].values()
    assert way["warnings"] == ["The points of Los Ñaños would go to La Mercé."]
    ways = ask("versions", sheet_copy(TRUC), taps_of("resultado 0-2"), stored=sheet_copy(TRUC, "resultado 2-0"))["ways"]
    assert "only the organizer" in ways["mine"]["warnings"][0]


@pytest.mark.parametrize(
    ("name", "brief"),
    [
        ("María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio", "María… / José Luis…"),
        ("Comissió de la Falla Plaça del Pilar B", "Comissió de la Falla… B"),
        ("Penya L'Esmorzaret Solidari d'Alboraia", "Penya… d'Alboraia"),
        ("Ñ" * 40, "Ñ" * 13 + "…"),
    ],
)
def test_a_long_name_is_shortened_by_whole_words(name, brief):
    words = words_for(sheet_copy(TRUC, names={"A": name, "B": "Otra"}), NullTranslations())
    assert list(in_brief(words).names.values()) == [brief, "Otra"]


@pytest.mark.parametrize(
    ("name", "rival", "start"),
    [
        ("Falla Plaça del Pilar A", "Falla Plaça del Pilar B", "Falla Plaça del Pilar "),
        ("Falla Plaça del Pilar", "Falla Plaça del Pilar B", "Falla Plaça del "),
        ("Los Ñaños", "Los Chullas", ""),
    ],
)
def test_a_heading_keeps_apart_what_both_names_start_with(name, rival, start):
    words = words_for(sheet_copy(TRUC, names={"A": name, "B": rival}), NullTranslations())
    assert in_two_parts(words, Side.A) == {"start": start, "rest": name.removeprefix(start)}


def test_a_walkover_takes_no_taps():
    found = ask(
        "versions", sheet_copy(TRUC), taps_of("gana A"), stored=sheet_copy(TRUC, lock="walkover", walkover="To B")
    )
    assert found["theirs"]["standing"] == "To B"
    assert (found["ways"], found["reasons"]) == ({}, ["A pair has withdrawn, so this match is a walkover."])


@pytest.mark.parametrize("seed", range(20))
def test_keeping_the_tablets_version_gives_it_exactly_and_can_be_undone_tap_by_tap(seed):
    chance = random.Random(seed)
    rules = chance.choice([CUARENTA, TRUC])
    base = list(random_lines(start(rules), chance))[: chance.randint(2, 15)]
    own, state = sheet_copy(rules, *base), Replayer().play(sheet_copy(rules, *base)).log.state
    stored = sheet_copy(rules, *base, "nota Otra tableta", *list(random_lines(state, chance))[:6])
    undone = ["deshacer"] * chance.randint(0, 2)
    state = Replayer().play(own, taps_of(*undone)).log.state
    taps = taps_of(*undone, *list(random_lines(state, chance))[:8])
    kept = ask("versions", own, taps, stored=stored)["ways"]["mine"]["taps"]
    assert in_force(stored, kept) == in_force(own, taps)
    undo = {"id": "tap-undo", "line": "deshacer"}
    assert in_force(stored, [*kept, undo]) == in_force(own, [*taps, undo])


def test_what_a_replayer_remembers_never_changes_an_answer():
    chance, replayer = random.Random(1), Replayer()
    lines = list(random_lines(start(TRUC), chance))[:40]
    for _ in range(60):
        sent, made = sorted(chance.randint(0, 40) for _ in range(2))
        copy, taps = sheet_copy(TRUC, *lines[:sent]), taps_of(*lines[sent:made], *chance.choice([[], ["quiero A"]]))
        remembered, fresh = replayer.play(copy, taps), Replayer().play(copy, taps)
        assert (remembered.taken, remembered.log) == (fresh.taken, fresh.log)


@pytest.mark.parametrize(
    ("rules", "line", "filled"),
    [
        (CUARENTA, "carton 24 14", ["24", "14"]),
        (CUARENTA, "caida A = 2", []),
        (CUARENTA, "veo B anula", []),
        (TRUC, "piedras B envido 4", ["4"]),
        (TRUC, "marcador 20-16 del paper", ["20", "16", "del paper"]),
        (TRUC, "decide A señas", ["señas"]),
    ],
)
def test_an_entry_is_corrected_in_boxes(rules, line, filled):
    blanks = blanks_of(rules, GAMES[rules.game].words(NullTranslations()))
    place, found = blank_with(parse(rules, line), blanks)
    assert (found, blanks[place].line.format(*found)) == (filled, line.removesuffix(" = 2"))


def test_a_veo_that_came_too_late_is_told_in_words():
    view = ask("view", sheet_copy(CUARENTA, "marcador 38-20", "caida A"), taps_of("veo B no-procede"))
    assert view["latest"][0]["text"] == "Veo rejected, after the chica had ended, Los Ñaños"


def test_cards_have_a_verdict_though_no_envido_was_called():
    found = ask("preview", sheet_copy(TRUC), line="tantos 7o+6o+3c 31 - 7e+6e+1b")
    assert found["verdict"] == (
        "Tantos (Zoe 33, player 1 of Los Ñaños 31, player 2 of Los Ñaños 33): Els Güelos wins. "
        "A tie goes to the player nearest the mano, and the mano is Zoe."
    )
    assert ask("preview", sheet_copy(TRUC), line="tantos 7o+6o 7o+3c - -")["refusal"]["code"] == "card_repeated"


PLAYERS = {"A": ["Ana", "Andreu"], "B": ["Bea", "Blai"]}


def test_a_tie_asks_which_hand_and_each_goes_by_its_own_mano():
    copy = sheet_copy(TRUC, "piedras A truc 1", players=PLAYERS)
    found = ask("preview", copy, line="tantos 31 31 - -")
    assert "verdict" not in found
    assert [(hand["label"], hand["roles"]) for hand in found["hands"]] == [
        ("The hand that was entered last", "mano: Ana · deals: Blai"),
        ("The hand that is being played", "deals: Ana · mano: Bea"),
    ]
    last, playing = (hand["verdict"] for hand in found["hands"])
    assert ("Els Güelos wins." in last, last.endswith("the mano is Ana.")) == (True, True)
    assert ("Los Ñaños wins." in playing, playing.endswith("the mano is Bea.")) == (True, True)


@pytest.mark.parametrize(
    ("lines", "shown", "answer", "ending"),
    [
        (["gana A"], "31 30 31 -", "verdict", "Els Güelos wins."),
        (["marcador 23-0", "gana A", "resultado 2-0"], "31 31 - -", "verdict", "the mano is Ana."),
        (["gana A", "envido A", "quiero B"], "31 31 - -", "remark", "the mano is Bea."),
    ],
    ids=["no tie between the pairs", "no hand is being played", "an accepted envido"],
)
def test_cards_ask_nothing_where_the_hand_is_known_or_makes_no_difference(lines, shown, answer, ending):
    found = ask("preview", sheet_copy(TRUC, *lines, players=PLAYERS), line=f"tantos {shown}")
    assert ("hands" in found, found[answer].endswith(ending)) == (False, True)


def test_seating_names_the_players_from_its_entry_on_and_changes_no_score():
    lines = ["envido A", "quiero B", "tantos - 31 31 -", "gana A", "envido B", "quiero A", "gana B"]
    copy = sheet_copy(TRUC, *lines, "asientos B al-reves", "tantos - 30 - 31", players=PLAYERS)
    texts = [entry["text"] for entry in ask("entries", copy)["entries"] if entry["was"].startswith("tantos")]
    assert [text.partition(")")[0] for text in texts] == ["Tantos (Blai 30, Bea 31", "Tantos (Bea 31, Andreu 31"]
    view = ask("view", copy)
    assert ([half["half"].score for half in view["halves"]], view["menu"][-1].line) == ([1, 5], "asientos B en-orden")


@pytest.mark.parametrize("rules", [CUARENTA, TRUC], ids=["cuarenta", "truc"])
@pytest.mark.parametrize("seed", range(5))
def test_taps_go_to_their_own_pairs_on_a_sheet_that_has_them_the_other_way_round(rules, seed):
    lines = list(random_lines(start(rules), random.Random(seed)))
    own = sheet_copy(rules, *lines[:5])
    successor = sheet_copy(rules, key="new", names={"A": "Los Ñaños", "B": "Els Güelos"})
    ways = ask("versions", own, taps_of(*lines[5:]), stored=own | {"lock": "superseded", "successor": successor})[
        "ways"
    ]
    was = Replayer().play(own, taps_of(*lines[5:])).log.state
    now = Replayer().play(successor, ways["mine"]["taps"]).log.state
    assert (list(ways), ways["mine"]["warnings"], now.winner) == (["mine"], [], was.winner.rival)
    assert [game.score[::-1] for game in now.results] == [game.score for game in was.results]


@pytest.mark.parametrize("seating", [[], ["asientos B al-reves"], ["asientos A al-reves", "reparte A1"]])
def test_every_player_keeps_their_seat_on_a_sheet_that_has_the_pairs_the_other_way_round(seating):
    own, taps = (
        sheet_copy(TRUC, *seating, players=PLAYERS),
        taps_of("envido A", "quiero B", "tantos 31 31 30 31", "gana A"),
    )
    names, players = {"A": "Los Ñaños", "B": "Els Güelos"}, {"A": PLAYERS["B"], "B": PLAYERS["A"]}
    successor = sheet_copy(TRUC, key="new", names=names, players=players)
    ways = ask("versions", own, taps, stored=own | {"lock": "superseded", "successor": successor})["ways"]
    was, now = (
        {half["half"].name: (half["half"].score, half["half"].role) for half in ask("view", *each)["halves"]}
        for each in ((own, taps), (successor, ways["mine"]["taps"]))
    )
    assert now == was
