"""Lists the entries that a correction can choose from, each with the numbers or the text that it asks for."""

import re
from collections.abc import Sequence

from rules_engine.board import Blank
from rules_engine.entries import Entry
from rules_engine.games import GAMES
from rules_engine.house import awards_in
from rules_engine.options import Rules
from rules_engine.sides import Side
from rules_engine.words import Words


def blanks_of(rules: Rules, words: Words) -> list[Blank]:
    game, words = rules.game, words.under(rules)
    _, names = words.gettext, tuple(words.names.values())
    plain = [*GAMES[game].buttons, *(Entry(verb, (side,)) for verb in ("ausente", "abandona") for side in Side)]
    plain.append(Entry("tiempo"))
    plain += [Entry("premio", (side,), each.name) for each in awards_in(rules["awards"]).values() for side in Side]
    own = [*(Blank(words.entry_label(entry), str(entry)) for entry in plain), *GAMES[game].blanks(rules, words)]
    tallies = (Entry("suma", (side,)) for side in Side if rules.is_on("free_tally"))
    own += [Blank(words.entry_label(each), f"{each} {{}}", (words.verb("suma"),)) for each in tallies]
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
    written = str(Entry(entry.verb, entry.words, entry.text if entry.verb == "premio" else ""))
    for place, blank in enumerate(blanks):
        line = blank.line.removesuffix(" {}") if blank.text else blank.line
        if found := re.fullmatch("([0-9]+)".join(map(re.escape, line.split("{}"))), written):
            return place, [*found.groups(), *([entry.text] if blank.text else [])]
    return None
