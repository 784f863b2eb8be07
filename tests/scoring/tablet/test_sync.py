"""What the server makes of a tablet's batch, and what it tells the tablet."""

import pytest

from scoring.models import Sheet
from scoring.sheets.selectors.sheets import read_match
from scoring.sheets.services import batches
from scoring.transfer.selectors import contents_of
from tests.factories import TournamentFactory, enter, judge_client, match_of, summaries
from tests.forms import press
from tests.tablets import TabletClient
from tournament.accounts.services.accounts import allow_friendlies
from tournament.entrants.services.entrants import substitute
from tournament.models import AuditEvent
from tournament.rosters.roster import Pair
from tournament.stages.services.draws import advance, take_back

pytestmark = pytest.mark.django_db


@pytest.fixture
def hall():
    pairs = [Pair(f"Guamán {number} / Peñarroja {number}") for number in range(4)]
    return TournamentFactory(game="cuarenta", pairs=pairs, tables=2)


def tablet_at(tournament, table=1, **link):
    return TabletClient(judge_client(tournament, **link), f"/judge/{tournament.slug}/table/{table}/")


def refusal(reply):
    return reply["refusal"]["code"]


def test_a_batch_counts_once_however_much_of_it_arrived_before(hall):
    tablet = tablet_at(hall)
    taps = tablet.made("caida A", "limpia B", "deshacer", "carton-y-falla 40 0 A")
    for sent in (taps[:2], taps, taps, [*taps, taps[-1]]):
        tablet.copy["rows"] = []  # as if every reply had been lost
        assert "refusal" not in tablet.sync(sent)
    assert tablet.lines == ["caida A", "limpia B", "deshacer", "carton 40 0", "falla A"]


def test_a_tap_is_acknowledged_by_its_rows_alone(hall):
    tablet = tablet_at(hall)
    tablet.tap("caida A")
    [tap] = tablet.made("limpia A")
    reply = tablet.sync([tap])
    assert (reply.keys(), reply["rows"]) == ({"edition", "kept", "rows"}, [["enter", None, "limpia A", tap["id"]]])


def test_taps_before_a_refused_one_are_kept_and_those_behind_it_wait(hall):
    tablet = tablet_at(hall)
    taps = tablet.made("caida A", "carton 21 21", "limpia B")
    reply = tablet.sync(taps)
    assert (reply["refused"], refusal(reply), tablet.lines) == (taps[1]["id"], "too_many_cards", ["caida A"])


def test_nothing_is_taken_after_another_wrote_or_under_other_names(hall):
    tablet = tablet_at(hall)
    taps = tablet.made("caida A")
    enter(summaries(hall)[0], "limpia B")
    assert (refusal(tablet.sync(taps)), tablet.lines) == ("stale", ["limpia B"])
    taps = tablet.made("caida A")
    substitute(hall.entrants.get(number=1), "Guamán 0", "Núria Col·lell", "owner")
    assert (refusal(tablet.sync(taps)), tablet.copy["players"]["A"]) == ("stale", ["Núria Col·lell", "Peñarroja 0"])


@pytest.mark.parametrize("game", [1, 0], ids=["today's", "of 0.1.0"])
def test_a_tap_does_not_move_to_another_chica_unseen(hall, game):
    tablet = tablet_at(hall)
    reply = tablet.tap(*({"line": line, "game": game} for line in ("marcador 38-20", "caida A", "carton 24 16")))
    assert (refusal(reply), reply["refusal"]["game"], tablet.lines[-1]) == ("other_game", 2, "caida A")
    assert "refusal" not in tablet.tap({"line": "deshacer", "game": 1})


def test_a_total_that_the_server_does_not_get_is_put_to_the_judge(hall):
    tablet = tablet_at(hall)
    reply = tablet.tap({"line": "caida A", "seen": "2-0 (0-0)"}, {"line": "limpia A", "seen": "6-0 (0-0)"})
    assert reply["refusal"]["message"] == "After this tap the tablet showed 6-0 (0-0), but it now gives 4-0 (0-0)."


def test_a_correction_is_audited_and_never_lands_on_another_entry(hall):
    tablet = tablet_at(hall)
    tablet.tap("caida A", "limpia B")
    assert refusal(tablet.tap({"action": "void", "target": 2, "was": "caida A"})) == "no_such_entry"
    tablet.tap({"action": "amend", "target": 1, "was": "caida A", "line": "caida B"})
    assert (summaries(hall)[0].score, AuditEvent.objects.filter(action="entry_corrected").count()) == ((0, 4), 1)


def test_a_winner_is_changed_only_while_nothing_rests_on_it_and_the_tap_that_would_is_named(hall):
    tablet = tablet_at(hall)
    tablet.tap("resultado 2-0")
    enter(summaries(hall)[1], "resultado 2-0")
    enter(summaries(hall)[2], "caida A")
    assert "refusal" not in tablet.tap("deshacer", "resultado 2-1")
    taps = tablet.made("nota Hay protesta", "deshacer", "deshacer", "resultado 0-2")
    reply = tablet.sync(taps)
    assert (reply["refused"], refusal(reply)) == (taps[2]["id"], "next_match_begun")
    assert [summary.games for summary in summaries(hall)] == [(2, 1), (2, 0), (0, 0)]


def test_a_long_batch_is_taken_in_parts(hall, monkeypatch):
    monkeypatch.setattr(batches, "MAX_TAPS", 2)
    tablet = tablet_at(hall)
    taps = tablet.made("caida A", "caida A", "caida B")
    assert ("refusal" in tablet.sync(taps), len(tablet.lines)) == (False, 2)
    tablet.sync(taps[2:])
    assert summaries(hall)[0].score == (4, 2)


def test_keeping_a_match_at_hand_does_not_hold_it_or_reach_past_the_judges_tables(hall):
    tablet, own = tablet_at(hall), tablet_at(hall, 2, tables=[2], name="Empar")
    at_hand = [each.post(each.copy["neighbours"], {"engine": "ready"}).json() for each in (tablet, own)]
    assert [[sheet["facts"]["table"] for sheet in each["sheets"]] for each in at_hand] == [[1, 2], [2]]
    assert [sheet["facts"]["lock"] for sheet in at_hand[0]["sheets"]] == ["", "held"]
    assert sorted(hall.tablets.values_list("judge", "engine")) == [("Empar", "ready"), ("judge", "ready")]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("sync/", {"taps": [{"id": "a\x00", "after": ""}]}),
        ("sync/", {"taps": [{"id": "a", "after": "", "action": "erase"}]}),
        ("sync/", {"held": {"length": -1}}),
        ("sync/", []),
        ("ask/", {"kind": "view"}),
        ("ask/", {"kind": "view", "copy": {"rows": [["void", 1, "", "x"]] * 400}, "taps": []}),
    ],
)
def test_what_cannot_be_read_is_refused_in_words(hall, path, body):
    tablet = tablet_at(hall)
    reply = tablet.post(tablet.page + path, body)
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_request")


def test_the_page_holds_no_data_and_opens_from_the_cache_whatever_the_cookies(hall):
    tablet = tablet_at(hall)
    page = tablet.client.get(tablet.page)
    assert ("Guamán" in page.text, page["Cache-Control"]) == (False, "private, max-age=31536000")
    assert (page.get("Vary"), page.get("Expires")) == ("Accept-Encoding", None)
    files = {name.rpartition("/")[2]: tablet.client.get(name) for name in page.context["settings"]["files"]}
    assert {file["Cache-Control"] for file in files.values()} == {"public, max-age=31536000, immutable"}
    may_compile = [name for name, file in {**files, "": page}.items() if "wasm" in file["Content-Security-Policy"]]
    assert may_compile == ["worker.js"]
    assert tablet.client.get("/tablet/files/earlier/main.js")["Cache-Control"] == "no-cache"


def test_a_friendly_begun_with_no_connection_is_stored_once(hall):
    tablet, key = tablet_at(hall), "0c2f1c1e-8a5b-4f0e-9d57-3a1f6f2b7c11"
    begun = {"key": key, "preset": "casera", "name_a": " Los  Ñaños", "name_b": "\u200b"}
    assert tablet.post("/friendly/begun/", begun).json()["code"] == "no_friendlies"
    allow_friendlies(True)
    assert [tablet.post("/friendly/begun/", begun).json() for _ in range(2)] == [{"key": key}] * 2
    assert [str(sheet) for sheet in Sheet.objects.filter(tournament=None)] == ["Los Ñaños – B"]


@pytest.mark.parametrize("lines", [["reparte A1"], ["reparte A1", "deshacer"], ["gana A", "deshacer"]])
def test_rules_can_be_agreed_until_there_is_play(lines):
    tournament = TournamentFactory(tables=1, open_options=["joc_fora"])
    tablet = tablet_at(tournament)
    tablet.tap(*lines)
    agreement = {"joc_fora": "cama", "assent_A": "on", "assent_B": "on"}
    press(tablet.client, tablet.client.get(f"{tablet.page}agree/"), "Save the agreement", **agreement)
    tablet.sync()
    tablet.tap("mano - A:fora")
    assert read_match(match_of(tournament, "P1", "P4")).state.games == (1, 0)
    assert "can no longer change" in tablet.client.get(f"{tablet.page}agree/").text


def test_seating_is_on_the_sheet_for_whoever_takes_over_and_in_an_export():
    tournament = TournamentFactory(pairs=[Pair("Ana / Andreu"), Pair("Bea / Blai")], tables=1)
    tablet_at(tournament).tap("asientos B al-reves")
    seats = tablet_at(tournament, name="Empar").sync(takes_over=True, wants_view=True)["view"]["forms"]["seats"]
    assert [seat["player"] for seat in seats] == ["Ana", "Blai", "Andreu", "Bea"]
    assert summaries(tournament)[0].state == "ready"
    assert [row["line"] for row in contents_of(tournament)["log"]] == ["asientos B al-reves"]


def test_taps_follow_their_pairs_into_a_draw_made_again_though_it_is_at_another_table(hall):
    tablet, stranger = tablet_at(hall, 2, tables=[2]), judge_client(hall, [2])
    taps = tablet.made("caida A", "limpia A")
    take_back(hall.stages.get(), "owner")
    assert (refusal(tablet.sync(taps)), tablet.copy["successor"]) == ("stale", None)
    advance(hall, "owner")
    pairs = [seat.name for seat in summaries(hall)[1].seats]
    hall.matches.filter(table__number=1).update(table=None)
    hall.matches.filter(table__number=2).update(table=hall.tables.get(number=1))
    own = tablet.copy | {"lock": "", "successor": None}
    tablet.sync()
    [way] = tablet.ask("versions", taps, copy=own, stored=tablet.copy)["ways"].values()
    tablet.copy = tablet.copy["successor"]
    tablet.page = f"/sheet/{tablet.copy['key']}/"
    assert "refusal" not in tablet.sync(tablet.made(*({"line": tap["line"]} for tap in way["taps"])), takes_over=True)
    assert (list(own["names"].values()), summaries(hall)[1].score) == (pairs, (4, 0))
    assert stranger.get(tablet.page).status_code == 403


def test_a_door_is_the_same_for_anybody_and_lets_nobody_in(hall, client):
    link = judge_client(hall).link.get_absolute_url()
    doors = [client.get(page, headers={"X-Door": "1"}) for page in (link, "/j/1-guess/", f"/judge/{hall.slug}/")]
    assert {(door.text, door["Cache-Control"]) for door in doors} == {(doors[0].text, "private, max-age=31536000")}
    assert client.get(f"/judge/{hall.slug}/").status_code == 403
    pages = [client.get(link, follow=True), client.get(f"/judge/{hall.slug}/")]
    assert [(link in page.text, "no-store" in page["Cache-Control"]) for page in pages] == [(True, True), (False, True)]
