"""Builds the board, and everything around it that depends on the log."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rules_engine.board import Board, FollowUp, Situation
from rules_engine.entries import UNDO
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import LaterEntryRefused, Ledger
from rules_engine.match import State, after_tap, expand, parse, replay
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.queued import Doubt, game_of
from rules_engine.screen import discipline
from rules_engine.screen.copies import Copy, Json, Objection, in_brief, in_two_parts
from rules_engine.screen.house import with_house_rules
from rules_engine.words import Words

ENTRIES_SHOWN = 3
_SCORE = re.compile(r"([0-9]+)-([0-9]+)")
_RESULT = re.compile(r"(.*) ([0-9]+-[0-9]+)(.*)")


@dataclass(frozen=True, slots=True)
class TapPreview:
    entries: list[NarratedEntry]
    follow_ups: list[tuple[FollowUp, NarratedEntry]]


def board_of(state: State, words: Words, *, is_simple: bool = False) -> Board:
    now, game = _situation(state, words), GAMES[state.rules.game]
    return with_house_rules((game.simple_board if is_simple and game.simple_board else game.board)(now), now)


def form_values_of(state: State, words: Words) -> Mapping[str, object]:
    """Returns the values that the game's own forms are drawn from."""
    return GAMES[state.rules.game].form_values(_situation(state, words))


def preview_of(state: State, line: str, words: Words) -> TapPreview:
    """Returns what a tap would do. Raises `Refusal`."""
    entries = expand(state, line)
    after = replay(state, entries)
    offers = ((each, after_tap(after, each.line)) for each in GAMES[state.rules.game].follow_ups(entries[-1], words))
    return TapPreview(
        narrate(after, words, len(entries) - entries.count(UNDO)),
        [(each, narrate(then, words, 1)[0]) for each, then in offers if then],
    )


def view_of(copy: Copy, ledger: Ledger, words: Words) -> Json:
    state, words, _ = ledger.state, words.seated(ledger.state), words.gettext
    chosen_board = copy.get("board") or ""
    has_two_boards = bool(GAMES[copy["game"]].simple_board) and not state.rules.is_on("free_tally")
    is_simple = has_two_boards and (chosen_board == "simple" if chosen_board else bool(copy.get("starts_simple")))
    board, forms, vocabulary = (
        board_of(state, words, is_simple=is_simple),
        form_values_of(state, words),
        words.vocabulary,
    )
    latest = narrate(state, words, ENTRIES_SHOWN)[::-1]
    notices = " ".join(latest[0].notices) if latest else ""
    last_move = state.last_move()
    closed = last_move.effect.closed_game if last_move else None
    result = words.match_won(state) if state.is_over else words.game_won(closed) if closed else ""
    covers = {copy["lock"]: copy["lock"] != "confirmed", "match_won": state.is_over, "suspended": state.suspended}
    cover = next((name for name, does in covers.items() if name and does), "game_won" if closed else "")
    warned = "" if state.has_play else discipline.warned_before(copy, words)
    is_awaited = bool(copy.get("wait")) and not state.is_over and state.has_only_sanctions
    draw = GAMES[copy["game"]].score_picture
    return {
        "halves": [
            {
                "half": half,
                "heading": in_two_parts(words, half.side),
                "field": half.side.lower(),
                "picture": draw(state.rules, half.score, words.translator),
                "warnings": discipline.warnings_of(copy, state, half.side),
                "if_late": discipline.lateness_buttons(state, half.side, words) if is_awaited else [],
            }
            for half in board.halves
        ],
        **{name: getattr(board, name) for name in ("shared", "menu", "appeals", "reminder", "rows")},
        "chosen_board": chosen_board,
        "is_simple": is_simple,
        "other_board": (_("Score call by call") if is_simple else _("Use the simple board")) if has_two_boards else "",
        "forms": forms,
        "game": game_of(state),
        "game_name": _("Ended") if state.is_over else words.numbered_game(sum(state.games) + 1),
        "games_name": _(vocabulary.games_in_a_sentence),
        "final_score": _(vocabulary.final_score),
        "result_in_games": _(vocabulary.result_in_games),
        "offline_advice": _(vocabulary.offline_advice),
        "standing": words.standing(state),
        "position": ledger.length,
        "latest": [told(line) for line in latest],
        "notices": warned or notices,
        "is_awaited": is_awaited,
        "at_time": discipline.outcome_at_time(state, words) if copy.get("clock") else None,
        "prompt": _with_brief_names(board.prompt, words) if (board.is_new_hand or not notices) and not warned else "",
        "is_news": board.is_new_hand or bool(notices),
        "spoken": "{} {}-{}".format(result or (latest[0] if latest else ""), *state.score),
        "announcement": {cover: [_round_its_score(result)]},
        "results": " · ".join("{}-{}".format(*game.score) for game in state.results),
        "is_over": state.is_over,
        "winner": state.winner,
        "is_suspended": state.suspended,
        "has_play": state.has_play,
        "can_undo": state.entry is not None,
    }


def told(line: NarratedEntry) -> Json:
    """Returns an entry's text and its points apart, so that a long name can be cut and the points never are."""
    points = line.points.rpartition(" ")[2]
    return {"text": str(line).removesuffix(points).strip(), "points": points}


def preview(copy: Copy, state: State, line: str, words: Words, *, is_swapped: bool = False) -> Json:
    """Returns what a form would do. With the sides swapped on the screen, so are the two numbers of each score."""

    def as_seated(text: str) -> str:
        return _SCORE.sub(r"\2-\1", text) if is_swapped else text

    try:
        found = preview_of(state, line, words)
    except Refusal as refusal:
        return _verdict_or_refusal(copy, state, line, refusal, words)
    return {
        "entries": [
            {
                "text": str(each)
                if each.entry.text or each.side
                else str(each).replace(each.what, as_seated(each.what), 1),
                "score": as_seated("{}-{}".format(*each.score)),
                "notices": " ".join(each.notices),
            }
            for each in found.entries
        ],
        "follow_ups": [
            {"label": offer.label, "line": offer.both, "text": str(then)} for offer, then in found.follow_ups
        ],
        "remark": GAMES[state.rules.game].verdict(state, found.entries[0].entry, words) if found.entries else "",
    }


def objection_in_words(copy: Copy, state: State, objection: Objection, words: Words) -> Json:
    """Returns why a tap was not taken, and any remedy. `state` is the one that the tap met."""
    if isinstance(objection, Doubt):
        return {"code": objection.code, "message": objection.message(words), "game": game_of(objection.state)}
    is_later = isinstance(objection, LaterEntryRefused)
    refusal = objection.refusal if isinstance(objection, LaterEntryRefused) else objection
    message = (
        objection.message(words)
        if isinstance(objection, LaterEntryRefused)
        else words.under(state.rules).refusal(refusal)
    )
    reply: Json = {"code": refusal.code, "message": message, "rule": f"{copy['rules_page']}#rule-{refusal.rule}"}
    if refusal.remedy and not is_later and (after := after_tap(state, refusal.remedy)):
        lines = narrate(after, words, len(expand(state, refusal.remedy)))
        scoring = [line for line in lines if line.points] or lines
        reply["fix"] = {"line": refusal.remedy, "label": " · ".join(map(str, scoring))}
    if refusal.readings and not is_later:
        readings = zip(_hand_labels(words), refusal.readings, strict=True)
        reply["readings"] = [
            {"line": line, "label": label, "outcome": words.standing(after)}
            for label, line in readings
            if (after := after_tap(state, line))
        ]
    return reply


def _hand_labels(words: Words) -> tuple[str, str]:
    _ = words.gettext
    return _("The hand that was entered last"), _("The hand that is being played")


def _situation(state: State, words: Words) -> Situation:
    return Situation(state, words.under(state.rules), partial(after_tap, state), GAMES[state.rules.game].buttons)


def _verdict_or_refusal(copy: Copy, state: State, line: str, refusal: Refusal, words: Words) -> Json:
    """Returns who wins with cards that cannot be entered now, or else the refusal."""
    try:
        entry = parse(state.rules, line)
    except Refusal:  # a shorthand, or not an entry at all
        return {"refusal": objection_in_words(copy, state, refusal, words)}
    try:
        hands = [
            {
                "label": label,
                "roles": " · ".join(half.role for half in board_of(then, words).halves),
                "verdict": GAMES[state.rules.game].verdict(then, entry, words),
            }
            for label, then in _hands_in_question(state, words)
        ]
    except Refusal as impossible:
        return {"verdict": "", "refusal": objection_in_words(copy, state, impossible, words)}
    refused = {"refusal": objection_in_words(copy, state, refusal, words), "is_only_a_verdict": True}
    if len({hand["verdict"] for hand in hands}) > 1:
        return refused | {"hands": hands}
    return refused | {"verdict": hands[0]["verdict"]} if hands[0]["verdict"] else {"refusal": refused["refusal"]}


def _hands_in_question(state: State, words: Words) -> list[tuple[str, State]]:
    """Returns the hands that shown cards may belong to. They may be shown before their hand is entered, or after."""
    the_last, the_next = _hand_labels(words)
    closed = next((after.previous for _entry, after in state.history() if after.effect.closed_hand), None)
    last = [(the_last, closed)] if closed else []
    return last if last and state.is_over else [*last, (the_next, state)]


def _with_brief_names(text: str, words: Words) -> str:
    for name, brief in zip(words.names.values(), in_brief(words).names.values(), strict=True):
        text = text.replace(name, brief)
    return text


def _round_its_score(result: str) -> Json:
    found = _RESULT.fullmatch(result)
    return dict(zip(("before", "score", "after"), found.groups() if found else (result, "", ""), strict=True))
