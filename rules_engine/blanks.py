"""Lists the entries that a correction can choose from, each with the numbers or the text that it asks for."""

import re
from collections.abc import Sequence

from rules_engine.board import Blank
from rules_engine.entries import Entry
from rules_engine.games import GAMES
from rules_engine.sides import Side
from rules_engine.words import Words


def blanks_of(game: str, words: Words) -> list[Blank]:
    _, names = words.gettext, tuple(words.names.values())
    plain = [*GAMES[game].buttons, *(Entry(verb, (side,)) for verb in ("ausente", "abandona") for side in Side)]
    plain.append(Entry("tiempo"))
    own = [*(Blank(words.entry_label(entry), str(entry)) for entry in plain), *GAMES[game].blanks(words)]
    rulings = (Entry(verb, (side,)) for verb in ("decide", "sancion", "amonesta") for side in Side)
    return [
        *sorted({blank.line: blank for blank in own}.values(), key=lambda blank: blank.label),
        Blank(words.verb("parcial"), "parcial {}-{}", names),
        Blank(words.verb("resultado"), "resultado {}-{}", names),
        Blank(words.verb("marcador"), "marcador {}-{} {}", names, _("Reason")),
        *(Blank(words.entry_label(ruling), f"{ruling} {{}}", text=_("Reason")) for ruling in rulings),
        Blank(words.verb("nota"), "nota {}", text=words.verb("nota")),
    ]


def blank_with(entry: Entry, blanks: Sequence[Blank]) -> tuple[int, list[str]] | None:
    """Returns the index of the blank that gives an entry, and the values that fill it."""
    written = str(Entry(entry.verb, entry.words))
    for place, blank in enumerate(blanks):
        line = blank.line.removesuffix(" {}") if blank.text else blank.line
        if found := re.fullmatch("([0-9]+)".join(map(re.escape, line.split("{}"))), written):
            return place, [*found.groups(), *([entry.text] if blank.text else [])]
    return None
