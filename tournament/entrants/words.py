"""Says what the list reader noticed or refused."""

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.matches.words import given_group_name
from tournament.rosters.roster import Column, NoticeCode, Pair, RosterNotice

COLUMNS = {
    Column.NAME: gettext_lazy("Pair's name"),
    Column.PLAYER: gettext_lazy("Player"),
    Column.SURNAME: gettext_lazy("Surnames"),
    Column.SUBSTITUTE: gettext_lazy("Substitute"),
    Column.CLUB: gettext_lazy("Club"),
    Column.NUMBER: gettext_lazy("Number"),
    Column.PHONE: gettext_lazy("Phone"),
    Column.EMAIL: gettext_lazy("E-mail"),
    Column.DOCUMENT: gettext_lazy("Identity document"),
    Column.GROUP: gettext_lazy("Group"),
    Column.VENUE: gettext_lazy("Home venue"),
    Column.HOME_DAY: gettext_lazy("Home day"),
    Column.HOME_HOUR: gettext_lazy("Home hour"),
    Column.IGNORED: gettext_lazy("Leave out"),
}

MESSAGES = {
    NoticeCode.TITLE_LEFT_OUT: gettext_lazy("Left out as a title: “%(text)s”."),
    NoticeCode.LINE_LEFT_OUT: gettext_lazy("Left out, as it does not look like a pair: “%(text)s”."),
    NoticeCode.TEXT_AFTER_LIST: gettext_lazy(
        "The text after the list was left out, from “%(text)s” on (lines: %(count)s)."
    ),
    NoticeCode.EMPTY_PLACE: gettext_lazy("The place “%(text)s” is empty and was left out."),
    NoticeCode.COLUMN_IGNORED: gettext_lazy("Column %(column)s (“%(header)s”) was left out."),
    NoticeCode.SHEET_IGNORED: gettext_lazy("The sheet “%(sheet)s” was not read."),
    NoticeCode.STRUCK_OUT: gettext_lazy("Left out, as it is struck out or hidden: “%(text)s”."),
    NoticeCode.NOT_PLAYING: gettext_lazy("Left out, as it seems to have dropped out or to be waiting: “%(text)s”."),
    NoticeCode.NOT_LIKE_THE_OTHERS: gettext_lazy("Left out, as it does not look like a pair: “%(text)s”."),
    NoticeCode.MORE_THAN_TWO: gettext_lazy("This pair has more than two players. Check that each is one: “%(text)s”."),
    NoticeCode.ROWS_JOINED: gettext_lazy("Each row was read as one player, and the rows of one pair were joined."),
    NoticeCode.TOO_MANY_LINES: gettext_lazy("A sheet can have at most %(limit)s lines."),
    NoticeCode.BAD_NUMBER: gettext_lazy("“%(text)s” is not a pair's number. The pair will be given one."),
    NoticeCode.BAD_DAY: gettext_lazy("“%(text)s” was left out: write one day of the week, such as “Friday”."),
    NoticeCode.BAD_HOUR: gettext_lazy("“%(text)s” was left out: write one hour, such as “21:30”."),
    NoticeCode.HOUR_IN_DOUBT: gettext_lazy(
        "“%(text)s” was read as in the morning. For the evening, write it as “21:30”."
    ),
    NoticeCode.REMARK_LEFT_OUT: gettext_lazy("“%(text)s” was left out of the name, as a remark."),
    NoticeCode.CHAT_LINE_LEFT_OUT: gettext_lazy("Left out, as the chat itself wrote it: “%(text)s”."),
    NoticeCode.LINE_TAKEN: gettext_lazy("Taken, as you ticked it: “%(text)s”."),
    NoticeCode.CHAT_STAMPS_REMOVED: gettext_lazy("The chat's times and senders were removed (lines: %(count)s)."),
    NoticeCode.COLUMNS_GUESSED: gettext_lazy(
        "No header was recognised, so the columns' meanings are a guess. Check them."
    ),
    NoticeCode.OTHER_HEADER: gettext_lazy(
        "The rows under “%(text)s” are read by that header, and not by the first one's columns."
    ),
    NoticeCode.HEADER_LEFT_OUT: gettext_lazy(
        "“%(text)s” looks like another header, and was left out. The rows under it are read by the first: check them."
    ),
    NoticeCode.EXTRA_CELLS: gettext_lazy("This row has more cells than the header, and may be shifted: “%(text)s”."),
    NoticeCode.COMMAS_KEPT: gettext_lazy(
        "The commas were read as part of the names, as in “%(text)s”, not as columns."
    ),
    NoticeCode.NUMBERING_GUESSED: gettext_lazy(
        "The figure at the start of each line, as in “%(text)s”, was read as its number."
    ),
    NoticeCode.MAYBE_NOT_A_PAIR: gettext_lazy("“%(text)s” was kept as a pair, but may be a title or a note."),
    NoticeCode.PLAYERS_SPLIT: gettext_lazy("Cells such as “%(text)s” were read as several players."),
    NoticeCode.PHONE_IN_NAME: gettext_lazy("%(phone)s was read as the phone of “%(name)s”, and will not be public."),
    NoticeCode.EMAIL_IN_NAME: gettext_lazy("%(email)s was read as the e-mail of “%(name)s”, and will not be public."),
    NoticeCode.DOCUMENT_IN_NAME: gettext_lazy(
        "%(document)s was read as an identity document of “%(name)s”, and will not be public."
    ),
    NoticeCode.GARBLED_TEXT: gettext_lazy("“%(text)s” seems to have broken letters. Check its accents."),
    NoticeCode.GROUPS_CARRIED_DOWN: gettext_lazy(
        "Each group is written once, as “%(text)s” is, so the pairs below it were put in it."
    ),
    NoticeCode.GROUP_HEADING: gettext_lazy("“%(text)s” was read as a group's heading (pairs under it: %(count)s)."),
    NoticeCode.GROUP_STARTS_AGAIN: gettext_lazy(
        "“%(text)s” seems to start again here. Is a heading missing or repeated?"
    ),
    NoticeCode.NO_GROUP: gettext_lazy("“%(name)s” has no group."),
    NoticeCode.DUPLICATE_PAIR: gettext_lazy("The pair “%(name)s” is also on line %(first_line)s."),
    NoticeCode.DUPLICATE_PLAYER: gettext_lazy("%(name)s also plays in the pair on line %(first_line)s."),
    NoticeCode.DUPLICATE_SINGLE: gettext_lazy("The player %(name)s is also on line %(first_line)s."),
    NoticeCode.DUPLICATE_NUMBER: gettext_lazy(
        "Number %(number)s is also on line %(first_line)s. This pair will be given another."
    ),
    NoticeCode.NO_PAIRS: gettext_lazy("No pair was found. Write one pair on each line."),
    NoticeCode.NOT_PLAYED: gettext_lazy("Left out, as it seems not to have been played: “%(text)s”."),
    NoticeCode.NO_CHAMPION: gettext_lazy("Left out, as it names no pair: “%(text)s”."),
    NoticeCode.NO_EDITIONS: gettext_lazy("No edition was found. Write a year and its champions on each line."),
    NoticeCode.NO_YEAR: gettext_lazy("“%(text)s” has no year. Write it above the table, or in a column of its own."),
    NoticeCode.NOT_A_YEAR: gettext_lazy("“%(text)s” is not a year. Write it whole, as 1995 or 1995-96."),
    NoticeCode.NOT_A_PLACE: gettext_lazy("“%(text)s” is not a place. Write it as 1, 2 or 3."),
    NoticeCode.NOT_A_COUNT: gettext_lazy("“%(text)s” is not a whole number. Correct it, or leave its column out."),
    NoticeCode.TWO_CHAMPIONS: gettext_lazy(
        "%(season)s has other champions on line %(first_line)s. If they are of two tournaments, name each in a "
        "column called “Tournament”. If they are one pair, put both in one row."
    ),
    NoticeCode.TWO_PLACES: gettext_lazy("“%(name)s” has another place in that edition, on line %(first_line)s."),
    NoticeCode.TOO_MANY_EDITIONS: gettext_lazy(
        "One sheet can add at most %(editions)s editions and %(places)s places."
    ),
    NoticeCode.NOT_TEXT: gettext_lazy("That is not a list that can be read. Use text, CSV, xlsx, xls or ods."),
    NoticeCode.DAMAGED_FILE: gettext_lazy(
        "The file is damaged, protected or not a spreadsheet. Save it again as xlsx or CSV."
    ),
    NoticeCode.NAME_TOO_LONG: gettext_lazy("A name holds at most %(limit)s characters: “%(text)s”."),
    NoticeCode.TOO_LARGE: gettext_lazy("The list is larger than %(limit)s MB."),
    NoticeCode.TOO_LARGE_UNPACKED: gettext_lazy("The spreadsheet is larger than %(limit)s MB once unpacked."),
    NoticeCode.TOO_MANY_PAIRS: gettext_lazy("A tournament holds at most %(limit)s pairs."),
    NoticeCode.TOO_MANY_COLUMNS: gettext_lazy("A list holds at most %(limit)s columns."),
}


def notice_message(notice: RosterNotice) -> str:
    message = str(MESSAGES[notice.code]) % notice.params
    return _("Line %(line)s: %(message)s") % {"line": notice.line, "message": message} if notice.line else message


def league_details(pair: Pair) -> str:
    """Describes a pair's group, and where and when it plays at home."""
    day = "" if pair.home_day is None else WEEKDAYS[pair.home_day]
    return " · ".join(filter(None, [given_group_name(pair.group), pair.venue, f"{day} {pair.home_hour}".strip()]))
