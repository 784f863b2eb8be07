"""Defines what reading an entrant list gives: pairs and notices, or a refusal."""

from dataclasses import dataclass
from enum import StrEnum

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_PAIRS = 4096
MAX_LINES = 4 * MAX_PAIRS
MAX_SHEET_LINES = 25_000
MAX_COLUMNS = 100
MAX_NAME = 80
MAX_GROUP_NAME = 60
MAX_VENUE = 120
MAX_EMAIL = 254


class Column(StrEnum):
    NAME = "name"
    PLAYER = "player"
    SUBSTITUTE = "substitute"
    CLUB = "club"
    NUMBER = "number"
    PHONE = "phone"
    DOCUMENT = "document"
    EMAIL = "email"
    SURNAME = "surname"
    GROUP = "group"
    VENUE = "venue"
    HOME_DAY = "home_day"
    HOME_HOUR = "home_hour"
    IGNORED = "ignored"


class NoticeCode(StrEnum):
    """Names what the reader can notice or refuse.

    Each comment lists the code's params. Lines and columns count from 1.
    """

    # Notices: something was left out.
    TITLE_LEFT_OUT = "title_left_out"  # text
    LINE_LEFT_OUT = "line_left_out"  # text
    TEXT_AFTER_LIST = "text_after_list"  # text (of its first line), count (of lines)
    EMPTY_PLACE = "empty_place"  # text (the bare number or bullet)
    COLUMN_IGNORED = "column_ignored"  # column, header (may be empty)
    SHEET_IGNORED = "sheet_ignored"  # sheet
    STRUCK_OUT = "struck_out"  # text
    NOT_PLAYING = "not_playing"  # text
    NOT_LIKE_THE_OTHERS = "not_like_the_others"  # text
    BAD_NUMBER = "bad_number"  # text
    BAD_DAY = "bad_day"  # text
    BAD_HOUR = "bad_hour"  # text
    REMARK_LEFT_OUT = "remark_left_out"  # text
    CHAT_LINE_LEFT_OUT = "chat_line_left_out"  # text
    CHAT_STAMPS_REMOVED = "chat_stamps_removed"  # count (of lines)

    NOT_PLAYED = "not_played"  # text
    NO_CHAMPION = "no_champion"  # text
    # Notices: the reading may be wrong.
    LINE_TAKEN = "line_taken"  # text
    COLUMNS_GUESSED = "columns_guessed"  # none
    OTHER_HEADER = "other_header"  # text
    HEADER_LEFT_OUT = "header_left_out"  # text
    EXTRA_CELLS = "extra_cells"  # text
    COMMAS_KEPT = "commas_kept"  # text
    NUMBERING_GUESSED = "numbering_guessed"  # text
    MAYBE_NOT_A_PAIR = "maybe_not_a_pair"  # text
    PLAYERS_SPLIT = "players_split"  # text
    HOUR_IN_DOUBT = "hour_in_doubt"  # text
    MORE_THAN_TWO = "more_than_two"  # text (the players)
    ROWS_JOINED = "rows_joined"  # none
    PHONE_IN_NAME = "phone_in_name"  # name, phone
    DOCUMENT_IN_NAME = "document_in_name"  # name, document
    EMAIL_IN_NAME = "email_in_name"  # name, email
    GARBLED_TEXT = "garbled_text"  # text
    GROUPS_CARRIED_DOWN = "groups_carried_down"  # text
    GROUP_HEADING = "group_heading"  # text, count (of pairs under it)
    GROUP_STARTS_AGAIN = "group_starts_again"  # text
    NO_GROUP = "no_group"  # name

    # Notices: two lines clash.
    DUPLICATE_PAIR = "duplicate_pair"  # name, first_line
    DUPLICATE_PLAYER = "duplicate_player"  # name, first_line
    DUPLICATE_SINGLE = "duplicate_single"  # name, first_line (in a list of single players)
    DUPLICATE_NUMBER = "duplicate_number"  # number, first_line

    # Refusals.
    NO_PAIRS = "no_pairs"  # none
    NO_EDITIONS = "no_editions"  # none
    NO_YEAR = "no_year"  # text
    NOT_A_YEAR = "not_a_year"  # text
    NOT_A_PLACE = "not_a_place"  # text
    NOT_A_COUNT = "not_a_count"  # text
    TWO_CHAMPIONS = "two_champions"  # season, first_line
    TWO_PLACES = "two_places"  # name, first_line
    TOO_MANY_EDITIONS = "too_many_editions"  # editions, places
    NOT_TEXT = "not_text"  # none
    DAMAGED_FILE = "damaged_file"  # none
    NAME_TOO_LONG = "name_too_long"  # text, limit
    TOO_LARGE = "too_large"  # limit (in MB)
    TOO_LARGE_UNPACKED = "too_large_unpacked"  # limit (in MB)
    TOO_MANY_PAIRS = "too_many_pairs"  # limit
    TOO_MANY_LINES = "too_many_lines"  # limit
    TOO_MANY_COLUMNS = "too_many_columns"  # limit


# The line of such a notice is left out, unless the organizer ticks it.
CAN_BE_TAKEN = (NoticeCode.STRUCK_OUT, NoticeCode.NOT_PLAYING, NoticeCode.NOT_LIKE_THE_OTHERS, NoticeCode.NOT_PLAYED)


@dataclass(frozen=True)
class Pair:
    name: str
    players: tuple[str, ...] = ()
    club: str = ""
    substitutes: tuple[str, ...] = ()
    number: int | None = None
    phone: str = ""
    document: str = ""
    line: int = 0
    group: str = ""
    venue: str = ""  # where it plays at home
    home_day: int | None = None  # from 0 for Monday
    home_hour: str = ""  # "21:30"
    email: str = ""

    @property
    def has_room_for_its_details(self) -> bool:
        return max(len(self.phone), len(self.document)) <= MAX_NAME and len(self.email) <= MAX_EMAIL


@dataclass(frozen=True)
class RosterNotice:
    code: NoticeCode
    line: int | None
    params: dict[str, str | int]


@dataclass(frozen=True)
class Roster:
    """Holds a list as it was read. `columns`, `headers` and `sample` are empty unless it was a table."""

    pairs: tuple[Pair, ...]
    notices: tuple[RosterNotice, ...]
    columns: tuple[Column, ...] = ()
    headers: tuple[str, ...] = ()
    sample: tuple[tuple[str, ...], ...] = ()


class RosterError(Exception):
    def __init__(self, notice: RosterNotice) -> None:
        super().__init__(notice)
        self.notice = notice


def notice(code: NoticeCode, line: int | None = None, **params: str | int) -> RosterNotice:
    """Builds a notice, cutting what it quotes to a length that fits in a message."""
    return RosterNotice(code, line, {key: _excerpt(value) for key, value in params.items()})


def _excerpt(value: str | int) -> str | int:
    return value[: MAX_NAME - 1] + "…" if isinstance(value, str) and len(value) > MAX_NAME else value
