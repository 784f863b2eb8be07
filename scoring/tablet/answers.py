"""Gives the engine's answers, and the acta's QR code.

This file also runs in the tablet's browser, so it imports no Django.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from zipimport import zipimporter

from rules_engine.screen.copies import Json, Replayer
from rules_engine.screen.questions import answer_to, as_json
from rules_engine.screen.scorekeeper import scorekeeper_answer
from rules_engine.vocabulary import Translator


def answer(question: Json, translator: Translator, replayer: Replayer) -> Json:
    found = answer_to(question, translator, replayer)
    if question["kind"] != "acta":
        return found
    page = question["copy"]["upload_page"]
    return found | {"qr": _qr(f"{question['origin']}{page}?packed={found['packed']}" if page else found["text"])}


class Catalog:
    """Translates from the few messages that a tablet is sent. In each of its languages, only 1 is singular."""

    def __init__(self, messages: dict[str, list[str]]) -> None:
        self.messages = messages

    def gettext(self, message: str, /) -> str:
        return self.messages.get(message, [message])[0]

    def ngettext(self, singular: str, plural: str, number: int, /) -> str:
        return self.messages.get(singular, [singular, plural])[number != 1]


def in_browser(archive: str, language: str) -> Callable[[str], str]:
    """Returns the function that answers a question, both as JSON. `archive` has the catalogs."""
    translator, replayer = Catalog({}), Replayer()
    with suppress(OSError):  # English has none
        translator = Catalog(json.loads(zipimporter(archive).get_data(f"{language}.json")))

    def answer_text(text: str) -> str:
        question = json.loads(text)
        return as_json(scorekeeper_answer(question, translator, replayer) or answer(question, translator, replayer))

    return answer_text


def _qr(content: str) -> str:
    """Returns a QR code as an image's address, or nothing if the content does not fit in one."""
    segno = import_module("segno")  # only now: it would add half a second to a tablet's start
    try:
        code = segno.make_qr(content, error="l", encoding="utf-8")
    except segno.DataOverflowError:
        return ""
    return str(code.svg_data_uri(border=4, omitsize=True, dark="#000", light="#fff"))
