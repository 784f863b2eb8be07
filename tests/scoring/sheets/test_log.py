import uuid

import pytest
from django.db import IntegrityError, transaction

from rules_engine.acta import entries_in_force, read_acta
from rules_engine.ledger import LaterEntryRefused
from scoring.models import LogEntry, Sheet
from scoring.sheets.selectors.corrections import corrections_made
from scoring.sheets.selectors.sheets import acta_of, read_match
from scoring.sheets.services import log, sheets
from scoring.sheets.services.paper_results import enter_result
from scoring.transfer.exports.replay import differences
from scoring.transfer.selectors import contents_of
from tests.factories import JUDGE, ORGANIZER, TournamentFactory, enter, match_of, summaries
from tests.refusals import refused
from tournament.accounts.selectors import Scorer
from tournament.accounts.services.accounts import allow_friendlies
from tournament.core.consent import Consent
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.models import AuditEvent
from tournament.setup.services.tournaments import save_settings, set_archived

pytestmark = pytest.mark.django_db
PLAYERS = Scorer("Mesa 1", is_player=True)


@pytest.fixture
def cuarenta():
    return TournamentFactory(game="cuarenta")


def final(tournament):
    return summaries(tournament)[-1]


def correct(match, action, target, line="", scorer=ORGANIZER, **more):
    sheet = log.open_sheet(match)
    return log.correct(sheet, log.Correction(f"c{sheet.length}", action, target, line), scorer, **more)


def lines(reading):
    return [str(entry) for entry in entries_in_force(reading.state)]


def test_the_winner_moves_on_and_back(cuarenta):
    match = match_of(cuarenta, "P4")
    enter(match, "parcial 20-40", "marcador 20-38", "caida B")
    assert final(cuarenta).a.name == "P4"
    assert enter(match, "deshacer").summary.state == "live"
    assert final(cuarenta).a.name is None


def test_undoing_all_play_makes_a_match_ready_again(cuarenta):
    reading = enter(match_of(cuarenta, "P1"), "caida A", "deshacer")
    assert (reading.summary.state, reading.ledger.length) == ("ready", 2)


@pytest.mark.parametrize("model", [LogEntry, AuditEvent])
def test_the_database_refuses_to_change_a_log(cuarenta, model):
    enter(match_of(cuarenta, "P1"), "caida A")
    for change in (lambda: model.objects.update(created_at="2000-01-01T00:00Z"), model.objects.all().delete):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change()


def test_a_sheet_keeps_the_rules_of_its_first_entry(cuarenta):
    enter(match_of(cuarenta, "P1"), "ronda A")
    cuarenta.options = {"ronda": "4"}
    save_settings(cuarenta, "owner")
    assert enter(match_of(cuarenta, "P1"), "ronda B").state.score == (2, 2)
    assert enter(match_of(cuarenta, "P2"), "ronda B").state.score == (0, 4)


def test_a_rolled_back_entry_is_not_remembered(cuarenta):
    match = match_of(cuarenta, "P1")
    with transaction.atomic():
        sheet = log.open_sheet(match)
    with transaction.atomic():
        log.enter(sheet, log.Tap("same", ["caida A"]), ORGANIZER)
        read_match(match)
        transaction.set_rollback(True)
    log.enter(sheet, log.Tap("same", ["caida B"]), ORGANIZER)
    assert read_match(match).state.score == (0, 2)


@pytest.mark.parametrize(
    ("action", "line", "expected", "score"),
    [
        ("void", "", ["ronda A", "limpia A"], (4, 0)),
        ("amend", "Caída A", ["ronda A", "caida A", "limpia A"], (6, 0)),
        ("insert", "ronda B", ["ronda A", "ronda B", "caida B", "limpia A"], (4, 4)),
    ],
)
def test_a_correction_is_one_more_row(cuarenta, action, line, expected, score):
    match = match_of(cuarenta, "P1")
    enter(match, "ronda A", "caida B", "limpia A")
    reading = correct(match, action, 2, line)
    assert (lines(reading), reading.summary.score, reading.ledger.length) == (expected, score, 4)
    assert read_acta(acta_of(reading)).state.score == score
    assert lines(enter(match, "deshacer")) == expected[:-1]


def test_the_history_says_what_was_replaced(cuarenta):
    match = match_of(cuarenta, "P1")
    enter(match, "caida A", "limpia B", "caida B", "deshacer")
    correct(match, "amend", 1, "limpia A", JUDGE)
    reading = correct(match, "void", 5)
    assert [(change.author, change.sentence) for change in corrections_made(reading)] == [
        ("owner", "Tachado: «Limpia, P1»"),
        ("judge", "«Caída, P1» se cambió por «Limpia, P1»"),
        ("owner", "Deshecho: «Caída, P4»"),
    ]


def test_a_correction_that_breaks_a_later_entry_names_it(cuarenta):
    match = match_of(cuarenta, "P1")
    enter(match, "caida A", "reparto", "ronda B")
    with pytest.raises(LaterEntryRefused) as raised:
        correct(match, "void", 2)
    assert (raised.value.number, str(raised.value.entry), raised.value.refusal.code) == (
        3,
        "ronda B",
        "ronda_too_late",
    )
    with refused("malformed"):
        correct(match, "amend", 2, "deshacer")
    assert read_match(match).ledger.length == 3


@pytest.fixture
def final_begun(cuarenta):
    for name in ("P1", "P2"):
        enter(match_of(cuarenta, name, round__number=1), "parcial 40-20", "parcial 40-30")
    enter(final(cuarenta), "caida A")
    return match_of(cuarenta, "P1", "P4")


def test_a_score_is_corrected_at_any_time_if_the_winner_stays(cuarenta, final_begun):
    assert correct(final_begun, "amend", 2, "parcial 40-36", JUDGE).summary.points == (80, 56)
    assert (final(cuarenta).a.name, final(cuarenta).score) == ("P1", (2, 0))


def test_only_the_organizer_changes_a_winner_who_is_playing_on(cuarenta, final_begun):
    consent = Consent("owner", [final(cuarenta).id])
    with refused("next_match_begun"):
        enter(final_begun, "deshacer", scorer=JUDGE, consent=consent)
    with pytest.raises(WouldVoidPlay) as preview:
        correct(final_begun, "amend", 2, "resultado 1-2")
    assert list(preview.value.matches.values()) == ["Final: P1 – P2"]
    assert read_match(final_begun).ledger.length == 2

    correct(final_begun, "amend", 2, "resultado 1-2", consent=consent)
    assert (final(cuarenta).a.name, final(cuarenta).state, final(cuarenta).score) == ("P4", "ready", (0, 0))
    voided = Sheet.objects.get(match=final(cuarenta).id)
    assert [row.line for row in voided.log.all()] == ["caida A"]
    assert cuarenta.events.get(action="match_voided").details == {"match": "Final: P1 – P2"}
    with refused("stale"):
        log.enter(voided, log.Tap("late", ["caida B"]), JUDGE)


def test_a_voided_match_starts_afresh_even_with_the_same_pairs(cuarenta, final_begun):
    enter(final_begun, "deshacer", "parcial 40-10", consent=Consent("owner", [final(cuarenta).id]))
    assert enter(final(cuarenta), "limpia B").state.score == (0, 2)


def test_taps_queued_for_a_match_survive_an_undo_and_redo_before_it(cuarenta):
    for name in ("P1", "P2"):
        enter(match_of(cuarenta, name, round__number=1), "resultado 2-0")
    sheet = log.open_sheet(match_of(cuarenta, "P1", "P2"))
    enter(match_of(cuarenta, "P1", "P4"), "deshacer", "resultado 2-1")
    assert log.enter(sheet, log.Tap("queued", ["caida A"], after=""), JUDGE).summary.score == (2, 0)


def test_one_undo_on_a_tablet_takes_back_one_whole_tap():
    sheet = log.open_sheet(match_of(TournamentFactory(), "P1"))
    for number, line in enumerate(["mano A:2 B:1", "mano B:4 A:3", "deshacer"]):
        reading = log.enter(sheet, log.Tap(f"tap-{number}", [line], is_shorthand=True), JUDGE)
    assert reading.state.score == (2, 1)
    assert log.enter(sheet, log.Tap("tap-3", ["deshacer"], is_shorthand=True), JUDGE).state.score == (0, 0)


def tap(match, *taps, scorer=JUDGE):
    sheet = log.open_sheet(match)
    for line in taps:
        reading = log.enter(sheet, log.Tap(f"tap-{uuid.uuid4().hex}", [line], is_shorthand=True), scorer)
    return reading


@pytest.mark.parametrize(
    ("game", "taps"),
    [
        ("cuarenta", ["segunda ronda B", "caida B", "caida A", "veo A anula", "limpia A", "veo A procede-y-deshace"]),
        ("cuarenta", ["parcial 20-40", "marcador 10-38", "caida B", "veo A anula", "carton-y-falla 34 0 A"]),
        ("truc", ["mano A:2 B:1", "truc A", "nota señas", "retruc B", "mano A:1 B:2", "mano - A:fora"]),
        ("truc", ["truc B", "mano A:4 -", "quiero A", "mano - B:2", "baza A", "mano B:falta -"]),
    ],
)
def test_each_undo_gives_exactly_the_state_before_a_tap(game, taps):
    match = match_of(TournamentFactory(game=game), "P1")
    seen = [read_match(match), *(tap(match, line) for line in taps)]
    for line, before in reversed(list(zip(taps, seen, strict=False))):
        for again in (["deshacer"], [line, "deshacer"]):
            reading = tap(match, *again)
            assert (lines(reading), reading.state) == (lines(before), before.state)
    assert differences(contents_of(match.tournament)) == []


def test_an_entry_that_came_back_is_not_listed_as_undone(cuarenta):
    match = match_of(cuarenta, "P1")
    reading = tap(match, "caida B", "caida A", "veo A anula")
    assert [change.sentence for change in corrections_made(reading)] == ["Deshecho: «Caída, P1»"]
    reading = tap(match, "deshacer")
    assert [change.sentence for change in corrections_made(reading)] == ["Deshecho: «El veo anula la captura, P1»"]
    assert corrections_made(tap(match_of(TournamentFactory(), "P1"), "truc A", "mano A:1 A:1")) == []


def test_the_actas_undo_voids_one_entry_of_a_tap(cuarenta):
    match = match_of(cuarenta, "P1")
    tap(match, "caida B", "caida A", "veo A anula")
    assert lines(enter(match, "deshacer")) == ["caida B"]
    assert lines(tap(match, "deshacer")) == []


def test_undo_leaves_out_what_a_correction_has_left_no_place_for(cuarenta):
    match = match_of(cuarenta, "P1")
    tap(match, "parcial 20-40", "marcador 20-30", "caida B", "caida A", "veo A anula")
    correct(match, "amend", 2, "marcador 20-38")
    assert lines(tap(match, "deshacer")) == ["parcial 20-40", "marcador 20-38", "caida B"]


@pytest.mark.parametrize(
    "afterwards",
    [
        lambda match: enter(match, "nota disputed", scorer=JUDGE),
        lambda match: correct(match, "void", 1),
        lambda match: correct(match, "amend", 2, "parcial 40-36", JUDGE),
        lambda match: enter(match, "deshacer", "nota señas", "parcial 40-30", scorer=JUDGE),
        lambda match: enter(match, "deshacer", "decide B señas"),
    ],
)
def test_only_confirm_confirms_a_match_that_players_ended(cuarenta, afterwards):
    match = match_of(cuarenta, "P1")
    enter(match, "caida A", "parcial 40-20", "parcial 40-30", scorer=PLAYERS)
    reading = afterwards(match)
    assert (reading.summary.awaits_confirmation, final(cuarenta).a.name) == (True, None)
    assert differences(contents_of(cuarenta)) == []
    log.confirm_result(reading.sheet, reading.ledger.length, "owner")
    assert enter(match, "nota visto", scorer=JUDGE).summary.state == "done"


def test_a_players_result_that_the_organizer_types_again_still_awaits_confirmation(cuarenta):
    match = match_of(cuarenta, "P1")
    enter(match, "resultado 2-0", scorer=PLAYERS)
    enter_result(match, "1-2", None, ORGANIZER, again=True)
    assert (read_match(match).summary.awaits_confirmation, final(cuarenta).a.name) == (True, None)


def test_a_match_that_players_began_and_a_judge_ended_waits_for_confirm_and_is_closed_to_them(cuarenta):
    match = match_of(cuarenta, "P1")
    enter(match, "parcial 40-20", scorer=PLAYERS)
    reading = enter(match, "parcial 40-30", scorer=JUDGE)
    sheets.take_over(reading.sheet, "phone", PLAYERS)
    with refused("reported"):
        enter(match, "deshacer", scorer=PLAYERS)
    assert (reading.summary.awaits_confirmation, final(cuarenta).a.name) == (True, None)


def test_a_result_that_players_kept_counts_once_confirmed(cuarenta):
    match = match_of(cuarenta, "P1")
    reading = enter(match, "resultado 2-0", scorer=PLAYERS)
    assert (reading.summary.state, reading.summary.awaits_confirmation, final(cuarenta).a.name) == ("live", True, None)
    with refused("stale"):
        log.confirm_result(reading.sheet, 0, "owner")
    log.confirm_result(reading.sheet, 1, "owner")
    assert final(cuarenta).a.name == "P1"
    with refused("confirmed"):
        enter(match, "deshacer", scorer=PLAYERS)


def test_agreed_rules_hold_for_one_match_and_freeze():
    tournament = TournamentFactory(open_options=["envido_cap", "deck"])
    sheet = log.open_sheet(match_of(tournament, "P1"))
    with refused("option_closed"):
        sheets.agree(sheet, {"joc_fora": "cama"}, "", JUDGE)
    sheets.agree(sheet, {"deck": "26", "envido_cap": "yes"}, "sin señas", JUDGE)
    acta = acta_of(enter(match_of(tournament, "P1"), "baza 2o 7c 4o 4c"))
    assert "agreed: deck = 26; sin señas\n" in acta
    assert read_acta(acta).refusal is None
    with refused("rules_frozen"):
        sheets.agree(sheet, {"deck": "22"}, "", JUDGE)
    with refused("no_such_card"):
        enter(match_of(tournament, "P2"), "baza 2o 7c 4o 4c")


def test_a_match_holds_two_thousand_entries_and_has_a_limit(cuarenta):
    sheet = log.open_sheet(match_of(cuarenta, "P1"))
    assert log.enter(sheet, log.Tap("many", ["nota x"] * 5000), ORGANIZER).ledger.length == 5000
    with pytest.raises(Problem, match="5000"):
        log.enter(sheet, log.Tap("more", ["nota x"]), ORGANIZER)


def test_an_archived_tournament_takes_no_entry(cuarenta):
    set_archived(cuarenta, True, "owner")
    with refused("archived"):
        enter(match_of(cuarenta, "P1"), "caida A")


def test_friendlies_are_limited_by_the_hour():
    allow_friendlies(True)
    Sheet.objects.bulk_create(Sheet(game="truc") for _ in range(299))
    sheets.start_friendly("truc", "liga", "Uno", "Dos")
    with refused("too_many_friendlies"):
        sheets.start_friendly("truc", "liga", "Uno", "Dos")


def test_an_agreement_that_the_organizer_has_since_ruled_out_is_dropped():
    tournament = TournamentFactory(options={"joc_fora": "cama"}, open_options=["joc_fora"])
    sheets.agree(log.open_sheet(match_of(tournament, "P1")), {"joc_fora": "match"}, "", JUDGE)
    tournament.options["play_all"] = "yes"
    save_settings(tournament, "owner")
    reading = enter(match_of(tournament, "P1"), "gana A")
    assert (reading.state.rules["joc_fora"], reading.sheet.agreed_options) == ("cama", {})
