"""Phones, e-mail addresses and identity documents that were written inside a name or a venue, which is public.

They are told by their shape and not validated, since a mistyped number is as private as a right one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tournament.rosters.roster import Column, NoticeCode, Pair, RosterNotice, notice

_PHONE_LABEL = (
    r"\b(?:(?:n[uú]m(?:ero)?|n\.?[º°])\.? ?(?:de )?)?"
    r"(?:tel(?:[eéè]f(?:ono?)?|f|ephone)?|tlf?(?:no?)?|tf(?:no)?|fono|m[oóò][vb](?:ile?)?|cel(?:ular|l)?|phone|fijo"
    r"|wh?ats?s?app?|wasap|wsp|contact[oe]?)s?|\bn[uú]m(?:ero)?|\bn\.?[º°]|(?:https?://)?wa\.me/|[📞📱📲☎]"
)
_DOCUMENT_LABEL = (
    r"\b(?:d\.?n\.?i|n\.?i\.?[ef]|c\.? ?[ic]|c[eé]d(?:ula)?(?: de (?:identidad|ciudadan[ií]a))?|doc(?:umento?)?|ruc|id"
    r"|pass?a?porte?)(?:\.? ?n\.?[º°])?"
)
_EMAIL_LABEL = r"\b(?:e-?mail|mail|correo?(?: electr[oó]nico)?|correu(?: electr[oò]nic)?)|mailto|[✉📧]"
_AFTER_LABEL = r"[ .:#-]{0,3}"
_LABEL_AT_END = re.compile(
    rf"(?:(?P<document>{_DOCUMENT_LABEL})|{_PHONE_LABEL}|{_EMAIL_LABEL}){_AFTER_LABEL}\(?$", re.IGNORECASE
)
_LONGEST_LABEL, _LONGEST_TEXT = 40, 1000

_DIGIT = re.compile(r"\d")
# Its last part is in one case, unlike a name that writes "@" for "o" and "a": "L@s.Primos".
_EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%-]{0,63}@(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,24}|Com|Es)\b")
_YEAR = r"(?:19|20)\d\d"
_CHECK_LETTER = r"(?:-?[a-z]| - [a-z]| (?![yieo] )[a-z])(?![\w'’])"  # "… y Rosa" joins two people
_CANDIDATE = re.compile(
    rf"(?P<date>\d\d?[/.-]\d\d?[/.-]{_YEAR}(?![/.-]?\d))"
    r"|(?P<place>\d\d?\.\d{4,}, ?-?\d{1,3}\.\d{4,}|(?<=\d, )\d{5,6}(?![ .-]?\d))"  # coordinates, or a postcode
    rf"|(?P<document>(?:\b(?:[xz][ -]?|y-?|(?-i:Y ))\d\.?\d{{3}}\.?\d{{3}}"  # NIE
    rf"|(?:\d\d?\.\d{{3}}\.\d{{3}}|\d\d \d{{3}} \d{{3}}|\d{{7,8}})){_CHECK_LETTER}"  # DNI
    rf"|\b(?-i:(?!TEL|TLF|CEL|DNI)[A-Z]{{1,3}})(?!{_YEAR}(?:\d\d){{1,2}}\b)\d{{6,8}}\b)"  # passport
    r"|(?P<digits>(?:\((?=\+?\d{1,4}\) ?\d))?(?:\+ ?)?\d+)",
    re.IGNORECASE,
)
_GAP = re.compile(r"[ .()/_·,\u2010-\u2015-]{1,3}")
_LABELLED_DOCUMENT = re.compile(
    rf"{_DOCUMENT_LABEL}[ .:#-]{{1,3}}([a-z]{{1,3}}-?\d{{5,9}}(?:-?[a-z])?)\b", re.IGNORECASE
)

_USUAL_PHONE = re.compile(r"(?:(?:\+|00)?34)?[6-9]\d{8}|(?:(?:\+|00)?5930?|0)[2-9]\d{7,8}")  # Spain, Ecuador
_CEDULA = re.compile(r"(?:0[1-8]|1\d|2[0-4]|30)\d{7}-?\d")  # those of Guayas start with 09, like a mobile
_MOST_GROUPS = 13
_TELLING_DIGITS = 8
_SHORTEST, _SHORTEST_LABELLED = 7, 6

_CUT = "\0"
_CUTS = re.compile(rf"{_CUT}(?:(?:[ ,;/&+–—-]| [yioe] )*{_CUT})+")
_BRACKETED_CUT = re.compile(rf"[(\[{{<*_] ?{_CUT}[ .]*[)\]}}>*_]")
_LOOSE = " ,;:/|&+·–—-"
_REMARK = re.compile(
    r"(?:\W|\d+(?:[.,]\d+)? ?(?:€|\$|euros?)|\b(?:pagad[oa]s?|paga(?:ts?|r)|pag[oó]|paid|pendiente|pendent|falta|debe"
    r"|confirmad[oa]s?|confirmats?|confirmed|bizum|efectivo|efectiu|transfer[eè]ncia|pagament|deben|deu|faltan?"
    r"|llama(?:r|d|dme)?|cridar|trucar|avisar|call|tardes?|mañanas?|noches?|vesprada|mat[ií]|nit|s[oó]lo|nom[eé]s"
    r"|cel|celular|tel|tlf|m[oóò][vb]il|wh?ats?app?|wasap"
    r"|ok|ya|ja|no|s[ií]|sin|sense|por|per|de|han?|las?|el|en|a)\b)++",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sifted:
    public: str
    phones: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    remark: str = ""  # such as "pagado", after the last number
    emails: tuple[str, ...] = ()


@dataclass(frozen=True, order=True)
class _Found:
    start: int
    end: int
    kind: Column


class Detail(NamedTuple):
    start: int
    end: int
    text: str


class Sieve:
    """Takes the private details out of one pair's names, and keeps them for that pair."""

    def __init__(self) -> None:
        self._sifted: list[Sifted] = []

    def public(self, text: str) -> str:
        self._sifted.append(sift(text))
        return self._sifted[-1].public

    def each_public(self, texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.public, texts)))

    @property
    def phones(self) -> list[str]:
        return list(dict.fromkeys(phone for each in self._sifted for phone in each.phones))

    @property
    def documents(self) -> list[str]:
        return list(dict.fromkeys(document for each in self._sifted for document in each.documents))

    @property
    def emails(self) -> list[str]:
        return list(dict.fromkeys(email for each in self._sifted for email in each.emails))

    @property
    def caught(self) -> list[str]:
        return [*self.phones, *self.emails, *self.documents]

    def added_to(self, pair: Pair) -> Pair:
        phone, email = _joined(pair.phone, self.phones), _joined(pair.email, self.emails)
        return replace(pair, phone=phone, email=email, document=_joined(pair.document, self.documents))

    def notices(self, pair: Pair) -> list[RosterNotice]:
        return [
            *(notice(NoticeCode.PHONE_IN_NAME, pair.line, name=pair.name, phone=each) for each in self.phones),
            *(notice(NoticeCode.EMAIL_IN_NAME, pair.line, name=pair.name, email=each) for each in self.emails),
            *(notice(NoticeCode.DOCUMENT_IN_NAME, pair.line, name=pair.name, document=each) for each in self.documents),
            *(notice(NoticeCode.REMARK_LEFT_OUT, pair.line, text=each.remark) for each in self._sifted if each.remark),
        ]

    def pair(self, pair: Pair) -> Pair:
        """Returns a pair with its private details moved out of its public fields.

        Its name is empty if it held nothing else.
        """
        name, players = self.public(pair.name), self.each_public(pair.players)
        substitutes, club = self.each_public(pair.substitutes), self.public(pair.club)
        pair = replace(pair, name=name, players=players, substitutes=substitutes, club=club)
        return self.added_to(replace(pair, venue=self.public(pair.venue)))


def sift(text: str) -> Sifted:
    """Separates the private details from a text that has been through `clean`.

    A text far longer than any name is left for the limits to refuse.
    """
    found = _found_in(text) if len(text) < _LONGEST_TEXT else []
    if not found:
        return Sifted(text)
    kept, place = [], 0
    details: dict[Column, list[str]] = {Column.PHONE: [], Column.DOCUMENT: [], Column.EMAIL: []}
    for each in found:
        label = _label_before(text, each.start)
        is_a_document = label and label["document"] and each.kind is not Column.EMAIL
        details[Column.DOCUMENT if is_a_document else each.kind].append(text[each.start : each.end])
        kept.append(text[place : label.start() if label else each.start] + "(" * bool(label and "(" in label[0]))
        place = each.end
    public, remark = _closed_up(_CUT.join([*kept, text[place:]]))
    phones, documents, emails = map(tuple, details.values())
    return Sifted(public, phones, documents, remark, emails)


def details_in(text: str) -> list[Detail]:
    """Returns the phones, addresses and documents in a text of any length."""
    return [Detail(each.start, each.end, text[each.start : each.end]) for each in _found_in(text)]


def detail_key(detail: str) -> str:
    """Returns what is equal for the ways to write one: a phone's spaces, country and leading zero do not count."""
    return detail.lower() if "@" in detail else "".join(filter(str.isdecimal, detail))[-_TELLING_DIGITS:]


def is_phone(text: str) -> bool:
    """Returns whether a phone field has enough digits. It may also hold a note or a second number."""
    return sum(map(str.isdecimal, text)) >= _SHORTEST


def _found_in(text: str) -> list[_Found]:
    """Returns them in order, and none that overlaps an earlier one. The digits in an address are no phone."""
    parts = [_Found(*each.span(), Column.EMAIL) for each in _EMAIL.finditer(text)] if "@" in text else []
    rest = _EMAIL.sub(lambda each: "@" * len(each[0]), text) if parts else text
    found: list[_Found] = []
    for each in sorted([*parts, *(_private_parts(rest) if _DIGIT.search(rest) else ())]):
        if not found or each.start >= found[-1].end:
            found.append(each)
    return found


def _private_parts(text: str) -> Iterator[_Found]:
    yield from (_Found(*each.span(1), Column.DOCUMENT) for each in _LABELLED_DOCUMENT.finditer(text))
    run: list[re.Match[str]] = []
    for each in _CANDIDATE.finditer(text):
        follows = bool(run and _GAP.fullmatch(text, run[-1].end(), each.start()))
        if not (follows and each["digits"] and "+" not in each[0]):
            yield from _numbers_in(run)
            run = []
        if each["document"]:
            yield _Found(*each.span(), Column.DOCUMENT)
        elif each["digits"]:
            run.append(each)
    yield from _numbers_in(run)


def _numbers_in(groups: Sequence[re.Match[str]]) -> Iterator[_Found]:
    """Yields the phones and documents among groups of digits.

    It looks from the right, since a name's own number comes before the phone: "Quinta del 85 622 33 34 44".
    """
    is_foreign = bool(groups) and _digits(groups).startswith("+") and not _digits(groups).startswith(("+34", "+593"))
    for end in range(0 if is_foreign else len(groups), 0, -1):
        for start in range(max(0, end - _MOST_GROUPS), end):
            if kind := _usual_kind(groups[start:end]):
                yield from _numbers_in(groups[:start])
                yield _Found(groups[start].start(), groups[end - 1].end(), kind)
                yield from _unusual_number(groups[end:])
                return
    yield from _unusual_number(groups)


def _usual_kind(groups: Sequence[re.Match[str]]) -> Column | None:
    if _CEDULA.fullmatch(groups[0].string, groups[0].start(), groups[-1].end()):
        return Column.DOCUMENT
    return Column.PHONE if _USUAL_PHONE.fullmatch(_digits(groups)) else None


def _unusual_number(groups: Sequence[re.Match[str]]) -> Iterator[_Found]:
    """Yields a foreign, local or mistyped phone."""
    if not groups:
        return
    is_marked = "+" in groups[0][0] or _label_before(groups[0].string, groups[0].start())
    if is_marked and len(_digits(groups).lstrip("+")) >= _SHORTEST_LABELLED and not _are_years(groups):
        yield _Found(groups[0].start(), groups[-1].end(), Column.PHONE)
    elif _are_years(groups[:1]):
        yield from _unusual_number(groups[1:])
    elif _is_long_number([each[0] for each in groups]):
        yield _Found(groups[0].start(), groups[-1].end(), Column.PHONE)


def _are_years(groups: Sequence[re.Match[str]]) -> bool:
    return all(re.fullmatch(f"(?:{_YEAR})+", each[0]) for each in groups)


def _is_long_number(groups: Sequence[str]) -> bool:
    """Returns whether digits make a long number, unlike scores, years and round sums: "40-38-12-9", "1.000.000"."""
    digits, sizes = "".join(groups), [len(each) for each in groups if not re.fullmatch(_YEAR, each)]
    is_round = digits.endswith("000") or (len(groups) > 1 and all(each.endswith("0") for each in groups))
    is_long = sum(sizes) > _SHORTEST or sizes in ([_SHORTEST], [3, 4])
    is_a_street = sizes[-1:] == [5] and max(sizes[:-1], default=0) <= 3  # its number and its postcode
    return is_long and max(sizes) > 2 and not (is_round or is_a_street)


def _digits(groups: Sequence[re.Match[str]]) -> str:
    written = "".join(each[0] for each in groups)
    return "+" * ("+" in written) + "".join(str(int(digit)) for digit in written if digit.isdecimal())


def _label_before(text: str, place: int) -> re.Match[str] | None:
    return _LABEL_AT_END.search(text, max(0, place - _LONGEST_LABEL), place)


def _closed_up(text: str) -> tuple[str, str]:
    """Returns a text with its cuts closed, and the remark that followed the last of them."""
    text = _CUTS.sub(_CUT, _BRACKETED_CUT.sub(_CUT, _CUTS.sub(_CUT, text)))
    *pieces, tail = re.sub(f"{_CUT} ?,(?= [yie] )", _CUT, text).split(_CUT)
    remark = tail.strip(_LOOSE + ".()[]") if _REMARK.fullmatch(tail) and _is_not_the_name(tail, pieces) else None
    public = ""
    for piece in [*pieces, tail] if remark is None else pieces:
        public = public.rstrip(" ,;:–—-" if re.match(r" ?(?:[^\w\s]|[yie] )", piece) else " :")
        public += piece.lstrip(_LOOSE) if public.endswith(("(", "[")) else f" {piece}"
    if remark is not None:
        public = public.rstrip(_LOOSE + "([")
        public += ")" * (public.count("(") > public.count(")"))
    public = re.sub(r" (?=[,;)\]])", "", " ".join(public.split()))
    return re.sub(r"^[yie] | [yie]$", "", public.strip(_LOOSE).lstrip(". ")), remark or ""


def _is_not_the_name(tail: str, before: Sequence[str]) -> bool:
    """Returns whether the text after a number can be a remark.

    A number may come first, and the pair be called "La Noche".
    """
    return any(map(str.isalpha, "".join(before))) or not any(map(str.isupper, tail))


def _joined(stored: str, found: Sequence[str]) -> str:
    return " / ".join(filter(None, [stored, *(each for each in found if each not in stored)]))
