"""Reads a list with one pair a line: plain, numbered, bulleted or copied from a chat."""

import re
from collections.abc import Sequence

from tournament.rosters.headers import LIST
from tournament.rosters.lines import Line, quote_each, text_after_list
from tournament.rosters.markers import Item, Mark, item_of, mark_in_use
from tournament.rosters.names import clean, search_key
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_NAME, Column, NoticeCode, Pair, Roster, RosterNotice
from tournament.rosters.rows import unquoted

_RULES_HEADING = re.compile(r"\W*(normas|normes|reglas|regles|reglamento?|rules|bases|premios|premis|prizes)\b")
_TITLE = re.compile(
    r"\W*(torneo|torneig|tournament|campeonato|campionat|championship|listado|llistat|(lista|llista|list) (de|of)"
    r"|inscri(pcion(es|s)?|pcio|t[oa]?s)|participant(e?s)|entrants)\b|.*:\W*$|# "
)
_ONLY_DECORATION = re.compile(r"[-=_*~#.·—–\" ]*")
_CHAT_EMPHASIS = re.compile(r"([*_])([^*_]+)\1")


def read_listing(lines: Sequence[Line]) -> Roster:
    cleaned = [Line(line.number, clean(unquoted(line.text.strip().strip(",;|")))) for line in map(_untabbed, lines)]
    items = [item_of(line) for line in cleaned if line.text]
    start, end = _span_outside_rules(items)
    mark = mark_in_use(items[start:end])
    places = _plain_places(items[start:end]) if mark is Mark.NONE else _marked_places(items[start:end], mark)
    if not places:
        return Roster((), ())
    pairs, notices = [], [*_left_out(items, places), *_doubts(places, mark)]
    for place in (place for place in places if _is_name(place.name)):
        sieve = Sieve()
        pair = _pair(place, sieve)
        if _is_name(pair.name):
            pairs.append(pair)
            notices += sieve.notices(pair)
        else:
            notices += quote_each(NoticeCode.LINE_LEFT_OUT, [place.line])
    return Roster(tuple(pairs), tuple(notices))


def _untabbed(line: Line) -> Line:
    """Rewrites a number in a cell of its own as a list's number, which it is for certain."""
    return Line(line.number, re.sub(r"^\s*([0-9]{1,4})\t+(?=\S)", r"\1. ", line.text))


def _span_outside_rules(items: Sequence[Item]) -> tuple[int, int]:
    """Returns where the pairs start and end among the items.

    Rules and prizes come numbered too, after the list or before it.
    """
    start = 0
    for index, item in enumerate(items):
        if _is_rules_heading(item, items[index + 1 : index + 2]):
            if any(earlier.mark is not Mark.NONE or not _is_title(earlier) for earlier in items[:index]):
                return 0, index
            start = next((after for after in range(index + 1, len(items)) if _is_title(items[after])), 0)
            break
    return start, len(items)


def _is_rules_heading(item: Item, following: Sequence[Item]) -> bool:
    """Returns whether an item heads the rules.

    A pair may be called "Bases Llenas", so the first word alone does not decide.
    """
    if item.mark is not Mark.NONE or not _RULES_HEADING.match(_key(item)):
        return False
    text = item.line.text
    looks_like_heading = " " not in text or ":" in text or " de" in text.lower()
    return looks_like_heading or any(after.mark is not Mark.NONE or after.name.endswith(".") for after in following)


def _plain_places(items: Sequence[Item]) -> list[Item]:
    start = next((index for index, item in enumerate(items) if not _is_title(item)), len(items))
    return [Item(item.line, Mark.NONE, None, item.line.text) for item in items[start:] if _is_name(item.line.text)]


def _marked_places(items: Sequence[Item], mark: Mark) -> list[Item]:
    places: list[Item] = []
    interrupted = False
    for item in items:
        if item.mark is not mark and not _is_next_place(item, places):
            interrupted = bool(places)
        elif interrupted and item.number is not None and item.number <= (places[0].number or 0):
            break  # Numbering that starts again under some text is another list.
        else:
            places.append(item)
            interrupted = False
    return places


def _is_next_place(item: Item, places: Sequence[Item]) -> bool:
    return item.number == ((places[-1].number or -1) + 1 if places else 1)


def _key(item: Item) -> str:
    return search_key(item.line.text[: 2 * MAX_NAME])


def _is_title(item: Item) -> bool:
    text = item.line.text
    return bool(_TITLE.match(_key(item))) or LIST.meaning_of(text) == Column.NAME or not _is_name(text)


def _is_name(text: str) -> bool:
    return not _ONLY_DECORATION.fullmatch(text)


def _pair(place: Item, sieve: Sieve) -> Pair:
    name = _unemphasized(sieve.public(_unemphasized(place.name)))
    return sieve.added_to(Pair(name, number=place.number or None, line=place.line.number))


def _unemphasized(text: str) -> str:
    emphasis = _CHAT_EMPHASIS.fullmatch(text)
    return (emphasis[2].strip() if emphasis else "") or text


def _left_out(items: Sequence[Item], places: Sequence[Item]) -> list[RosterNotice]:
    taken = {place.line.number for place in places}
    first, last = min(taken), max(taken)
    others = [item.line for item in items if item.line.number not in taken]
    return [
        *quote_each(NoticeCode.TITLE_LEFT_OUT, [line for line in others if line.number < first]),
        *quote_each(NoticeCode.LINE_LEFT_OUT, [line for line in others if first < line.number < last]),
        *quote_each(NoticeCode.EMPTY_PLACE, [place.line for place in places if not _is_name(place.name)]),
        *text_after_list([line for line in others if line.number > last]),
    ]


def _doubts(places: Sequence[Item], mark: Mark) -> list[RosterNotice]:
    lines = [place.line for place in places]
    if mark is Mark.BARE_NUMBER:
        return quote_each(NoticeCode.NUMBERING_GUESSED, lines[:1])
    if mark is not Mark.NONE:
        return []
    odd = {*_set_apart(lines), *(place.line for place in places if _is_title(place) or place.name.startswith("#"))}
    all_have_commas = len(lines) > 1 and all("," in line.text for line in lines)
    return [
        *quote_each(NoticeCode.MAYBE_NOT_A_PAIR, list(odd)),
        *quote_each(NoticeCode.COMMAS_KEPT, lines[:1] if all_have_commas else []),
    ]


def _set_apart(lines: Sequence[Line]) -> list[Line]:
    """Returns a first or last line that a gap parts from an otherwise close list."""
    if len(lines) < 3:
        return []
    ends = [lines[:3], lines[:-4:-1]]
    return [end for end, near, far in ends if abs(near.number - end.number) > abs(far.number - near.number)]
