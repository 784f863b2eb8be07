"""Leaves out of a list those who are not playing, and the lines that are no pair. Each can be taken all the same."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from tournament.rosters.headings import group_named_by, is_a_category
from tournament.rosters.lines import Line
from tournament.rosters.names import clean, people_in, search_key
from tournament.rosters.roster import NoticeCode, Pair, Roster, notice

_LONGEST_HEADING = 200
_GONE = (
    r"(?:de |es |se da de )?(?:baja|baixa)|retirad[oa]s?|retirats?|anulad[oa]|cancelad[oa]"
    r"|no (?:juegan?|vienen?|juguen)|withdrawn|dropped out|cancelled"
    r"|(?:en |lista de |llista d['’])espera|waiting(?: list)?"
)
_MARKED = re.compile(
    rf" ?[(\[](?:{_GONE})[)\]!.]+|(?: [-–—]+>? |: |(?<=[\t;|,])) *+(?:{_GONE}) *+(?=[\t;|,]|$)|(?-i: BA(?:J|IX)A$)",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"\W*(?:(?:parejas|parelles) )?(?:bajas|baixes|(?:en )?(?:lista de|llista d'|en) ?espera|waiting list|waitlist"
    r"|withdrawn|no (?:juegan|vienen|juguen))(?:\W*|\s*:.*)"
)
_RESERVES = re.compile(r"\W*(?:suplente?s|reserv[ae]s)\W*")
_TOTAL = re.compile(r"\W*(?:total\b[\w ]{0,20}[:= ] ?[0-9]+[\w ]{0,20}|[0-9]+ (?:parejas|parelles|pairs)\b.{0,20})\W*")
_FEWEST_ALIKE = 4


def read_those_who_play(
    lines: Sequence[Line],
    read: Callable[[Sequence[Line], Collection[int]], Roster],
    struck: Collection[int],
    taken: Collection[int],
) -> Roster:
    """Reads every line as usual and drops pairs afterwards, so that the others keep their numbers and groups."""
    reasons = dict.fromkeys(struck, NoticeCode.STRUCK_OUT)
    kept, headings, is_under_heading = [], [], False
    for line in lines:
        if _heads_absentees(line.text):
            is_under_heading = not re.search(r":\W*\w", line.text)  # "Bajas: Pepe y Vicent" is whole by itself
            headings.append(notice(NoticeCode.TITLE_LEFT_OUT, line.number, text=clean(line.text)))
            continue
        is_under_heading = is_under_heading and not group_named_by(line.text)
        text, marks = _MARKED.subn("", line.text)
        if marks or is_under_heading:
            reasons[line.number] = NoticeCode.NOT_PLAYING
        kept.append(Line(line.number, text))
    roster = read(kept, reasons.keys() - set(taken))
    odd = [each.line for each in roster.notices if each.line and each.code is NoticeCode.NOT_LIKE_THE_OTHERS]
    reasons = dict.fromkeys([*odd, *_unlike_the_others(roster)], NoticeCode.NOT_LIKE_THE_OTHERS) | reasons
    out = {pair.line: pair.name for pair in roster.pairs if pair.line in reasons and pair.line not in taken}
    if headings and len(out) == len(roster.pairs):  # the waiting list alone is pasted, to enter it
        out = {}
    notices = [
        each for each in roster.notices if each.line not in out and each.code is not NoticeCode.NOT_LIKE_THE_OTHERS
    ]
    notices += [notice(reasons[line], line, text=name) for line, name in out.items()]
    pairs = tuple(pair for pair in roster.pairs if pair.line not in out)
    return replace(roster, pairs=pairs, notices=(*headings, *notices))


def _heads_absentees(text: str) -> bool:
    key = search_key(text) if len(text) < _LONGEST_HEADING else ""
    return bool(_HEADING.fullmatch(key) or (_RESERVES.fullmatch(key) and (":" in text or text.isupper())))


def _unlike_the_others(roster: Roster) -> list[int]:
    """Returns the lines of totals, of categories, and of capitals alone among pairs written as two people."""
    bare = [pair for pair in roster.pairs if not (pair.number or pair.players or pair.club)]
    odd = [pair for pair in roster.pairs if not _is_two_people(pair)]
    are_people = len(roster.pairs) - len(odd) >= max(_FEWEST_ALIKE, 2 * len(odd))
    shouts = are_people and all(pair.name.isupper() for pair in odd) and not all(p.name.isupper() for p in roster.pairs)
    return [
        pair.line
        for pair in bare
        if _TOTAL.fullmatch(search_key(pair.name)) or is_a_category(pair.name) or (shouts and not _is_two_people(pair))
    ]


def _is_two_people(pair: Pair) -> bool:
    return len(pair.players or people_in(pair.name)) > 1
