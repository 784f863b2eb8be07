"""Holds Cuarenta's vocabulary."""

from rules_engine.cuarenta.shorthand import late_veo_by
from rules_engine.entries import Entry
from rules_engine.errors import Code, Notice
from rules_engine.sides import Side
from rules_engine.state import Ending
from rules_engine.vocabulary import OptionQuestion, PlayerAt, Translator, Vocabulary, own_side
from rules_engine.vocabulary import gettext_noop as _

VERBS = {
    "reparte": _("Deals"),
    "reparto": _("Second deal"),
    "caida": _("Caída"),
    "limpia": _("Limpia"),
    "caida-y-limpia": _("Caída y limpia"),
    "ronda": _("Ronda"),
    "doble-ronda": _("Doble ronda"),
    "veo": _("Juego y veo"),
    "pedir-mal": _("False claim"),
    "mal-reparto": _("Misdeal"),
    "carton": _("Cartón"),
    "falla": _("Falla"),
    # Not entries, but what a count can be paid as.
    "dada": _("Dada"),
    "majority": _("Majority"),
}
VERDICTS = {
    "procede": _("Veo upheld"),
    "anula": _("Veo annuls the capture"),
    "no-procede": _("Veo rejected"),
}
LATE_VEO = _("Veo rejected, after the chica had ended")
NOTICES: dict[str, str] = {
    Notice.ONLY_CAIDA: _("On 38 only a caída scores."),
    Notice.BARRED: _("Under these rules that no longer scores at this height."),
    Notice.STOPPED_AT_38: _("The score stops at 38: only a caída reaches 40."),
    Notice.LOW_COUNT: _("Fewer than 30 cards in all: the count looks low."),
}
PRESETS = {
    "quito-2006": _("Quito 2006: the championship rulebook"),
    "casera": _("Casera: no cartón or ronda from 30, and a doble ronda wins the chica"),
}
OPTIONS = {
    "finish": OptionQuestion(
        _("How a pair can reach 40"),
        {
            "jump": _("With any points"),
            "stop_at_38": _("Only with a caída: other points stop at 38"),
        },
    ),
    "carton_barred_from": OptionQuestion(_("The count no longer scores from")),
    "ronda_barred_from": OptionQuestion(_("Rondas no longer score from")),
    "limpia_barred_from": OptionQuestion(_("A limpia no longer scores from")),
    "ronda": OptionQuestion(_("A ronda is worth")),
    "doble_ronda": OptionQuestion(_("A doble ronda is worth"), {"chica": _("The chica")}),
    "caida_y_limpia": OptionQuestion(_("A caída y limpia is worth")),
    "mal_reparto": OptionQuestion(_("A misdeal gives the rival"), {"chica": _("The chica")}),
    "majority": OptionQuestion(_("The larger pile, under 20 cards, is worth")),
    "dada": OptionQuestion(_("With equal piles under 20 cards, the next dealer gets")),
    "tie_at_20": OptionQuestion(_("At 20 cards each, the next dealer gets")),
    "pedir_mal": OptionQuestion(
        _("A false claim"),
        {"subtract": _("Takes 2 off the pair"), "give": _("Gives 2 to the rival")},
    ),
    "zapateria": OptionQuestion(
        _("A zapatería loses the match"),
        {
            "first": _("In the first chica"),
            "any": _("In any chica"),
            "off": _("Never"),
        },
    ),
}
REFUSALS: dict[tuple[str, str], str] = {
    (Code.IMPOSSIBLE_SCORE, "odd"): _("Scores in Cuarenta are always even"),
    (Code.NO_MORE_DEALS, ""): _("A hand has only two deals. Count the cards to begin the next"),
    (Code.RONDA_TOO_LATE, ""): _("A ronda is claimed before the deal's first card"),
    (Code.TOO_MANY_RONDAS, ""): _("A pair has at most two rondas in a deal, one a player"),
    (Code.TOO_MANY_CAPTURES, ""): _("A hand has at most %(most)s captures. A count of the cards must be missing"),
    (Code.NOTHING_TO_ANNUL, ""): _("A veo annuls only the last entry, when it is the rival's capture"),
    (Code.NOT_THE_DEALER, ""): _("Only the dealer can misdeal, and the deal is with %(side)s"),
    (Code.NO_FALLA, ""): _("A falla comes straight after a count in which the rival had no cards"),
    (Code.TOO_MANY_CARDS, ""): _("That makes %(total)s cards, and the deck has %(deck)s"),
    (Code.PILE_TOO_SMALL, ""): _(
        "With this hand's captures (%(captures)s), %(side)s must have %(least)s cards or more"
    ),
}


def side_of(entry: Entry) -> Side | None:
    return late_veo_by(entry) or own_side(entry)


def title_of(entry: Entry, translator: Translator, _player: PlayerAt) -> str | None:
    if late_veo_by(entry):
        return translator.gettext(LATE_VEO)
    if entry.verb == "veo":
        return translator.gettext(VERDICTS[entry.words[1]])
    return f"{translator.gettext(VERBS[entry.verb])} {'-'.join(entry.words)}" if entry.verb == "carton" else None


VOCABULARY = Vocabulary(
    title="Cuarenta",
    tagline=_("From Ecuador: chicas to 40 points"),
    rules_title=_("Rules of Cuarenta"),
    games=_("Chicas"),
    game_in_a_sentence=_("chica"),
    games_in_a_sentence=_("chicas"),
    numbered_game=_("Chica %(number)s"),
    game_won=_("Chica to %(pair)s, %(score)s"),
    whole_game=_("the chica"),
    awards_example="caída en ronda=4, cuatro caídas=chica",
    final_score=_("It is this chica's final score"),
    result_in_games=_("It is the match's result, in chicas"),
    verbs=VERBS,
    notices=NOTICES,
    refusals=REFUSALS,
    endings={Ending.ZAPATERIA: _("by zapatería")},
    presets=PRESETS,
    options=OPTIONS,
    title_of=title_of,
    side_of=side_of,
    remark_on=lambda result: _("zapatería") if result.zapateria else "",
)
