"""The engine's games, presets and options in words, for set-up forms and rules pages."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from rules_engine.options import Option

GAME_NAMES = {"cuarenta": "Cuarenta", "truc": "Truc"}
PRESETS = {
    "quito-2006": _("Quito 2006: the championship rulebook"),
    "casera": _("Casera: no cartón or ronda from 30, and a doble ronda wins the chica"),
    "campeonato": _("Championship: the best of three camas"),
    "liga": _("League: all three camas are played"),
}

_YES_NO = {"yes": _("Yes"), "no": _("No")}

# Each option's question, and those of its values that are not plain figures.
OPTIONS: dict[str, tuple[Promise | str, dict[str, Promise | str]]] = {
    "games_to_win": (
        _("Length of a match"),
        {
            "1": _("A single game"),
            "2": _("Best of three"),
            "3": _("Best of five"),
            "4": _("Best of seven"),
            "5": _("Best of nine"),
        },
    ),
    "play_all": (_("Play every game, even once the match is decided"), {**_YES_NO}),
    "finish": (
        _("From below 38, a pair reaches 40"),
        {"jump": _("With any points"), "stop_at_38": _("Only with a caída: other points stop at 38")},
    ),
    "carton_barred_from": (_("The count no longer scores from"), {}),
    "ronda_barred_from": (_("Rondas no longer score from"), {}),
    "ronda": (_("A ronda is worth"), {}),
    "doble_ronda": (_("A doble ronda is worth"), {"chica": _("The chica")}),
    "caida_y_limpia": (_("A caída y limpia is worth"), {}),
    "mal_reparto": (_("A misdeal gives the rival"), {}),
    "majority": (_("The larger pile, under 20 cards, is worth"), {}),
    "tie_at_20": (_("At 20 cards each, the next dealer gets"), {}),
    "pedir_mal": (_("A false claim"), {"subtract": _("Takes 2 off the pair"), "give": _("Gives 2 to the rival")}),
    "zapateria": (
        _("A zapatería loses the match"),
        {"first": _("In the first chica"), "any": _("In any chica"), "off": _("Never")},
    ),
    "piedras": (_("Piedras in a cama"), {}),
    "buenas_from": (_("Exactly half a cama is"), {"after_half": _("Still malas"), "half": _("Already buenas")}),
    "deck": (_("Deck"), {"22": _("22 cards"), "26": _("26 cards, with the twos")}),
    "joc_fora": (_("A joc fora wins"), {"match": _("The match"), "cama": _("The cama")}),
    "envido_calls": (
        _("Envido calls before only the falta is left"),
        {"any": _("No limit"), "0": _("Played without envido")},
    ),
    "envido_cap": (_("An envido pays at most what the leader lacks"), {**_YES_NO}),
    "falta_in_malas": (
        _("With both pairs in malas, a falta wins"),
        {"cama": _("The cama"), "gap": _("What the leader lacks")},
    ),
    "must_accept": (_("An envido must be accepted when the leader lacks one"), {**_YES_NO}),
    "envido_opener": (
        _("Who may call the envido"),
        {"second": _("The second player of a pair"), "anyone": _("Anyone")},
    ),
    "three_pardas": (
        _("After three pardas"),
        {"redeal": _("The hand is dealt again"), "mano": _("The mano's pair wins")},
    ),
}


def option_label(name: str) -> str:
    return str(OPTIONS[name][0])


def value_label(name: str, value: str) -> str:
    return str(OPTIONS[name][1].get(value, value))


def option_choices(option: Option) -> list[tuple[str, str]]:
    values = sorted(option.values, key=int) if all(map(str.isdigit, option.values)) else option.values
    return [(value, value_label(option.name, value)) for value in values]


def described(options: dict[str, str]) -> list[tuple[str, str]]:
    return [(option_label(name), value_label(name, value)) for name, value in options.items()]
