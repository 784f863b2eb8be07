"""Makes calendars to paste. It needs no Django, so that the benchmark can use it."""

import random
from datetime import datetime

from tournament.formats.groups import berger_rounds

TOWNS = ("Alcàsser", "l'Alcúdia", "Benifaió", "Carcaixent", "Guadassuar", "Massalavés", "Xàtiva", "Ontinyent")
CLUBS = ("Societat Musical", "Penya El Trinquet", "Unió Excursionista")


def club_names(count):
    return [f"{CLUBS[number // len(TOWNS)]} de {TOWNS[number % len(TOWNS)]}" for number in range(count)]


def as_text(rows):
    return "\n".join("; ".join(map(str, row)) for row in rows)


def another_calendar(names, legs, seed):
    """Returns a whole calendar that is unrelated to the draw. Each match has a day, an hour and a venue of its own."""
    chance, rows = random.Random(seed), []
    order = chance.sample(range(len(names)), len(names))
    for number, pairings in enumerate(berger_rounds(order, legs), 1):
        for home, away in pairings:
            day = datetime.fromordinal(datetime(2027, 1, 8).toordinal() + 7 * number + chance.randrange(3))
            when = f"{day:%d/%m/%Y} {chance.randint(17, 22)}:30"
            rows.append((number, when, f"Casal de {names[home]}", names[home], names[away]))
    return rows
