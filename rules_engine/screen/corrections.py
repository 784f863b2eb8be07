"""A match's entries, and what voiding, changing or inserting one would do."""

from rules_engine.blanks import blank_with, blanks_of
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.screen.board import objection_in_words
from rules_engine.screen.copies import Copy, Json, Log, Played
from rules_engine.words import Words


def entries(log: Log, words: Words) -> Json:
    """The newest first."""
    in_force = zip(narrate(log.state, words), log.ledger.origins, strict=True)
    return {
        "standing": words.standing(log.state),
        "blanks": blanks_of(log.state.rules.game, words),
        "entries": [listed(line) | {"target": position, "was": str(line.entry)} for line, position in in_force][::-1],
    }


def filled_blank(log: Log, target: int, words: Words) -> Json:
    """What a change starts from: the entry as it is."""
    line = narrate(log.state, words)[log.ledger.origins.index(target)]
    is_in_words = line.entry.verb != "nota" or line.what.endswith(line.entry.text)
    found = blank_with(line.entry, blanks_of(log.state.rules.game, words)) if is_in_words else None
    return {"blank": found[0], "values": found[1]} if found else {"blank": -1, "values": []}


def outcome(copy: Copy, played: Played, words: Words) -> Json:
    """Of the last tap played, which is the correction."""
    if played.objection:
        return {"refusal": objection_in_words(copy, played.log.state, played.objection, words)}
    before, after = (log.state for log in played.logs[-2:])
    return {"after": words.standing(after), "changes_winner": after.winner != before.winner}


def listed(line: NarratedEntry) -> Json:
    return {"text": str(line), "score": "{}-{}".format(*line.score), "game": line.game, "side": line.side or ""}
