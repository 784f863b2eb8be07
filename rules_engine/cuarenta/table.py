"""Defines Cuarenta's point table and options."""

from dataclasses import dataclass

from rules_engine.errors import HOUSE_RULE
from rules_engine.options import MATCH_OPTIONS, Option, Rules

TARGET = 40  # rule 1b
ONLY_CAIDA_FROM = 38  # the note to rule 10
PERRO = 10
TANTO = 2
DECK = 40
MAX_CAPTURES = 20
CARDS_PER_CAPTURE = 2
RONDAS_PER_DEAL = 2
CARTON_CARDS = 20  # rule 10h
CARTON_POINTS = 6
LOW_COUNT = 30

OPTIONS = (
    *MATCH_OPTIONS,
    Option("finish", ("jump", "stop_at_38"), asked=True),
    Option("carton_barred_from", ("38", "30", "32"), asked=True),
    Option("ronda_barred_from", ("38", "30", "32")),
    Option("limpia_barred_from", ("38", "30", "32"), is_variant=True),
    Option("ronda", ("2", "4")),
    Option("doble_ronda", ("4", "2", "chica")),
    Option("caida_y_limpia", ("2", "4")),
    Option("mal_reparto", ("10", "2", "chica")),
    Option("majority", ("2", "0")),
    Option("dada", ("2", "0"), is_variant=True),
    Option("tie_at_20", ("2", "6", "0")),
    Option("pedir_mal", ("subtract", "give")),
    Option("zapateria", ("first", "any", "off")),
)
PRESETS = {
    "quito-2006": {},
    "casera": {"carton_barred_from": "30", "ronda_barred_from": "30", "doble_ronda": "chica"},
}


@dataclass(frozen=True, slots=True)
class Claim:
    """Describes a row of the point table."""

    rule: str
    option: str = ""  # the one that sets its worth; without one it is a tanto
    barred_by: str = ""
    is_caida: bool = False

    def worth(self, rules: Rules) -> int | None:
        """Returns the claim's points, or None if it wins the chica outright."""
        if not self.option:
            return TANTO
        return None if rules[self.option] == "chica" else rules.number(self.option)


CLAIMS = {
    "caida": Claim("4a", is_caida=True),
    "limpia": Claim("6b", barred_by="limpia_barred_from"),
    "caida-y-limpia": Claim("6a", "caida_y_limpia", is_caida=True),
    "ronda": Claim("5a", "ronda", "ronda_barred_from"),
    "doble-ronda": Claim("5c", "doble_ronda", "ronda_barred_from"),
    "veo": Claim("3b"),
    "pedir-mal": Claim("8"),
    "mal-reparto": Claim("2", "mal_reparto"),
    "falla": Claim("7", barred_by="carton_barred_from"),
    "majority": Claim("10f", "majority", "carton_barred_from"),
    "dada": Claim("10g", "dada", "carton_barred_from"),
    "carton": Claim("10h", barred_by="carton_barred_from"),
    "premio": Claim(HOUSE_RULE),
}
CAPTURES = ("caida", "limpia", "caida-y-limpia")


def carton_points(cards: int) -> int:
    """Returns six for twenty cards and one for each further card, rounded up to even (rule 10h)."""
    points = CARTON_POINTS + cards - CARTON_CARDS
    return points + points % 2
