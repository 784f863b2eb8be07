import pytest

from tournament.rosters.reader import read_text
from tournament.rosters.roster import NoticeCode, RosterNotice


def read(text):
    roster = read_text(text)
    assert roster.columns == roster.headers == roster.sample == ()
    return [pair.name for pair in roster.pairs], [(notice.code, notice.line) for notice in roster.notices]


@pytest.mark.parametrize(
    "names",
    [
        ["40", "4 Vols", "Dos, por guapo", "Ñaño / Ñaña"],
        ["40"],
        ["Dos, por guapo"],
        ["4 Vols", "7 de Oros", "3 Treses"],
        ["1º de Mayo", "Los Chullas", "3-4-5", "2.0"],
        ["Pareja 1", "Pareja 2", "Club de la Pelea"],
        ["Los Chullas", "Bases Llenas", "Las Guaguas"],
        ['"Los" Chullas', 'Las "Guaguas"', "=Empate"],
    ],
)
def test_a_plain_list_is_taken_as_written(names):
    assert read("\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    "mark", ["{}. ", "{}.- ", "{}) ", "({}) ", "{} - ", "{}.\t", "{}\ufe0f\u20e3 ", "*{}.* ", "- ", "•\t", "* "]
)
def test_numbers_and_bullets_come_off(mark):
    names = ["40", "4 Vols", "Dos, por guapo"]
    assert read("\n".join(mark.format(place) + name for place, name in enumerate(names, 1))) == (names, [])


@pytest.mark.parametrize(
    ("text", "names", "notices"),
    [
        ("1 Sol\n2 Mar", ["Sol", "Mar"], [("numbering_guessed", 1)]),
        ("1. Sol\n2 Mar\n3.40\n4. Luz", ["Sol", "Mar", "40", "Luz"], []),
        ("Dos, por guapo\nTres, por feo", ["Dos, por guapo", "Tres, por feo"], [("commas_kept", 1)]),
        (
            "Parejas:\nSol\nMar\nNORMAS\n1. Una\n2. Otra",
            ["Sol", "Mar"],
            [("title_left_out", 1), ("text_after_list", 4)],
        ),
        ("1. Sol\n2. Mar\nOjo\n1. Una\n2. Otra", ["Sol", "Mar"], [("text_after_list", 3)]),
        ("1. Sol\nya pagó\n2.\n3. Mar", ["Sol", "Mar"], [("line_left_out", 2), ("empty_place", 3)]),
        ("Fiestas\n\nSol\nMar", ["Fiestas", "Sol", "Mar"], [("maybe_not_a_pair", 1)]),
        ("Nombre, teléfono:\n1. Sol\n2. Mar", ["Sol", "Mar"], [("title_left_out", 1)]),
        ("[20/11/26, 9:14] Ana: Sol\n[20/11/26, 9:15] Pep: Mar", ["Sol", "Mar"], [("chat_stamps_removed", 1)]),
        ('Pareja\n"Dos, por guapo"\nSol;;', ["Dos, por guapo", "Sol"], [("title_left_out", 1)]),
        ("1. \x1b[32mSol\x1b[0m\n2. *Mar*", ["Sol", "Mar"], []),
        ("MuÃ±oz", ["MuÃ±oz"], [("garbled_text", 1)]),
    ],
)
def test_what_is_left_out_or_doubtful_is_reported(text, names, notices):
    assert read(text) == (names, notices)


def test_rules_before_the_list_are_left_out():
    names, notices = read("Normas:\n1. Una\n2. Otra\nParejas:\n1. Sol\n2. Mar")
    assert (names, notices) == (["Sol", "Mar"], [("title_left_out", line) for line in (1, 2, 3, 4)])


def test_a_phone_does_not_stay_in_the_public_name():
    roster = read_text("1. Ana y Luis - 099 000 0001")
    assert (roster.pairs[0].name, roster.pairs[0].phone) == ("Ana y Luis", "099 000 0001")
    assert [notice.code for notice in roster.notices] == [NoticeCode.PHONE_IN_NAME]


def test_duplicates_are_kept_and_flagged():
    roster = read_text("1. Ñaño / Ana\n2. Sol\n2. ana y nano")
    assert [pair.number for pair in roster.pairs] == [1, 2, None]
    assert roster.notices == (
        RosterNotice(NoticeCode.DUPLICATE_NUMBER, 3, {"number": 2, "first_line": 2}),
        RosterNotice(NoticeCode.DUPLICATE_PAIR, 3, {"name": "ana y nano", "first_line": 1}),
    )
