"""Holds Truc's vocabulary."""

from rules_engine.entries import Entry
from rules_engine.errors import Code, Notice
from rules_engine.sides import Side
from rules_engine.state import Ending
from rules_engine.truc.cards import AMO, MADONA, trick_winner
from rules_engine.truc.envido import NOT_SHOWN, tantos_of
from rules_engine.truc.seats import AS_LISTED
from rules_engine.truc.table import CARDS_RULE, ENVIDO_RULE, PARDAS_RULE, SEATS, TRUC_RULE
from rules_engine.vocabulary import YES_OR_NO, OptionQuestion, PlayerAt, Translator, Vocabulary, own_side
from rules_engine.vocabulary import gettext_noop as _

VERBS = {
    "reparte": _("Deals"),
    "asientos": _("They sit the other way round"),
    "envido": _("Envido"),
    "vuelvo": _("Vuelvo"),
    "falta": _("Falta"),
    "quiero": _("Quiero"),
    "no-quiero": _("No quiero"),
    "gana-envido": _("Wins the envido"),
    "tantos": _("Tantos"),
    "truc": _("Truc"),
    "retruc": _("Retruc"),
    "quatre-val": _("Quatre val"),
    "joc-fora": _("Joc fora"),
    "baza": _("Baza"),
    "gana": _("Wins the hand"),
    "pardas": _("Three pardas"),
    "me-voy": _("Me voy"),
    "piedras": _("Piedras"),
}
BALEARIC_VERBS = {"quatre-val": _("Val nou")}
NICKNAMES = {AMO: "l'amo", MADONA: "sa madona"}
PARDA = _("Baza parda")
SEATED_AS_LISTED = _("They sit as they are listed")
SUITS = {
    "o": _("%(figure)s of oros"),
    "c": _("%(figure)s of copas"),
    "e": _("%(figure)s of espadas"),
    "b": _("%(figure)s of bastos"),
}
NOTICES: dict[str, str] = {
    Notice.ENVIDO_CAPPED: _("An envido pays no more than the leader lacks."),
    Notice.REDEAL: _("The truc does not count, and the same player deals again."),
}
NAMED_RULES = {
    CARDS_RULE: _("rule of the cards"),
    ENVIDO_RULE: _("rule of the envido"),
    PARDAS_RULE: _("rule of the pardas"),
    TRUC_RULE: _("rule of the truc"),
}
PRESETS = {
    "campeonato": _("Valencia, a championship: the best of three camas"),
    "liga": _("Valencia, a league: all three camas are played"),
    "balear": _("The Balearic Islands: 36 cards, and a truc of 3, 6 and 9"),
}
OPTIONS = {
    "piedras": OptionQuestion(_("Piedras in a cama")),
    "buenas_from": OptionQuestion(
        _("With exactly half the piedras, a pair is"),
        {"after_half": _("Still in malas"), "half": _("Already in buenas")},
    ),
    "deck": OptionQuestion(
        _("Deck"),
        {"22": _("22 cards"), "26": _("26 cards, with the twos"), "36": _("36 cards, with l'amo and sa madona")},
    ),
    "joc_fora": OptionQuestion(
        _("A joc fora wins"),
        {"match": _("The match"), "cama": _("The cama")},
    ),
    "envido_calls": OptionQuestion(
        _("Envido calls before only the falta is left"),
        {"any": _("No limit"), "0": _("Played without envido")},
    ),
    "envido_cap": OptionQuestion(_("An envido pays at most what the leader lacks"), YES_OR_NO),
    "falta_in_malas": OptionQuestion(
        _("With both pairs in malas, a falta wins"),
        {"cama": _("The cama"), "gap": _("What the leader lacks")},
    ),
    "must_accept": OptionQuestion(_("An envido must be accepted when the leader lacks one"), YES_OR_NO),
    "envido_opener": OptionQuestion(
        _("Who may call the envido"),
        {"second": _("The second player of a pair"), "anyone": _("Anyone")},
    ),
    "three_pardas": OptionQuestion(
        _("After three pardas"),
        {"redeal": _("The hand is dealt again"), "mano": _("The mano's pair wins")},
    ),
    "envido_amounts": OptionQuestion(_("An envido or a vuelvo can name its own figure"), YES_OR_NO),
    "ladder": OptionQuestion(
        _("Truc, retruc and the next call pay"),
        {"valencia": _("2, 3 and 4, as in Valencia"), "balear": _("3, 6 and 9, as in the Balearic Islands")},
    ),
}
REFUSALS: dict[tuple[str, str], str] = {
    (Code.WRONG_POINTS, "envido"): _("No envido pays %(stated)s at this score. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "truc"): _("No truc pays %(stated)s. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "accepted"): _(
        "The envido that was accepted pays %(worth)s. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "accepted_cama"): _(
        "The falta that was accepted pays the cama. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "unanswered"): _(
        "After this hand's calls, the envido cannot pay that to %(side)s. Change the whole hand, or undo the calls"
    ),
    (Code.HAND_IN_PROGRESS, "pardas"): _("A baza of this hand was won, so they cannot all be pardas"),
    (Code.HAND_IN_PROGRESS, "points"): _("This hand has truc calls or bazas. Finish it by them, or undo them"),
    (Code.HAND_IN_PROGRESS, "whole_hand"): _(
        "After this hand's calls, the truc cannot end so. Change the whole hand, or undo the calls"
    ),
    (Code.WHICH_HAND, ""): _("Which hand was this envido in? It changes the score, since it counts before the truc"),
    (Code.ENVIDO_ALREADY_CALLED, ""): _("This hand has had its envido"),
    (Code.ENVIDO_ALREADY_CALLED, "paid"): _(
        "This hand's envido is entered already: %(worth)s to %(side)s. "
        "Change the whole hand to leave it out, or undo that envido"
    ),
    (Code.ENVIDO_TOO_LATE, ""): _("The envido comes before the first baza, and before a truc is accepted"),
    (Code.NOT_YOUR_CALL, ""): _("It is for %(side)s to speak"),
    (Code.NOT_SECOND_PLAYER, ""): _(
        "The second player of the pair calls the envido, and in this hand that is %(seat)s"
    ),
    (Code.NOTHING_TO_RAISE, ""): _("Only an unanswered envido can be raised, and nothing raises a falta"),
    (Code.NOTHING_TO_ANSWER, ""): _("No call is waiting for an answer"),
    (Code.ANSWER_PENDING, ""): _("%(side)s must answer the call first"),
    (Code.ANSWER_PENDING, "own_call"): _("A pair cannot throw in while its own call is unanswered"),
    (Code.NO_ENVIDO, ""): _("There is no accepted envido to settle"),
    (Code.MUST_ACCEPT, ""): _("When the leader lacks one piedra, the envido must be accepted"),
    (Code.IMPOSSIBLE_TANTOS, ""): _("No hand counts %(tantos)s. A hand counts %(allowed)s"),
    (Code.IMPOSSIBLE_TANTOS, "none_shown"): _("At least one player must show tantos"),
    (Code.NO_SUCH_CARD, ""): _("This deck has no %(card)s"),
    (Code.CARD_REPEATED, ""): _("The %(card)s appears twice"),
    (Code.WRONG_RUNG, ""): _("Calls go in order, and the next is %(verb)s"),
    (Code.WRONG_RUNG, "top"): _("Nothing raises a joc fora"),
    (Code.TANTOS_PENDING, ""): _("Say who won this hand's envido before going on"),
    (Code.TANTOS_PENDING, "whole_hand"): _(
        "Say who won this hand's envido, which is still open: change the whole hand to include it"
    ),
    (Code.TANTOS_PENDING, "other_truc"): _(
        "The acta has another result for this hand's truc, and lacks only its envido. "
        "Change the whole hand to “Only the envido”, or undo that truc"
    ),
    (Code.NOT_IN_THESE_RULES, ""): _("This match is played without envido"),
    (Code.NOT_IN_THESE_RULES, "amounts"): _("In this match an envido or a vuelvo is always for 2"),
    (Code.WRONG_POINTS, "amounts"): _("A call names from %(least)s to %(most)s piedras"),
    (Code.NOT_IN_THESE_RULES, "calls"): _("In this match, after %(calls)s calls only the falta is left"),
}


def card_name(card: str, translator: Translator) -> str:
    name = translator.gettext(SUITS[card[-1]]) % {"figure": card[:-1]} if card[-1] in SUITS else card
    return f"{name} ({NICKNAMES[card]})" if card in NICKNAMES else name


def side_of(entry: Entry) -> Side | None:
    return trick_winner(entry.words) if _is_a_trick_of_cards(entry) else own_side(entry)


def title_of(entry: Entry, translator: Translator, player: PlayerAt) -> str | None:
    gettext, words = translator.gettext, entry.words
    if entry.verb not in VERBS or entry.verb in BALEARIC_VERBS:
        return None
    if entry.verb == "piedras":
        return gettext(VERBS[words[1]])
    if AS_LISTED in words:
        return gettext(SEATED_AS_LISTED)
    is_parda = entry.verb == "baza" and not side_of(entry)
    title = gettext(PARDA if is_parda else VERBS[entry.verb])
    if entry.verb in ("envido", "vuelvo"):
        title = " ".join([title, *words[1:]])
    if entry.verb == "tantos":
        shown = zip(SEATS, words, strict=True)
        details = [f"{player(seat)} {tantos_of(word)}" for seat, word in shown if word != NOT_SHOWN]
    elif _is_a_trick_of_cards(entry):
        details = [card_name(card, translator) for card in words]
    else:
        details = [player(word) for word in words if word in SEATS]
    return f"{title} ({', '.join(details)})" if details else title


def _is_a_trick_of_cards(entry: Entry) -> bool:
    return entry.verb == "baza" and len(entry.words) == len(SEATS)


VOCABULARY = Vocabulary(
    title="Truc",
    tagline=_("From Valencia: camas of 24 piedras"),
    rules_title=_("Rules of Truc"),
    games=_("Camas"),
    points=_("Piedras"),
    game_in_a_sentence=_("cama"),
    games_in_a_sentence=_("camas"),
    numbered_game=_("Cama %(number)s"),
    game_won=_("Cama to %(pair)s, %(score)s"),
    whole_game=_("the cama"),
    awards_example="flor=3",
    final_score=_("It is this cama's final score"),
    result_in_games=_("It is the match's result, in camas"),
    offline_advice=_("Last confirmed score. Go on with whole hands: they will be sent."),
    halves=(_("Malas"), _("Buenas")),
    verbs=VERBS,
    verbs_under=lambda rules: BALEARIC_VERBS if rules["ladder"] == "balear" else {},
    notices=NOTICES,
    refusals=REFUSALS,
    named_rules=NAMED_RULES,
    endings={Ending.JOC_FORA: _("by joc fora")},
    presets=PRESETS,
    options=OPTIONS,
    title_of=title_of,
    side_of=side_of,
    card_name=card_name,
)
