"""Correcting whole hands, and the plays that a correction would move to another game."""

import random
from gettext import NullTranslations

import pytest

from rules_engine.acta import entries_in_force
from rules_engine.corrections import hand_form_of, hands_in
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import LaterEntryRefused, fold
from rules_engine.match import start
from rules_engine.queued import QueuedTap, take
from rules_engine.random_play import random_lines
from rules_engine.screen.copies import Replayer
from rules_engine.screen.questions import answer_to
from rules_engine.taps import StoredRow
from tests.tablets import sheet_copy

CUARENTA, TRUC = (GAMES[name].rules() for name in ("cuarenta", "truc"))
THREE_HANDS = "truc A; no-quiero B; envido A; no-quiero B; gana B; truc B; quiero A; gana A"


def rows_of(lines):
    return [StoredRow("enter", None, line, f"tap-{place}") for place, line in enumerate(lines.split("; "))]


def corrected(rules, lines, /, action, target, line="", **more):
    """Returns the ledger after a correction, and checks that its stored rows replay to the same."""
    log = rows_of(lines)
    ledger, rows = take(
        fold(rules, log), QueuedTap("tap-fix", line, action=action, target=target, **more), lambda: log, 1
    )
    assert fold(rules, [*log, *((*row, "tap-fix") for row in rows)]) == ledger
    return ledger


def text(ledger):
    return "; ".join(map(str, entries_in_force(ledger.state)))


def ask(kind, rules, lines, *taps, **more):
    question = {"kind": kind, "copy": sheet_copy(rules, *lines.split("; ")), "taps": list(taps), **more}
    return answer_to(question, NullTranslations(), Replayer())


def test_a_refusal_cites_an_entry_by_its_number_in_the_list():
    outcome = ask("correction", TRUC, THREE_HANDS, {"id": "x", "action": "amend", "target": 1, "line": "truc B"})
    assert outcome["refusal"]["message"].startswith("Entry 2 (No quiero, Los Ñaños)")
    listed = ask("entries", TRUC, THREE_HANDS)["entries"][::-1]
    assert (listed[1]["number"], listed[1]["was"], outcome["breaks_later"]) == (2, "no-quiero B", True)
    assert [entry["heading"] for entry in listed] == ["", "Hand 1", "", "", "Hand 2", "", "", "Hand 3"]


@pytest.mark.parametrize(
    ("action", "target", "given", "start", "score"),
    [
        ("amend", 2, {"lines": ["truc B", "no-quiero A"]}, "truc B; no-quiero A; envido A", (3, 2)),
        ("amend", 1, {"line": "mano - B:1"}, "piedras B truc 1; envido A", (3, 2)),
        ("amend", 1, {"lines": ["baza B", "truc B", "no-quiero A"]}, "baza B; truc B; no-quiero A; envido A", (3, 2)),
        ("void", 2, {}, "envido A", (3, 1)),
        (
            "insert",
            4,
            {"line": "mano B:2 B:3"},
            "truc A; no-quiero B; piedras B envido 2; piedras B truc 3; envido A",
            (4, 6),
        ),
    ],
)
def test_a_past_hand_is_corrected_whole(action, target, given, start, score):
    ledger = corrected(TRUC, THREE_HANDS, action, target, whole_hand=True, **given)
    assert (text(ledger), ledger.state.score) == (f"{start}; no-quiero B; gana B; truc B; quiero A; gana A", score)


def test_a_hands_notes_dealer_and_seating_stay():
    lines = "reparte A1; truc A; nota señas; asientos B al-reves; no-quiero B; gana A"
    assert (
        text(corrected(TRUC, lines, "void", 2, whole_hand=True))
        == "reparte A1; nota señas; asientos B al-reves; gana A"
    )


@pytest.mark.parametrize(
    ("target", "given", "case"),
    [
        (2, ["mano A:2 -"], "unfinished"),
        (2, ["truc B", "deshacer"], "undo_as_correction"),
        (2, ["truc B", "no-quiero B"], ""),
        (1, ["gana A"], "no_hand"),
    ],
)
def test_a_hand_that_cannot_stand_is_refused(target, given, case):
    with pytest.raises(Refusal) as raised:
        corrected(TRUC, f"nota x; {THREE_HANDS}", "amend", target, lines=given, whole_hand=True)
    assert raised.value.case == case


@pytest.mark.parametrize("seed", range(4))
def test_the_form_of_a_hand_starts_from_what_that_hand_paid(seed):
    lines = "; ".join(random_lines(start(TRUC), random.Random(seed)))
    before, words = fold(TRUC, rows_of(lines)), GAMES["truc"].words(NullTranslations())
    for hand in hands_in(before.state):
        form = hand_form_of(before, "amend", hand[0] + 1, words)
        assert all(choice.chosen in [answer.line for answer in choice.answers] for choice in form.choices)
        line = form.line.format(*(choice.chosen for choice in form.choices))
        after = corrected(TRUC, lines, "amend", hand[0] + 1, line, whole_hand=True, drops_spill=True)
        assert (after.state.results, after.state.winner) == (before.state.results, before.state.winner)


CHICA = "marcador 34-20; caida A; caida A; limpia B; caida A; caida B"


def test_the_last_plays_of_a_chica_that_ends_sooner_are_dropped_or_else_moved():
    dropped, kept = (
        corrected(CUARENTA, CHICA, "amend", 1, "marcador 36-20", drops_spill=each) for each in (True, False)
    )
    assert text(dropped) == "marcador 36-20; caida A; caida A; caida B"
    assert [(each.state.results[0].score, each.state.score) for each in (dropped, kept)] == [
        ((40, 20), (0, 2)),
        ((40, 20), (2, 4)),
    ]


@pytest.mark.parametrize(("drops", "after"), [(True, "0-2"), (False, "2-4")])
def test_the_preview_lists_them_whichever_is_chosen(drops, after):
    tap = {"id": "x", "action": "amend", "target": 1, "line": "marcador 36-20", "drops_spill": drops}
    outcome = ask("correction", CUARENTA, CHICA, tap)
    assert [entry["number"] for entry in outcome["spill"]["entries"]] == [4, 5]
    assert outcome["after"] == f"Chica 1: 40-20 · Chica 2: {after}"


def test_a_match_that_ends_sooner_loses_its_last_plays_but_not_its_notes():
    lines = "parcial 40-20; marcador 36-20; caida A; nota protesta; caida A"
    ledger = corrected(CUARENTA, lines, "amend", 2, "marcador 38-20", drops_spill=True)
    assert (text(ledger), ledger.state.games) == ("parcial 40-20; marcador 38-20; caida A; nota protesta", (2, 0))


@pytest.mark.parametrize("last", ["caida A", "abandona A"])
def test_a_later_game_or_an_ending_is_never_dropped(last):
    with pytest.raises(LaterEntryRefused):
        corrected(CUARENTA, f"parcial 20-40; parcial 40-20; {last}", "amend", 1, "parcial 40-20", drops_spill=True)


def test_a_veo_still_annuls_the_capture_that_now_ends_the_chica():
    ledger = corrected(CUARENTA, "marcador 36-20; caida A; veo B anula", "amend", 1, "marcador 38-20", drops_spill=True)
    assert (ledger.state.score, ledger.state.games) == ((38, 22), (0, 0))


def test_dropping_a_hand_leaves_the_next_camas_tie_with_the_pair_that_won_it():
    lines = "marcador 22-0; gana A; gana A; envido A; quiero B; tantos 31 31 31 31"
    before, after = fold(TRUC, rows_of(lines)), corrected(TRUC, lines, "amend", 2, "piedras A truc 2", drops_spill=True)
    assert (before.state.score, after.state.score, after.state.games) == ((2, 0), (2, 0), (1, 0))
    assert text(after).startswith("marcador 22-0; piedras A truc 2; reparte B1; envido A")


def test_a_chica_that_no_longer_ends_is_warned_of():
    outcome = ask("correction", CUARENTA, CHICA, {"id": "x", "action": "void", "target": 2, "drops_spill": True})
    assert outcome["warning"] == "Chica 1 no longer ends where it did, so entries of Chica 2 would count in it."
