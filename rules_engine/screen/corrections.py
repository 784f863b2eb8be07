"""Lists a match's entries, and previews voiding, changing or inserting one, or a whole hand."""

from collections.abc import Sequence
from contextlib import suppress

from rules_engine.blanks import blank_with, blanks_of
from rules_engine.corrections import hand_form_of, hand_with, hands_in, spill_of
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import LaterEntryRefused, Ledger
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.queued import QueuedTap, correcting_rows
from rules_engine.screen.board import objection_in_words
from rules_engine.screen.copies import Copy, Json, Log, ReplayedTaps, in_brief
from rules_engine.words import Words


def entries(log: Log, words: Words) -> Json:
    return {
        "standing": words.standing(log.state),
        "blanks": blanks_of(log.state.rules, words),
        "entries": numbered(log.ledger, words)[::-1],
    }


def numbered(ledger: Ledger, words: Words) -> list[Json]:
    """Returns the entries in force, oldest first. Where hands can be corrected, a hand's last play has its heading."""
    state, _ = ledger.state, words.gettext
    lines = enumerate(zip(narrate(state, words), ledger.origins, strict=True), 1)
    found = [
        listed(line) | {"number": number, "target": position, "was": str(line.entry), "hand": "", "heading": ""}
        for number, (line, position) in lines
    ]
    for number, hand in enumerate(hands_in(state) if GAMES[state.rules.game].hand_form else (), 1):
        title = found[hand[-1]]["heading"] = _("Hand %(number)s") % {"number": number}
        for place in hand:
            found[place]["hand"] = title
    return found


def hand_to_correct(ledger: Ledger, action: str, target: int, words: Words) -> Json:
    in_force = numbered(ledger, in_brief(words))
    plays = [in_force[place] for place in hand_with(ledger, target)]
    return {"plays": plays, "form": hand_form_of(ledger, action, target, in_brief(words))}


def filled_blank(log: Log, target: int, words: Words) -> Json:
    """Returns the blank that a change starts from, filled with the entry as it is."""
    line = narrate(log.state, words)[log.ledger.origins.index(target)]
    is_in_words = line.entry.verb != "nota" or line.what.endswith(line.entry.text)
    found = blank_with(line.entry, blanks_of(log.state.rules, words)) if is_in_words else None
    return {"blank": found[0], "values": found[1]} if found else {"blank": -1, "values": []}


def outcome(copy: Copy, played: ReplayedTaps, words: Words, taps: Sequence[Json] = ()) -> Json:
    """Returns what the last tap, which is the correction, would do."""
    found: Json = {}
    if taps and played.taken >= len(taps) - 1:
        found = moved_plays(played.logs[len(taps) - 1].ledger, QueuedTap.of(taps[-1]), in_brief(words))
    if played.objection:
        refusal = objection_in_words(copy, played.log.state, played.objection, words)
        return found | {"refusal": refusal, "breaks_later": isinstance(played.objection, LaterEntryRefused)}
    before, after = (log.state for log in played.logs[-2:])
    return found | {"after": words.standing(after), "changes_winner": after.winner != before.winner}


def moved_plays(ledger: Ledger, tap: QueuedTap, words: Words) -> Json:
    """Tells of the plays that a correction would leave in another game. One that is refused itself moves none."""
    found: Json = {}
    _ = words.gettext
    with suppress(Refusal):
        spill = spill_of(ledger, correcting_rows(ledger, tap)) if tap.target in ledger.origins else None
        if spill and spill.places:
            in_force, game = numbered(ledger, words), {"game": words.numbered_game(spill.game)}
            sentence = _("%(game)s now ends sooner, before these entries:") % game
            found["spill"] = {"sentence": sentence, "entries": [in_force[place] for place in spill.places]}
        if spill and spill.unfinished:
            games = {"game": words.numbered_game(spill.unfinished), "next": words.numbered_game(spill.unfinished + 1)}
            found["warning"] = (
                _("%(game)s no longer ends where it did, so entries of %(next)s would count in it.") % games
            )
    return found


def listed(line: NarratedEntry) -> Json:
    return {"text": str(line), "score": "{}-{}".format(*line.score), "game": line.game, "side": line.side or ""}
