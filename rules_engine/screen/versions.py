"""Compares a tablet's version of a sheet with one that has changed on the server, and lists the ways of going on."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from rules_engine.acta import entries_in_force
from rules_engine.entries import UNDO
from rules_engine.games import GAMES
from rules_engine.ledger import Action, Ledger
from rules_engine.match import start
from rules_engine.narration import narrate
from rules_engine.queued import game_of, score_text
from rules_engine.screen.board import objection_in_words
from rules_engine.screen.copies import Copy, Json, Log, ReplayedTaps, Replayer, in_brief, words_for
from rules_engine.screen.corrections import listed
from rules_engine.sides import Side
from rules_engine.taps import TABLET_ID_PREFIX
from rules_engine.vocabulary import Translator
from rules_engine.words import Words

_NO_WAY_IN = ("walkover", "superseded", "confirmed")
_ANY_GAME = 99


def compared(own: Copy, taps: Sequence[Json], stored: Copy, translator: Translator) -> Json:
    """Compares `own`, the copy that the taps were made on, with `stored`, the server's."""
    sheet = stored["successor"] or stored
    mine, theirs = Replayer().play(own, taps), Replayer().play(sheet).log
    own_words, words = words_for(own, translator), words_for(sheet, translator)
    shared = _shared(mine.log, theirs) if sheet["key"] == own["key"] else 0
    waiting = taps[mine.taken :]
    is_same = not waiting and _count(mine.log) == shared == _count(theirs)  # as when its acta was uploaded
    base = mine.logs[0]
    repeated = max(0, shared - _count(base))  # the server has these already, as after its acta was uploaded
    ways: dict[str, list[Json]] = {}
    is_reversed = own["names"] != sheet["names"] and all(
        own["names"][side] == sheet["names"][side.rival] for side in Side
    )
    if is_reversed and sheet["lock"] not in _NO_WAY_IN:
        ways["mine"] = _replacing(theirs, _mirrored(sheet, mine.log), 0, words)
    elif sheet["lock"] not in _NO_WAY_IN:
        is_base_there = sheet["key"] == own["key"] and _is_start_of(base, theirs)
        only_adds = all(log.ledger.origins[: _count(base)] == base.ledger.origins for log in mine.logs)
        only_adds &= not any(tap.get("target") for tap in taps)  # a correction names its entry by its place
        is_all_here = repeated and _count(theirs) == shared
        if taps and only_adds and (is_base_there or not _count(base)) and not is_all_here:
            ways["both"] = [tap | {"seen": "", "game": _ANY_GAME} for tap in taps[: mine.taken]]
        has_others = not _count(theirs) == _count(base) == _shared(base, theirs)
        if not is_same and (has_others or "both" not in ways):
            ways["mine"] = _replacing(theirs, mine.log, shared, own_words)
    ruled = sheet.get("walkover")
    behind = [] if is_reversed else waiting  # they name the sides as they were
    offered = {name: _way(sheet, new, behind, words, mine if name == "both" else None) for name, new in ways.items()}
    for name, way in offered.items():
        way["warnings"] += _left_out(waiting, words) if is_reversed else _other_pairs(own_words, words)
        way["warnings"] += _counted_twice(repeated * (name == "both"), words)
    return {
        "is_same": is_same,
        "needs_no_choice": is_same and all(own[fact] == sheet[fact] for fact in ("key", "names", "options", "agreed")),
        "reasons": _reasons(own, stored, base, theirs, words),
        "mine": _version(own, mine.log, shared, own_words, sheet) | {"waiting": [tap["label"] for tap in waiting]},
        "theirs": _version(sheet, theirs, shared, words, own) | ({"standing": ruled} if ruled else {}),
        "ways": offered,
    }


def _way(sheet: Copy, taps: list[Json], waiting: Sequence[Json], words: Words, as_made: ReplayedTaps | None) -> Json:
    """Returns the queue that one way of going on leaves, and where it leads.

    Each tap that the judge sees land is marked with where.
    """
    played, _ = Replayer().play(sheet, taps), words.gettext
    steps = list(zip(taps, played.logs, played.logs[1:], strict=False))
    marked: list[Json] = [
        tap | {"game": game_of(before.state), "seen": score_text(after.state)} for tap, before, after in steps
    ]
    games = [game_of(log.state) for log in (as_made.logs if as_made else played.logs)]
    unseen = [tap | {"game": game} for tap, game in zip(taps, [*games, *[0] * len(taps)], strict=False)][played.taken :]
    warnings = []
    if moved := next(((game, tap) for game, tap in zip(games, marked, strict=False) if game != tap["game"]), None):
        names = {"meant": words.numbered_game(moved[0]), "now": words.numbered_game(moved[1]["game"])}
        warnings.append(_("Taps made in %(meant)s would count in %(now)s.") % names)
    if played.objection:
        why = objection_in_words(sheet, played.log.state, played.objection, words)["message"]
        refused = {"tap": taps[played.taken]["label"], "why": why}
        warnings.append(_("It would stop at “%(tap)s”, and ask you. %(why)s") % refused)
    if played.logs[0].state.is_over and played.logs[0].state.winner != played.log.state.winner:
        warnings.append(_("It changes who won. If the winner's next match has begun, only the organizer can do that."))
    return {"taps": [*marked, *unseen, *waiting], "result": words.standing(played.log.state), "warnings": warnings}


def _other_pairs(own: Words, words: Words) -> list[str]:
    _ = words.gettext
    changed = [{"was": name, "now": words.names[side]} for side, name in own.names.items() if name != words.names[side]]
    return [_("The points of %(was)s would go to %(now)s.") % names for names in changed]


def _left_out(waiting: Sequence[Json], words: Words) -> list[str]:
    _ = words.gettext
    labels = {"taps": " · ".join(tap["label"] for tap in waiting)}
    return [_("You would have to enter these again: %(taps)s.") % labels] if waiting else []


def _mirrored(sheet: Copy, log: Log) -> Log:
    """Returns the same play with each pair on the other side. What opens it goes in as a tap of its own."""
    entries = GAMES[sheet["game"]].mirrored(entries_in_force(log.state))
    ids = [log.rows[origin - 1].client_id for origin in log.ledger.origins]
    ids = [""] * (len(entries) - len(ids)) + ids
    rows = [(Action.ENTER.value, None, str(entry), tap) for entry, tap in zip(entries, ids, strict=True)]
    return Log(Ledger(start(log.state.rules))).with_rows(rows)


def _counted_twice(count: int, words: Words) -> list[str]:
    _ = words.gettext
    return [_("Entries that both have would count twice: %(count)s.") % {"count": count}] if count else []


def _replacing(theirs: Log, mine: Log, shared: int, words: Words) -> list[Json]:
    """Returns taps that take back what only the server has, and then write this tablet's entries, a tap at a time."""
    undos = [str(UNDO)] * (_count(theirs) - shared)
    taps = [{"lines": undos, "label": words.gettext("Take back what others entered")}] if undos else []
    written = list(zip(mine.ledger.origins, narrate(mine.state, words), strict=True))[shared:]
    for _id, group in groupby(written, lambda each: mine.rows[each[0] - 1].client_id):
        lines = [line for _position, line in group]
        taps.append({"lines": [str(line.entry) for line in lines], "label": " · ".join(map(str, lines))})
    return [tap | {"id": f"{TABLET_ID_PREFIX}new-{place}", "is_new": True} for place, tap in enumerate(taps)]


def _version(copy: Copy, log: Log, shared: int, words: Words, other: Copy) -> Json:
    differing = {name: value for name, value in copy["options"].items() if other["options"].get(name) != value}
    return {
        "pairs": " – ".join(words.names.values()) if copy["names"] != other["names"] else "",
        "standing": words.standing(log.state),
        "rules": [f"{question}: {answer}" for question, answer in words.questions_and_answers(differing)],
        "agreed": copy["agreed"] if copy["agreed"] != other["agreed"] else "",
        "entries": [listed(line) for line in narrate(log.state, in_brief(words))[shared:]],
        "count": _count(log) - shared,
    }


def _reasons(own: Copy, stored: Copy, base: Log, theirs: Log, words: Words) -> list[str]:
    _, sheet = words.gettext, stored["successor"] or stored
    is_same_sheet = stored["lock"] != "superseded"
    is_closed, is_reported = sheet["lock"] == "confirmed", bool(sheet.get("awaits_confirmation"))
    hold = sheet.get("hold") or {}
    reasons = {
        _("The draw has changed: this sheet is no longer that of a match to be played."): not is_same_sheet,
        _("A pair has withdrawn, so this match is a walkover."): sheet["lock"] == "walkover",
        _("The desk has confirmed this result. Ask there to change it."): is_closed and not is_reported,
        _("A result has been reported already. Confirm it, or say what is wrong."): is_closed and is_reported,
        _("The pairs are not the same as on this tablet."): set(own["names"].values()) != set(sheet["names"].values()),
        _("The same pairs meet in the new draw, so this tablet's entries can go there."): (
            bool(stored["successor"]) and set(own["names"].values()) == set(sheet["names"].values())
        ),
        _("If the same pairs are drawn again, this tablet's entries can go there. Until then, decide later."): (
            not is_same_sheet and not stored["successor"]
        ),
        hold.get("text", ""): bool(hold.get("was_taken") or hold.get("is_a_judges")),
        _("The rules are not the same as on this tablet."): any(
            own[fact] != sheet[fact] for fact in ("options", "agreed")
        ),
        _("Someone else has written on this sheet since you last saw it."): (
            is_same_sheet and _is_start_of(base, theirs) and len(theirs.rows) > len(base.rows)
        ),
        _("The server lacks entries that this tablet had sent, perhaps because a backup was restored."): (
            is_same_sheet and not _is_start_of(base, theirs)
        ),
    }
    return [reason for reason, holds in reasons.items() if holds]


def _count(log: Log) -> int:
    return len(log.ledger.origins)


def _shared(one: Log, other: Log) -> int:
    """Returns how many entries in force the two logs have alike from the start."""
    pairs = zip(entries_in_force(one.state), entries_in_force(other.state), strict=False)
    return sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _is_start_of(one: Log, other: Log) -> bool:
    return other.rows[: len(one.rows)] == one.rows
