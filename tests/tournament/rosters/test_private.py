import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournament.rosters.private import Sifted, sift
from tournament.rosters.reader import read_text
from tournament.rosters.roster import Pair

PHONES = [
    *("622333444", "622 333 444", "622 33 34 44", "622.33.34.44", "622-333-444", "622 - 333 - 444", "622/333/444"),
    *("96 123 45 67", "+34622333444", "+34 622 33 34 44", "(+34) 622 333 444", "0034 622 333 444", "34 622333444"),
    *("0991234567", "099 123 4567", "+593 99 123 4567", "+593 (0)99 123 4567", "(02) 234-5678", "2345678", "234-5678"),
    *("+44 7911 123456", "+1 (212) 555-0187", "06 12 34 56 78", "62233344", "6223334445", "６２２３３３４４４"),
    *("622 33 2019", "600 000 000", "622.333.444"),
]
DOCUMENTS = [
    *("12345678Z", "12345678-Z", "12345678 z", "12.345.678-Z", "12 345 678 Z", "1234567L", "X1234567L", "Y-1234567-X"),
    *("1712345675", "171234567-5", "PAA123456"),
]
PLACES = [
    *("{} Begoña Peñalver y Ximo Llàcer", "Begoña Peñalver {} y Ximo Llàcer", "Begoña Peñalver ({}) y Ximo Llàcer"),
    *("Begoña Peñalver y Ximo Llàcer {}", "Begoña Peñalver y Ximo Llàcer - {}.", "Begoña Peñalver y Ximo Llàcer [{}]"),
    *("{}: Begoña Peñalver y Ximo Llàcer", "Begoña Peñalver, {}, y Ximo Llàcer", "Begoña Peñalver y Ximo Llàcer, {}"),
]


@pytest.mark.parametrize("place", PLACES)
def test_a_number_comes_out_wherever_it_stands_and_however_it_is_written(place):
    name = "Begoña Peñalver y Ximo Llàcer"
    assert [sift(place.format(each)) for each in PHONES] == [Sifted(name, (each,)) for each in PHONES]
    assert [sift(place.format(each)) for each in DOCUMENTS] == [Sifted(name, (), (each,)) for each in DOCUMENTS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Toni y Vicent (tel. 655 66 77 88)", Sifted("Toni y Vicent", ("655 66 77 88",))),
        ("Toni y Vicent tel (655667788)", Sifted("Toni y Vicent", ("655667788",))),
        ("Toni y Vicent 📞655667788", Sifted("Toni y Vicent", ("655667788",))),
        ("Toni655667788 y Vicent", Sifted("Toni y Vicent", ("655667788",))),
        ("Toni (Muro, mòbil: 655667788) i Vicent", Sifted("Toni (Muro) i Vicent", ("655667788",))),
        ("Toni i Vicent (Muro, 655667788)", Sifted("Toni i Vicent (Muro)", ("655667788",))),
        ("Toni i Vicent (655667788, Muro)", Sifted("Toni i Vicent (Muro)", ("655667788",))),
        ("Toni i Vicent (655667788 pagat)", Sifted("Toni i Vicent", ("655667788",), remark="pagat")),
        ("Toni i Vicent 655 667 788 20€", Sifted("Toni i Vicent", ("655 667 788",), remark="20€")),
        ("Toni 655667788 / Vicent 644555666", Sifted("Toni / Vicent", ("655667788", "644555666"))),
        ("Toni 655667788, Vicent 644555666", Sifted("Toni, Vicent", ("655667788", "644555666"))),
        ("Los Primos 655 667 788 644 555 666", Sifted("Los Primos", ("655 667 788", "644 555 666"))),
        ("Los Primos (655667788 o 644555666)", Sifted("Los Primos", ("655667788", "644555666"))),
        ("Quinta del 85 622 33 34 44", Sifted("Quinta del 85", ("622 33 34 44",))),
        ("Falla 2024 622333444", Sifted("Falla 2024", ("622333444",))),
        ("Inés C.I. 0912345675 cel 0991234567", Sifted("Inés", ("0991234567",), ("0912345675",))),
        ("Inés DNI 12345678 y Rosa", Sifted("Inés y Rosa", (), ("12345678",))),
        ("Inés 12345678Z 622333444", Sifted("Inés", ("622333444",), ("12345678Z",))),
        ("Inés y Sol NIE X-1234567-L", Sifted("Inés y Sol", (), ("X-1234567-L",))),
        ("Inés y Sol (NIE X-1234567-L)", Sifted("Inés y Sol", (), ("X-1234567-L",))),
        ("Inés y Sol 622333444 pendiente de pago", Sifted("Inés y Sol", ("622333444",), remark="pendiente de pago")),
        ("Inés 622333444 no ha pagado, debe 10€", Sifted("Inés", ("622333444",), remark="no ha pagado, debe 10€")),
        ("Inés 622333444 (llamar por la tarde)", Sifted("Inés", ("622333444",), remark="llamar por la tarde")),
        ("622333444 La Noche", Sifted("La Noche", ("622333444",))),
        ("Inés pasaporte: ab123456", Sifted("Inés", (), ("ab123456",))),
    ],
)
def test_what_is_left_reads_as_a_name(text, expected):
    assert sift(text) == expected


@pytest.mark.parametrize(
    "name",
    [
        *("Quinta del 1985", "Falla 2024-2025", "Campeones 2019 2021 2023", "Curso 20242025", "Los del 1978 y 1982"),
        *("Los 40 Principales", "007", "3-4-5", "1 2 3 4 5 6 7 8 9", "40-38-12-9", "Los del 1.000.000", "100 200 300"),
        *("Boda 06/10/2026 9:30", "Nacidos el 9-10-1975", "CP 46001", "Los 70 80 90 2000", "Cel Blau 2025", "R2D2"),
        *("Móvil 1", "Peña nº 12", "UPV2024", "FC202425", "Temporada 2024/25", "Promoción 1998-2002 B", "3,1416"),
    ],
)
def test_years_and_other_figures_stay(name):
    assert sift(name) == Sifted(name)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(*[st.text("aYñ ()[]-.,/+:0169✅", max_size=12)] * 2)
def test_no_surroundings_keep_a_phone_in_public(before, after):
    assert "622333444" not in sift(f"{before} 622333444 {after}").public


def test_a_list_from_a_chat():
    roster = read_text(
        "1. *Los Ñaños* 0991234567\n2. Pepe y Juan 622333444 pagado\n3. Marta 633444555 y Rosa 644555666\n"
        "4. 677888999\n5. Eva y Sara 688999000 ✅\n6. Àngel i Empar 12345678Z"
    )
    assert [(pair.name, pair.phone, pair.document) for pair in roster.pairs] == [
        ("Los Ñaños", "0991234567", ""),
        ("Pepe y Juan", "622333444", ""),
        ("Marta y Rosa", "633444555 / 644555666", ""),
        ("Eva y Sara", "688999000", ""),
        ("Àngel i Empar", "", "12345678Z"),
    ]
    assert [(notice.line, notice.code) for notice in roster.notices] == [
        *((1, "phone_in_name"), (2, "phone_in_name"), (2, "remark_left_out"), (3, "phone_in_name")),
        *((3, "phone_in_name"), (4, "line_left_out"), (5, "phone_in_name"), (5, "remark_left_out")),
        (6, "document_in_name"),
    ]


def test_every_public_cell_of_a_table():
    roster = read_text(
        "Jugadores;Suplente;Club;Móvil\n"
        "Núria Peña +34 622333444 / Lluís Gómez X1234567L;Iñaki 633444555;El Pilar (96 123 45 67);622333444"
    )
    players, phones = ("Núria Peña", "Lluís Gómez"), "622333444 / +34 622333444 / 633444555 / 96 123 45 67"
    assert roster.pairs == (
        Pair("Núria Peña / Lluís Gómez", players, "El Pilar", ("Iñaki",), None, phones, "X1234567L", line=2),
    )
