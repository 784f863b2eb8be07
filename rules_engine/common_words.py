"""Holds the words for what every game has."""

from rules_engine.errors import ACTA_RULE, HOUSE_RULE, Code
from rules_engine.state import Ending
from rules_engine.vocabulary import YES_OR_NO, OptionQuestion, gettext_noop

VERBS = {
    "marcador": gettext_noop("Score set by the judge"),
    "parcial": gettext_noop("Final score from paper"),
    "resultado": gettext_noop("Result"),
    "ausente": gettext_noop("Did not turn up"),
    "abandona": gettext_noop("Retires"),
    "decide": gettext_noop("The judge awards the match"),
    "tiempo": gettext_noop("Time is up"),
    "sancion": gettext_noop("Sanction"),
    "amonesta": gettext_noop("Warned"),
    "premio": gettext_noop("House award"),
    "suma": gettext_noop("Points"),
    "suspende": gettext_noop("Suspended"),
    "reanuda": gettext_noop("Resumed"),
    "nota": gettext_noop("Note"),
    "deshacer": gettext_noop("Undo"),
}
NAMED_RULES = {
    ACTA_RULE: gettext_noop("rules of the acta"),
    HOUSE_RULE: gettext_noop("rules of the house"),
}
ENDINGS: dict[str, str] = {
    Ending.POINTS: "",
    Ending.WALKOVER: gettext_noop("by walkover"),
    Ending.RETIRED: gettext_noop("by retirement"),
    Ending.RULING: gettext_noop("by the judge's ruling"),
    Ending.TIME: gettext_noop("on time"),
    Ending.SANCTION: gettext_noop("by sanction"),
}
OPTIONS = {
    "games_to_win": OptionQuestion(
        gettext_noop("Length of a match"),
        {
            "1": gettext_noop("A single game"),
            "2": gettext_noop("Best of three"),
            "3": gettext_noop("Best of five"),
            "4": gettext_noop("Best of seven"),
            "5": gettext_noop("Best of nine"),
        },
    ),
    "play_all": OptionQuestion(gettext_noop("Play all the %(games)s, even once the match is decided"), YES_OR_NO),
    "awards": OptionQuestion(gettext_noop("The house's own awards"), {"none": gettext_noop("No awards")}),
    "free_tally": OptionQuestion(gettext_noop("Free tally: points are added as given, and not checked"), YES_OR_NO),
}
# By code and case: what is wrong, and what would be right.
REFUSALS: dict[tuple[str, str], str] = {
    (Code.MALFORMED, "verb"): gettext_noop(
        "“%(word)s” is not understood. Write a play, or a result such as “resultado 2-0”"
    ),
    (Code.MALFORMED, "words"): gettext_noop("That entry cannot be read. It is written like “%(example)s”"),
    (Code.MALFORMED, "text"): gettext_noop("That entry needs its reason or text, as in “%(example)s”"),
    (Code.MALFORMED, "line_break"): gettext_noop("An entry is one line, with no line breaks or control characters"),
    (Code.MALFORMED, "no_game"): gettext_noop("An acta begins with its game, “game: cuarenta” or “game: truc”"),
    (Code.MALFORMED, "late_header"): gettext_noop("Headers go before the first entry"),
    (Code.MALFORMED, "repeated_header"): gettext_noop("The header “%(name)s” is given twice"),
    (Code.MALFORMED, "undo_as_correction"): gettext_noop(
        "To take out an earlier entry, void it rather than writing an undo"
    ),
    (Code.MALFORMED, "no_hand"): gettext_noop("That entry is not a play of any hand"),
    (Code.BAD_OPTION, "name"): gettext_noop("There is no option “%(name)s”. The options are %(allowed)s"),
    (Code.BAD_OPTION, "value"): gettext_noop("“%(name)s” cannot be “%(value)s”. It can be %(allowed)s"),
    (Code.BAD_OPTION, "play_all"): gettext_noop("Playing all the %(games)s needs “%(name)s: %(value)s”"),
    (Code.BAD_OPTION, "award"): gettext_noop(
        "“%(text)s” cannot be read as an award. Write a name of up to %(most)s letters and its points, as in “flor=4”"
    ),
    (Code.BAD_OPTION, "odd_award"): gettext_noop("The points of “%(name)s” must be even"),
    (Code.BAD_OPTION, "repeated_award"): gettext_noop("The award “%(name)s” is given twice"),
    (Code.BAD_OPTION, "many_awards"): gettext_noop("A house has at most %(most)s awards"),
    (Code.NOT_IN_THESE_RULES, "award"): gettext_noop("This match has no award called “%(name)s”"),
    (Code.NOT_IN_THESE_RULES, "tally"): gettext_noop("This match is not a free tally, so say what the points are for"),
    (Code.WRONG_POINTS, "tally"): gettext_noop("Add from %(step)s to %(most)s points, in steps of %(step)s"),
    (Code.WRONG_POINTS, ""): gettext_noop("%(verb)s is worth %(worth)s, not %(stated)s"),
    (Code.WRONG_POINTS, "outright"): gettext_noop("%(verb)s wins outright here, so it takes no figure"),
    (Code.GAME_IN_PROGRESS, "score"): gettext_noop("Play has been entered, so setting the score needs a reason"),
    (Code.GAME_IN_PROGRESS, "walkover"): gettext_noop(
        "The match has begun, so enter a retirement rather than a no-show"
    ),
    (Code.HAND_IN_PROGRESS, "dealer"): gettext_noop("The dealer is named before a hand's first entry"),
    (Code.HAND_IN_PROGRESS, "unfinished"): gettext_noop("Other hands follow this one, so it must be given to its end"),
    (Code.IMPOSSIBLE_SCORE, "odd"): gettext_noop("No score of this game can be that figure"),
    (Code.IMPOSSIBLE_SCORE, "running"): gettext_noop("While a %(game)s lasts, both scores are under %(target)s"),
    (Code.IMPOSSIBLE_SCORE, "final"): gettext_noop("A %(game)s ends with one pair on %(target)s and the other below"),
    (Code.IMPOSSIBLE_SCORE, "games"): gettext_noop("The match cannot end so. It can end %(allowed)s"),
    (Code.SUSPENDED, ""): gettext_noop("The match is suspended. Resume it first"),
    (Code.NOT_SUSPENDED, ""): gettext_noop("The match is not suspended"),
    (Code.NOTHING_TO_UNDO, ""): gettext_noop("There is nothing to undo"),
    (Code.LEVEL_AT_TIME, ""): gettext_noop(
        "The pairs are level on games and on points. Play one more hand, and enter the time again"
    ),
    (Code.MATCH_OVER, ""): gettext_noop("The match has ended. Undo its last entry to reopen it"),
}
