"""Answers what only the scorekeeper asks, since it has no server to begin, keep or explain a match."""

from collections.abc import Mapping

from rules_engine.acta import entries_in_force, read_acta, write_acta
from rules_engine.errors import Code, Refusal
from rules_engine.games import GAMES, words_of
from rules_engine.ledger import Action
from rules_engine.options import Rules
from rules_engine.screen.copies import Copy, Json, Replayer, rules_in, words_for
from rules_engine.screen.questions import answer_to
from rules_engine.sides import Side
from rules_engine.vocabulary import Translator

# An opening board is drawn before the pairs have names. The page puts them in place of these private-use characters.
NAME_MARKS = {"A": "\ue000", "B": "\ue001"}


def scorekeeper_answer(question: Json, translator: Translator, replayer: Replayer) -> Json | None:
    """Returns the answer, or None if the question is one that any tablet asks."""
    match question["kind"]:
        case "opening":
            return opening(question["game"], question["preset"], question["options"], translator)
        case "rows":
            return {"rows": replayer.play(question["copy"], question["taps"]).log.rows}
        case "acta_text":  # with no QR code, which is slow to draw
            return answer_to(question | {"kind": "acta"}, translator, replayer)
        case "rulebook":
            return _rulebook(question["copy"], translator)
        case "from_acta":
            return _from_acta(question["text"], translator, replayer)
    return None


def opening(game: str, preset: str, options: Mapping[str, str], translator: Translator) -> Json:
    """Returns the copy and the board with which a match starts under a table's rules, or why they are refused."""
    words = GAMES[game].words(translator)
    try:
        rules = GAMES[game].rules(preset, options)
    except Refusal as refusal:
        return {"refusal": words.refusal_on_a_form(refusal)}
    usual, copy = GAMES[game].rules(preset), _blank_copy(rules, NAME_MARKS)
    changes = {name: value for name, value in rules.options.items() if value != usual[name]}
    described = (f"{question}: {answer}" for question, answer in words.questions_and_answers(changes))
    return {
        "preset": preset,
        "changes": changes,
        "label": " · ".join([words.preset(preset), *described]),
        "copy": copy,
        "view": _view(copy, translator, Replayer()),
    }


def _blank_copy(rules: Rules, names: Mapping[str, str]) -> Json:
    return {
        **dict.fromkeys(("key", "terms", "stamp", "lock", "upload_page", "neighbours"), ""),
        "game": rules.game,
        "options": dict(rules.options),
        "version": rules.version,
        "names": dict(names),
        "players": {side.value: [] for side in Side},
        "details": {},
        "rules_page": "#rules",
        "starts_simple": True,
        "rows": [],
    }


def _view(copy: Copy, translator: Translator, replayer: Replayer) -> Json:
    return answer_to({"kind": "view", "copy": copy, "taps": []}, translator, replayer)


def _from_acta(text: str, translator: Translator, replayer: Replayer) -> Json:
    """Returns the copy and the board of a saved match, or why its acta is refused."""
    reading = read_acta(text)
    if reading.refusal or not reading.state:
        refusal = reading.refusal or Refusal(Code.MALFORMED, case="no_game")
        return {"refusal": words_of(refusal.game, translator).refusal(refusal)}
    names = {side.value: reading.details.get(side) or side.value for side in Side}
    entries = enumerate(entries_in_force(reading.state))
    copy = _blank_copy(reading.state.rules, names) | {
        "details": reading.details,
        "rows": [[Action.ENTER.value, None, str(entry), f"loaded-{place}"] for place, entry in entries],
    }
    return {"copy": copy, "view": _view(copy, translator, replayer), "text": write_acta(reading.state, reading.details)}


def _rulebook(copy: Copy, translator: Translator) -> Json:
    rules, game = rules_in(copy), GAMES[copy["game"]]
    words = words_for(copy, translator)
    book = game.rulebook(rules, words)

    def face(card: str) -> Json:
        return {"figure": card[:-1], "suit": card[-1], "name": words.card(card)}

    return {
        "title": words.gettext(game.vocabulary.rules_title),
        "changed": words.questions_and_answers(game.changed_options(rules)),
        "source": book.source,
        "sections": [
            {"section": section, "ranks": [[face(card) for card in equals] for equals in section.cards]}
            for section in book.sections
        ],
    }
