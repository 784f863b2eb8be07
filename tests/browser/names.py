"""Provides names that are hard to fit, and a script that finds any text that is cut off."""

LONG_TITLE = (
    "Campionat de truc de les Festes Majors de Sant Antoni del Porquet i de la Mare de Déu del Pilar de Benimàmet, 2027"
)
HARD_NAMES = [
    "María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio",
    *("Falla Plaça del Pilar A", "Falla Plaça del Pilar B", "Ñoños", "Àngel i Òscar"),
    *("Comissió de la Falla Plaça del Pilar i Adjacents", "Los Chullas", "Vicent Ferrandis / Marcel·lí Alòs"),
]
SPILLS = """() => [...document.querySelectorAll("[data-fit], .name, .slide, .hall-side, .strip")].filter(
    (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight * 1.01 + 4
).map((each) => each.outerHTML.slice(0, 120))"""


def hard_names(count):
    rounds = (divmod(place, len(HARD_NAMES)) for place in range(count))
    return [f"{HARD_NAMES[place]} {again or ''}".strip() for again, place in rounds]
