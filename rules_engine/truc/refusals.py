"""Holds Truc's refusals in words, by code and case."""

from rules_engine.errors import Code
from rules_engine.vocabulary import gettext_noop

REFUSALS: dict[tuple[str, str], str] = {
    (Code.WRONG_POINTS, "envido"): gettext_noop("No envido pays %(stated)s at this score. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "truc"): gettext_noop("No truc pays %(stated)s. It can pay %(allowed)s"),
    (Code.WRONG_POINTS, "accepted"): gettext_noop(
        "The envido that was accepted pays %(worth)s. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "accepted_cama"): gettext_noop(
        "The falta that was accepted pays the cama. If its calls are wrong, undo them"
    ),
    (Code.WRONG_POINTS, "unanswered"): gettext_noop(
        "After this hand's calls, the envido cannot pay that to %(side)s. Change the whole hand, or undo the calls"
    ),
    (Code.HAND_IN_PROGRESS, "pardas"): gettext_noop("A baza of this hand was won, so they cannot all be pardas"),
    (Code.HAND_IN_PROGRESS, "points"): gettext_noop(
        "This hand has truc calls or bazas. Finish it by them, or undo them"
    ),
    (Code.HAND_IN_PROGRESS, "whole_hand"): gettext_noop(
        "After this hand's calls, the truc cannot end so. Change the whole hand, or undo the calls"
    ),
    (Code.ENVIDO_ALREADY_CALLED, ""): gettext_noop("This hand has had its envido"),
    (Code.ENVIDO_ALREADY_CALLED, "paid"): gettext_noop(
        "This hand's envido is entered already: %(worth)s to %(side)s. "
        "Change the whole hand to leave it out, or undo that envido"
    ),
    (Code.ENVIDO_TOO_LATE, ""): gettext_noop("The envido comes before the first baza, and before a truc is accepted"),
    (Code.NOT_YOUR_CALL, ""): gettext_noop("It is for %(side)s to speak"),
    (Code.NOT_SECOND_PLAYER, ""): gettext_noop(
        "The second player of the pair calls the envido, and in this hand that is %(seat)s"
    ),
    (Code.NOTHING_TO_RAISE, ""): gettext_noop("Only an unanswered envido can be raised, and nothing raises a falta"),
    (Code.NOTHING_TO_ANSWER, ""): gettext_noop("No call is waiting for an answer"),
    (Code.ANSWER_PENDING, ""): gettext_noop("%(side)s must answer the call first"),
    (Code.ANSWER_PENDING, "own_call"): gettext_noop("A pair cannot throw in while its own call is unanswered"),
    (Code.NO_ENVIDO, ""): gettext_noop("There is no accepted envido to settle"),
    (Code.MUST_ACCEPT, ""): gettext_noop("When the leader lacks one piedra, the envido must be accepted"),
    (Code.IMPOSSIBLE_TANTOS, ""): gettext_noop("No hand counts %(tantos)s. A hand counts %(allowed)s"),
    (Code.IMPOSSIBLE_TANTOS, "none_shown"): gettext_noop("At least one player must show tantos"),
    (Code.NO_SUCH_CARD, ""): gettext_noop("This deck has no %(card)s"),
    (Code.CARD_REPEATED, ""): gettext_noop("The %(card)s appears twice"),
    (Code.WRONG_RUNG, ""): gettext_noop("Calls go in order, and the next is %(verb)s"),
    (Code.WRONG_RUNG, "top"): gettext_noop("Nothing raises a joc fora"),
    (Code.TANTOS_PENDING, ""): gettext_noop("Say who won this hand's envido before going on"),
    (Code.TANTOS_PENDING, "whole_hand"): gettext_noop(
        "Say who won this hand's envido, which is still open: change the whole hand to include it"
    ),
    (Code.TANTOS_PENDING, "other_truc"): gettext_noop(
        "The acta has another result for this hand's truc, and lacks only its envido. "
        "Change the whole hand to “Only the envido”, or undo that truc"
    ),
    (Code.NOT_IN_THESE_RULES, ""): gettext_noop("This match is played without envido"),
    (Code.NOT_IN_THESE_RULES, "calls"): gettext_noop("In this match, after %(calls)s calls only the falta is left"),
}
