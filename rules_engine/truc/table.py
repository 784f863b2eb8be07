"""Defines Truc's point values and options."""

from rules_engine.options import MATCH_OPTIONS, Option, Rules

SEATS = ("A1", "B1", "A2", "B2")  # in playing order
RUNGS = ("truc", "retruc", "quatre-val", "joc-fora")
JOC_FORA = len(RUNGS)
ENVIDO_STEP = 2
MAX_NAMED_BID = 99
SUIT_BONUS = 20
LADDERS = {"valencia": (1, 2, 3, 4), "balear": (1, 3, 6, 9)}  # what the tricks pay, by the calls accepted

# The rulebook's sections, which it does not number.
CARDS_RULE = "cartas"
ENVIDO_RULE = "envido"
PARDAS_RULE = "pardas"
TRUC_RULE = "truc"

OPTIONS = (
    *MATCH_OPTIONS,
    Option("piedras", ("24", *(str(piedras) for piedras in range(6, 61, 2) if piedras != 24)), asked=True),
    Option("buenas_from", ("after_half", "half"), agreeable=True),  # rule 4
    Option("deck", ("22", "26", "36"), agreeable=True),
    Option("joc_fora", ("match", "cama"), agreeable=True),
    Option("envido_calls", ("any", "2", "0"), agreeable=True),
    Option("envido_cap", ("yes", "no"), agreeable=True),
    Option("falta_in_malas", ("cama", "gap"), agreeable=True),
    Option("must_accept", ("yes", "no"), agreeable=True),
    Option("envido_opener", ("second", "anyone"), agreeable=True),
    Option("three_pardas", ("redeal", "mano"), agreeable=True),
    Option("envido_amounts", ("no", "yes"), agreeable=True, is_variant=True),
    Option("ladder", tuple(LADDERS), agreeable=True, is_variant=True),
)
PRESETS = {
    "campeonato": {},
    "liga": {"play_all": "yes", "joc_fora": "cama"},
    "balear": {
        **{"ladder": "balear", "deck": "36", "joc_fora": "cama"},
        **{"three_pardas": "mano", "envido_cap": "no", "must_accept": "no"},
    },
}


def in_buenas(rules: Rules, piedras: int) -> bool:
    half = rules.target // 2
    return piedras > half or (piedras == half and rules["buenas_from"] == "half")


def truc_amounts(rules: Rules) -> tuple[int, ...]:
    return LADDERS[rules["ladder"]]


def rung_worth(rules: Rules, rung: int) -> int | None:
    """Returns what the tricks are worth once `rung` calls are accepted, or None for the joc fora."""
    return None if rung == JOC_FORA else truc_amounts(rules)[rung]
