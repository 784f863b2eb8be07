"""Refusals and notices. They carry a code, a rule and figures; whoever shows them supplies the words."""

from enum import StrEnum
from typing import Self

ACTA_RULE = "acta"  # cited by what belongs to the score sheet rather than to a rulebook
HOUSE_RULE = "casa"


class Code(StrEnum):
    MALFORMED = "malformed"
    BAD_OPTION = "bad_option"
    WRONG_POINTS = "wrong_points"
    GAME_IN_PROGRESS = "game_in_progress"
    HAND_IN_PROGRESS = "hand_in_progress"
    IMPOSSIBLE_SCORE = "impossible_score"
    SUSPENDED = "suspended"
    NOT_SUSPENDED = "not_suspended"
    NOTHING_TO_UNDO = "nothing_to_undo"
    MATCH_OVER = "match_over"
    LEVEL_AT_TIME = "level_at_time"
    NOT_IN_THESE_RULES = "not_in_these_rules"
    # Cuarenta
    NO_MORE_DEALS = "no_more_deals"
    RONDA_TOO_LATE = "ronda_too_late"
    TOO_MANY_RONDAS = "too_many_rondas"
    TOO_MANY_CAPTURES = "too_many_captures"
    NOTHING_TO_ANNUL = "nothing_to_annul"
    NOT_THE_DEALER = "not_the_dealer"
    NO_FALLA = "no_falla"
    TOO_MANY_CARDS = "too_many_cards"
    PILE_TOO_SMALL = "pile_too_small"
    # Truc
    ENVIDO_ALREADY_CALLED = "envido_already_called"
    ENVIDO_TOO_LATE = "envido_too_late"
    NOT_YOUR_CALL = "not_your_call"
    NOT_SECOND_PLAYER = "not_second_player"
    NOTHING_TO_RAISE = "nothing_to_raise"
    NOTHING_TO_ANSWER = "nothing_to_answer"
    ANSWER_PENDING = "answer_pending"
    NO_ENVIDO = "no_envido"
    MUST_ACCEPT = "must_accept"
    IMPOSSIBLE_TANTOS = "impossible_tantos"
    NO_SUCH_CARD = "no_such_card"
    CARD_REPEATED = "card_repeated"
    WRONG_RUNG = "wrong_rung"
    TANTOS_PENDING = "tantos_pending"
    WHICH_HAND = "which_hand"


class Notice(StrEnum):
    """Names something to tell the judge about an entry that was taken."""

    ONLY_CAIDA = "only_caida"
    BARRED = "barred"
    STOPPED_AT_38 = "stopped_at_38"
    LOW_COUNT = "low_count"
    ENVIDO_CAPPED = "envido_capped"
    REDEAL = "redeal"


class Refusal(Exception):
    """Reports an entry, header or option that cannot be taken. `case` tells apart the ways in which one code arises.

    `code` is a `Code`, or of an enumeration in the game's own package. The same goes for notices and endings.
    """

    def __init__(self, code: StrEnum, rule: str = ACTA_RULE, case: str = "", **params: str | int) -> None:
        super().__init__(f"{code} (rule {rule}) {case} {params}")
        self.code = code
        self.rule = rule
        self.case = case
        self.params = params
        self.remedy = ""  # the whole tap with the right number, where only a number is wrong
        self.readings: tuple[str, ...] = ()  # the tap as of the last hand and of the next, where it may be either
        self.game = ""  # whose words tell it, where the common ones do not

    def in_game(self, game: str) -> Self:
        self.game = game
        return self
