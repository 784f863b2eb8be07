"""An acta for a match that has entries, and one that comes in a QR code."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules_engine.packing import MAX_ACTA_BYTES, pack_acta
from scoring.models import LogEntry
from scoring.sheets.selectors.sheets import acta_of, read_match
from tests.factories import JUDGE, TournamentFactory, enter, match_of
from tests.forms import press
from tournament.entrants.services import withdrawals
from tournament.models import Match

LINES = ["caida A", "limpia B", "parcial 40-22", "parcial 40-30"]
ENTER, REPLACE = "Enter the acta", "Replace the sheet's with the acta's"


def acta(*lines, a="P1", b="P4"):
    return "\n".join(["game: cuarenta", f"A: {a}", f"B: {b}", "", *lines, ""])


ACTA = acta(*LINES)


@pytest.fixture
def match(db):
    return match_of(TournamentFactory(game="cuarenta"), "P1", "P4")


def address(match, text=None):
    path = reverse("upload_acta", args=[match.tournament.slug, match.pk])
    return f"{path}?packed={pack_acta(text)}" if text else path


def send(desk, match, text):
    return press(desk, desk.get(address(match)), ENTER, text=text)


def in_force(match):
    return acta_of(read_match(Match.objects.get(pk=match.pk))).partition("\n\n")[2].splitlines()


def rows(match):
    return list(LogEntry.objects.filter(sheet__match=match).values_list("line", flat=True))


def box(page):
    return page.context["form"]["text"].value()


def begin_the_final(match):
    enter(match_of(match.tournament, "P2", "P3"), "resultado 2-0")
    final = match.tournament.matches.get(is_final=True)
    enter(final, "caida A")
    return final


def test_only_the_rest_is_entered_and_twice_counts_once(desk, match):
    enter(match, "caida A = 2", "caida B", "deshacer", scorer=JUDGE)
    assert "Entered the 3 entries that" in send(desk, match, ACTA).text
    assert "nothing to enter" in send(desk, match, ACTA).text
    assert rows(match) == ["caida A = 2", "caida B", "deshacer", *LINES[1:]]
    assert match.tournament.events.filter(action="acta_uploaded").count() == 1


def test_a_difference_is_shown_and_replaced_only_when_asked(desk, match):
    enter(match, "caida A", "caida B", "caida B")
    page = send(desk, match, ACTA)
    for words in ("nothing was entered", "from entry 2 on", "Caída, P4 +2", "Chica 1: 2-4", "Match to P1, 2-0"):
        assert words in page.text
    assert "Caída, P1" not in page.text
    assert (box(page), len(rows(match))) == (ACTA, 3)
    for _twice in range(2):
        assert "have been replaced" in press(desk, page, REPLACE).text
    assert rows(match)[3:] == ["deshacer", "deshacer", *LINES[1:]]
    assert in_force(match) == LINES
    assert match.tournament.events.last().action == "acta_replaced"


def test_a_shorter_acta_is_a_difference(desk, match):
    enter(match, *LINES)
    page = send(desk, match, acta("caida A"))
    assert "No more entries." in page.text
    assert in_force(match) == LINES
    press(desk, page, REPLACE)
    assert in_force(match) == ["caida A"]


@pytest.mark.parametrize("since", [["limpia A"], ["deshacer"], ["deshacer", "caida B"]])
def test_a_sheet_that_has_changed_is_not_replaced(desk, match, since):
    enter(match, "caida B")
    page = send(desk, match, ACTA)
    enter(match, *since)
    page = press(desk, page, REPLACE)
    assert "Someone else has written" in page.text
    assert (box(page), rows(match)) == (ACTA, ["caida B", *since])


def test_another_winner_needs_consent_and_the_same_one_does_not(desk, match):
    enter(match, "resultado 2-1")
    final = begin_the_final(match)
    press(desk, send(desk, match, ACTA), REPLACE)
    assert (in_force(match), in_force(final)) == (LINES, ["caida A"])
    other = acta("resultado 0-2")
    asking = press(desk, send(desk, match, other), REPLACE)
    assert "Void these matches?" in asking.text
    cancelled = press(desk, asking, "Cancel")
    assert (box(cancelled), in_force(match)) == (other, LINES)
    press(desk, press(desk, cancelled, REPLACE), "Yes, go ahead")
    assert (in_force(match), in_force(final)) == (["resultado 0-2"], [])


def test_a_file_that_reopens_the_match_outlasts_the_question(desk, match):
    ended = ["parcial 40-22", "marcador 38-20", "caida A"]
    enter(match, *ended)
    begin_the_final(match)
    file = SimpleUploadedFile("a.acta", acta(*ended, "veo B anula").encode())
    press(desk, press(desk, desk.get(address(match)), ENTER, file=file), "Yes, go ahead")
    assert in_force(match) == [*ended, "veo B anula"]


def test_a_walkover_by_withdrawal_takes_none(desk, match):
    enter(match, "caida A")
    opened = desk.get(address(match, ACTA))
    withdrawals.withdraw(match.tournament.entrants.get(name="P4"), "owner")
    for page in (desk.get(address(match, ACTA)), press(desk, opened, ENTER)):
        assert "A pair has withdrawn" in page.text
        assert box(page) == ACTA
    assert rows(match) == ["caida A"]


def test_the_acta_of_pairs_that_were_seated_before_is_refused(desk, match):
    enter(match, "resultado 2-0")
    final, text = begin_the_final(match), acta(*LINES, b="P2")
    opened = desk.get(address(final, text))
    press(desk, press(desk, send(desk, match, acta("resultado 0-2")), REPLACE), "Yes, go ahead")
    page = press(desk, opened, ENTER)
    assert "seated anew since you saw it" in page.text
    for again in (press(desk, page, ENTER), desk.get(address(final, text))):
        assert "That acta names P1, and this match is P4 – P2" in again.text
        assert box(again) == text
    assert in_force(final) == []


def test_a_sheet_keeps_the_version_that_it_began_under(desk, match):
    enter(match, "caida A")
    assert "sheet began under 2" in send(desk, match, "rules_version: 1\n" + ACTA).text


def test_a_code_shows_its_acta_after_logging_in_and_enters_it_on_the_button(visitor, match):
    enter(match, "caida A")
    login = visitor.get(address(match, ACTA), follow=True)
    page = press(visitor, login, "Log in", username="owner", password="una clave larga")
    for words in ("Match to P1, 2-0", "Chica 2: 40-30", "has already: 1. To be added: 3."):
        assert words in page.text
    assert (box(page), rows(match)) == (ACTA, ["caida A"])
    press(visitor, page, ENTER)
    assert rows(match) == LINES


@pytest.mark.parametrize(
    "typed",
    [
        lambda url: f" {url}\r\n",
        lambda url: f"{url}\r\n{url}\r\n",
        lambda url: f"{url[:-20]}\r\n{url[-20:]}",
        lambda url: url.translate(str.maketrans(":/?=-_", "Ñ-_¡'?")),
    ],
    ids=["scanned", "twice", "wrapped", "spanish keyboard"],
)
def test_the_box_takes_the_address(desk, match, typed):
    send(desk, match, typed(f"http://192.168.1.20:8000{address(match, ACTA)}"))
    assert rows(match) == LINES


def test_an_address_in_a_note_is_only_a_note(desk, match):
    note = f"nota {address(match, ACTA)}"
    send(desk, match, acta(note))
    assert rows(match) == [note]


def test_another_matchs_address_leads_there(desk, match):
    its_own = address(match_of(match.tournament, "P2", "P3"), "game: cuarenta\ncaida A\n")
    page = send(desk, match, f"http://localhost{its_own}")
    assert f'href="{its_own}"' in page.text
    assert not LogEntry.objects.exists()


def test_a_bad_code_says_so(desk, match):
    cut = address(match, ACTA)[:-5]
    assert "damaged or cut short" in desk.get(cut).text
    page = send(desk, match, cut)
    assert "damaged or cut short" in page.text
    assert box(page) == cut
    assert "too large" in desk.get(address(match, "a" * (MAX_ACTA_BYTES + 1))).text


def test_the_upload_is_offered_for_a_match_with_play(desk, match):
    slug = match.tournament.slug
    enter(match, "caida A")
    assert address(match) in desk.get(reverse("data", args=[slug])).text
    for line in ("caida B", "resultado 2-0"):
        enter(match, line)
        assert address(match) in desk.get(reverse("desk_match", args=[slug, match.pk])).text
