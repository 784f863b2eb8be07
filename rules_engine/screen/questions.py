"""Answers a question in JSON with JSON. This is the only way into the package."""

import json
from typing import Any

from rules_engine.acta import write_acta
from rules_engine.packing import pack_acta
from rules_engine.queued import score_text
from rules_engine.screen import board, corrections, versions
from rules_engine.screen.copies import Copy, Json, ReplayedTaps, Replayer, in_brief, words_for
from rules_engine.vocabulary import Translator
from rules_engine.words import Words


def answer_to(question: Json, translator: Translator, replayer: Replayer) -> Json:
    """Answers a question, which has its `kind`, a `copy` of a sheet and the `taps` made on it."""
    kind, copy, taps = question["kind"], question["copy"], question["taps"]
    if kind == "versions":
        return versions.compared(copy, taps, question["stored"], translator)
    played = replayer.play(copy, taps)
    words = words_for(copy, translator).seated(played.log.state)
    match kind:
        case "view":
            return _view(copy, taps, played, words)
        case "preview":
            return board.preview(
                copy, played.log.state, question["line"], words, is_swapped=question.get("is_swapped", False)
            )
        case "entries":
            return corrections.entries(played.log, in_brief(words))
        case "blank":
            return corrections.filled_blank(played.log, question["target"], in_brief(words))
        case "hand":
            return corrections.hand_to_correct(played.log.ledger, question["action"], question["target"], words)
        case "correction":
            return corrections.outcome(copy, played, words, taps)
        case "acta":
            return _acta(copy, played, words)
    raise ValueError(kind)


def as_json(value: object) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False, separators=(",", ":"))


def _view(copy: Copy, taps: list[Json], played: ReplayedTaps, words: Words) -> Json:
    view = board.view_of(copy, played.log.ledger, words)
    unseen = ((tap, log) for tap, log in zip(taps, played.logs[1:], strict=False) if not tap.get("seen"))
    view |= {"taken": played.taken, "seen": {tap["id"]: score_text(log.state) for tap, log in unseen}}
    if played.objection:
        view["refusal"] = board.objection_in_words(copy, played.log.state, played.objection, words)
    return view


def _acta(copy: Copy, played: ReplayedTaps, words: Words) -> Json:
    details = {side.value: name for side, name in words.names.items()} | copy["details"]
    text = write_acta(played.log.state, details)
    return {"text": text, "packed": pack_acta(text), "standing": words.standing(played.log.state)}


def _plain(value: Any) -> object:
    """Converts a dataclass or a collection that JSON does not know."""
    names = getattr(value, "__dataclass_fields__", None)
    return list(value) if names is None else {name: getattr(value, name) for name in names}
