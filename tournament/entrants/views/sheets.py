"""Reads the form of any page that takes a sheet, and gives `forms/sheet.html` what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

from tournament.core.staleness import fingerprint
from tournament.core.views.actions import numbers_in
from tournament.entrants.words import notice_message
from tournament.rosters.headers import LIST
from tournament.rosters.lines import lines_of, take_marks
from tournament.rosters.names import clean
from tournament.rosters.reader import file_as_text
from tournament.rosters.roster import CAN_BE_TAKEN, MAX_BYTES, MAX_SHEET_LINES, NoticeCode, Roster, RosterNotice, notice
from tournament.rosters.sheet_kinds import SheetKind
from tournament.rosters.sheets import NamedSheet

MAX_NOTICES = 50
MAX_TICKS = 300


@dataclass(frozen=True)
class PostedSheet:
    text: str
    answers: QueryDict  # the form, unless it came with a new file
    meanings: Mapping[Any, object]
    columns: list[str]  # as the organizer changed them
    taken: list[int]

    def preview(self, sheet: NamedSheet | Roster, notices: Sequence[RosterNotice]) -> dict[str, Any]:
        left_out = [(each.line, notice_message(each), False) for each in notices if each.code in CAN_BE_TAKEN]
        lines = take_marks(lines_of(self.text, MAX_SHEET_LINES))[0] if self.taken else []
        texts = {line.number: line.text for line in lines}
        taken = (notice(NoticeCode.LINE_TAKEN, line, text=clean(texts[line])) for line in self.taken if line in texts)
        return {
            "text_read": _stamp(self.text),
            "columns": list(zip(sheet.columns, sheet.headers, strict=True)),
            "columns_read": "" if self.columns else " ".join(sheet.columns),
            "meanings": self.meanings.items(),
            "sample": sheet.sample,
            "notices": [notice_message(each) for each in notices if each.code not in CAN_BE_TAKEN][:MAX_NOTICES],
            "left_out": sorted([*left_out[:MAX_TICKS], *((each.line, notice_message(each), True) for each in taken)]),
        }


def posted_sheet(
    request: HttpRequest, context: dict[str, Any], meanings: Mapping[Any, object], kind: SheetKind = LIST
) -> PostedSheet:
    """Returns what was pasted or uploaded, or raises `RosterError`. The text stays in `context` whatever happens.

    Ticks name lines, so they count only for the text that they were made on. Columns outlast a mended line.
    """
    answers = request.POST
    context["text"] = answers.get("text", "")
    if upload := request.FILES.get("file"):
        context["text"], answers = file_as_text(upload.read(MAX_BYTES + 1), kind.find_header), QueryDict()
    head, whole = _stamp(context["text"]).split()
    seen = answers.get("text_read", f"{head} {whole}").split()
    columns = [each for each in answers.getlist("column") if each in meanings and head in seen]
    is_changed = " ".join(columns) != answers.get("columns_read")
    taken = numbers_in(answers.getlist("take")) if whole in seen else []
    return PostedSheet(context["text"], answers, meanings, columns if is_changed else [], taken)


def _stamp(text: str) -> str:
    """Returns the fingerprints of a text's first line and of all of it."""
    lines = text.splitlines()
    return f"{fingerprint('head', text.strip().splitlines()[:1])} {fingerprint(lines)}"
