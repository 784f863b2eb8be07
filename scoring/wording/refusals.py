"""The engine's refusals in words: what is wrong, what would be right, and the rule."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.errors import ACTA_RULE, Code, Refusal
from rules_engine.sides import Side
from rules_engine.truc.table import CARDS_RULE, ENVIDO_RULE, PARDAS_RULE, TRUC_RULE
from scoring.ledger import LaterEntryRefused
from scoring.wording.entries import LETTERS, Names, card_name, entry_label, verb_name

NAMED_RULES = {
    ACTA_RULE: gettext_lazy("rules of the acta"),
    CARDS_RULE: gettext_lazy("rule of the cards"),
    ENVIDO_RULE: gettext_lazy("rule of the envido"),
    PARDAS_RULE: gettext_lazy("rule of the pardas"),
    TRUC_RULE: gettext_lazy("rule of the truc"),
}

# By code and case.
MESSAGES = {
    (Code.MALFORMED, "verb"): gettext_lazy("“%(word)s” is not an entry of this game"),
    (Code.MALFORMED, "words"): gettext_lazy("That entry cannot be read. It is written like “%(example)s”"),
    (Code.MALFORMED, "text"): gettext_lazy("That entry needs its reason or text, as in “%(example)s”"),
    (Code.MALFORMED, "line_break"): gettext_lazy("An entry is one line, with no line breaks or control characters"),
    (Code.MALFORMED, "no_game"): gettext_lazy("An acta begins with its game, “game: cuarenta” or “game: truc”"),
    (Code.MALFORMED, "late_header"): gettext_lazy("Headers go before the first entry"),
    (Code.MALFORMED, "repeated_header"): gettext_lazy("The header “%(name)s” is given twice"),
    (Code.MALFORMED, "undo_as_correction"): gettext_lazy(
        "To take out an earlier entry, void it rather than writing an undo"
    ),
    (Code.BAD_OPTION, "name"): gettext_lazy("There is no option “%(name)s”. The options are %(allowed)s"),
    (Code.BAD_OPTION, "value"): gettext_lazy("“%(name)s” cannot be “%(value)s”. It can be %(allowed)s"),
    (Code.BAD_OPTION, "play_all"): gettext_lazy("Playing every game needs “%(name)s: %(value)s”"),
    (Code.WRONG_POINTS, ""): gettext_lazy("%(verb)s is worth %(worth)s, not %(stated)s"),
    (Code.WRONG_POINTS, "outright"): gettext_lazy("%(verb)s wins outright here, so it takes no figure"),
    (Code.WRONG_POINTS, "envido"): gettext_lazy("No envido pays %(stated)s at this score. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "truc"): gettext_lazy("No truc pays %(stated)s. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "accepted"): gettext_lazy(
        "The envido that was accepted pays %(worth)s. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "accepted_cama"): gettext_lazy(
        "The falta that was accepted pays the cama. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "unanswered"): gettext_lazy(
        "After this hand's calls, the envido cannot pay that to %(side)s. Change the whole hand, or undo the calls"
    ),
    (Code.GAME_IN_PROGRESS, "score"): gettext_lazy("Play has been entered, so setting the score needs a reason"),
    (Code.GAME_IN_PROGRESS, "walkover"): gettext_lazy(
        "The match has begun, so enter a retirement rather than a no-show"
    ),
    (Code.HAND_IN_PROGRESS, "dealer"): gettext_lazy("The dealer is named before a hand's first entry"),
    (Code.HAND_IN_PROGRESS, "pardas"): gettext_lazy("A baza of this hand was won, so they cannot all be pardas"),
    (Code.HAND_IN_PROGRESS, "points"): gettext_lazy(
        "This hand has truc calls or bazas. Finish it by them, or undo them"
    ),
    (Code.HAND_IN_PROGRESS, "whole_hand"): gettext_lazy(
        "After this hand's calls, the truc cannot end so. Change the whole hand, or undo the calls"
    ),
    (Code.IMPOSSIBLE_SCORE, "odd"): gettext_lazy("Scores in Cuarenta are always even"),
    (Code.IMPOSSIBLE_SCORE, "running"): gettext_lazy("While a game is being played both scores are under %(target)s"),
    (Code.IMPOSSIBLE_SCORE, "final"): gettext_lazy("A game ends with one pair on %(target)s and the other below"),
    (Code.IMPOSSIBLE_SCORE, "games"): gettext_lazy("The match cannot end so. It can end %(allowed)s"),
    (Code.SUSPENDED, ""): gettext_lazy("The match is suspended. Resume it first"),
    (Code.NOT_SUSPENDED, ""): gettext_lazy("The match is not suspended"),
    (Code.NOTHING_TO_UNDO, ""): gettext_lazy("There is nothing to undo"),
    (Code.MATCH_OVER, ""): gettext_lazy("The match has ended. Undo its last entry to reopen it"),
    (Code.NO_MORE_DEALS, ""): gettext_lazy("A hand has only two deals. Count the cards to begin the next"),
    (Code.RONDA_TOO_LATE, ""): gettext_lazy("A ronda is claimed before the deal's first card"),
    (Code.TOO_MANY_RONDAS, ""): gettext_lazy("A pair has at most two rondas in a deal, one a player"),
    (Code.TOO_MANY_CAPTURES, ""): gettext_lazy(
        "A hand has at most %(most)s captures. A count of the cards must be missing"
    ),
    (Code.NOTHING_TO_ANNUL, ""): gettext_lazy("A veo annuls only the last entry, when it is the rival's capture"),
    (Code.NOT_THE_DEALER, ""): gettext_lazy("Only the dealer can misdeal, and the deal is with %(side)s"),
    (Code.NO_FALLA, ""): gettext_lazy("A falla comes straight after a count in which the rival had no cards"),
    (Code.TOO_MANY_CARDS, ""): gettext_lazy("That makes %(total)s cards, and the deck has %(deck)s"),
    (Code.PILE_TOO_SMALL, ""): gettext_lazy(
        "With this hand's captures (%(captures)s), %(side)s must have %(least)s cards or more"
    ),
    (Code.ENVIDO_ALREADY_CALLED, ""): gettext_lazy("This hand has had its envido"),
    (Code.ENVIDO_ALREADY_CALLED, "paid"): gettext_lazy(
        "This hand's envido is entered already: %(worth)s to %(side)s. "
        "Change the whole hand to leave it out, or undo that envido"
    ),
    (Code.ENVIDO_TOO_LATE, ""): gettext_lazy("The envido comes before the first baza, and before a truc is accepted"),
    (Code.NOT_YOUR_CALL, ""): gettext_lazy("It is for %(side)s to speak"),
    (Code.NOT_SECOND_PLAYER, ""): gettext_lazy(
        "The second player of the pair calls the envido, and in this hand that is %(seat)s"
    ),
    (Code.NOTHING_TO_RAISE, ""): gettext_lazy("Only an unanswered envido can be raised, and nothing raises a falta"),
    (Code.NOTHING_TO_ANSWER, ""): gettext_lazy("No call is waiting for an answer"),
    (Code.ANSWER_PENDING, ""): gettext_lazy("%(side)s must answer the call first"),
    (Code.ANSWER_PENDING, "own_call"): gettext_lazy("A pair cannot throw in while its own call is unanswered"),
    (Code.NO_ENVIDO, ""): gettext_lazy("There is no accepted envido to settle"),
    (Code.MUST_ACCEPT, ""): gettext_lazy("When the leader lacks one piedra, the envido must be accepted"),
    (Code.IMPOSSIBLE_TANTOS, ""): gettext_lazy("No hand counts %(tantos)s. A hand counts %(allowed)s"),
    (Code.IMPOSSIBLE_TANTOS, "none_shown"): gettext_lazy("At least one player must show tantos"),
    (Code.NO_SUCH_CARD, ""): gettext_lazy("This deck has no %(card)s"),
    (Code.CARD_REPEATED, ""): gettext_lazy("The %(card)s appears twice"),
    (Code.WRONG_RUNG, ""): gettext_lazy("Calls go in order, and the next is %(verb)s"),
    (Code.WRONG_RUNG, "top"): gettext_lazy("Nothing raises a joc fora"),
    (Code.TANTOS_PENDING, ""): gettext_lazy("Say who won this hand's envido before going on"),
    (Code.TANTOS_PENDING, "whole_hand"): gettext_lazy(
        "Say who won this hand's envido, which is still open: change the whole hand to include it"
    ),
    (Code.TANTOS_PENDING, "other_truc"): gettext_lazy(
        "The acta has another result for this hand's truc, and lacks only its envido. "
        "Change the whole hand to “Only the envido”, or undo that truc"
    ),
    (Code.NOT_IN_THESE_RULES, ""): gettext_lazy("This match is played without envido"),
    (Code.NOT_IN_THESE_RULES, "calls"): gettext_lazy("In this match, after %(calls)s calls only the falta is left"),
}


def rule_name(rule: str) -> str:
    return str(NAMED_RULES[rule]) if rule in NAMED_RULES else _("rule %(number)s") % {"number": rule}


def refusal_message(refusal: Refusal, names: Names = LETTERS) -> str:
    params: dict[str, object] = dict(refusal.params)
    for key, worded in (("verb", verb_name), ("card", card_name), ("side", lambda side: names[Side(side)])):
        if key in params:
            params[key] = worded(str(params[key]))
    return f"{str(MESSAGES[refusal.code, refusal.case]) % params}: {rule_name(refusal.rule)}"


def later_entry_message(error: LaterEntryRefused, names: Names = LETTERS) -> str:
    params = {
        "number": error.number,
        "entry": entry_label(error.entry, names),
        "why": refusal_message(error.refusal, names),
    }
    return _("Entry %(number)s (%(entry)s) would no longer be legal. %(why)s") % params
