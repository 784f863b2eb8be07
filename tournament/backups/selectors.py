"""The backups in the data folder, and how far a restore from a page has got."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple, TypedDict

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count

from tournament.core.runs import orders_in
from tournament.formats.resolve import State
from tournament.models import Match, Slot, Tournament


class Play(TypedDict):
    """What a tournament has that a restore could take back. Matches are by their ids."""

    name: str
    pairs: int
    results: dict[str, str]
    scores: dict[str, list[int]]  # of the matches in play


Held = dict[str, Play]  # by each tournament's id and when it was made


class Kept(NamedTuple):
    file: Path
    written_at: datetime
    size: int


class Waiting(NamedTuple):
    made_at: str
    was_altered: bool
    held: Held
    kept: list[str]


class Outcome(NamedTuple):
    made_at: str
    failure: str
    is_under_another_key: bool = False
    kept: Sequence[str] = ()


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept_backups() -> list[Kept]:
    """The latest first."""
    return kept_files("*.zip")


def kept_exports() -> list[Kept]:
    """Returns those of deleted tournaments, the latest first."""
    return kept_files("*delete*.json")


def kept_files(pattern: str) -> list[Kept]:
    found = []
    for file in backups_folder().glob(pattern):
        with suppress(FileNotFoundError):  # the rotation has just removed it
            stat = file.stat()
            found.append(Kept(file, datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size))
    return sorted(found, key=lambda each: each.written_at, reverse=True)


def owners_zone() -> tzinfo:
    """A site has no time zone, but its latest tournament does."""
    latest = Tournament.objects.order_by("pk").last()
    return latest.zone if latest else UTC


def held_in(database: str = DEFAULT_DB_ALIAS) -> Held:
    rows = Tournament.objects.using(database).order_by("pk").values_list("pk", "created_at", "name")
    return {
        f"{pk} {created_at.timestamp()}": _play_of(pk, name, pairs, database)
        for pk, created_at, name, pairs in rows.annotate(pairs=Count("entrants"))
    }


def _play_of(tournament_id: int, name: str, pairs: int, database: str) -> Play:
    played = Match.objects.using(database).filter(tournament=tournament_id, has_play=True).order_by("pk")
    seats = Slot.objects.using(database).filter(match__in=played).values_list("match", "side", "entrant__name")
    names = {(match, side): pair for match, side, pair in seats}
    play = Play(name=name, pairs=pairs, results={}, scores={})
    rows = played.values_list("pk", "state", "winner", "games_a", "games_b", "score_a", "score_b")
    for pk, state, winner, games_a, games_b, *score in rows:
        if state == State.DONE.value:
            a, b = (names.get((pk, side)) or "—" for side in "AB")
            result = f"{b} {games_b}-{games_a} {a}" if winner == "B" else f"{a} {games_a}-{games_b} {b}"
            play["results"][str(pk)] = result
        else:
            play["scores"][str(pk)] = [games_a, games_b, *score]
    return play


def restore_file(name: str, kind: str) -> Path:
    return Path(settings.DATA_DIR, "restoring", f"{name}.{kind}")


def order_file(name: str) -> Path:
    return orders_in(settings.DATA_DIR) / f"{name}.zip"


def waiting_backup(name: str) -> Waiting | None:
    with suppress(OSError, ValueError):
        return Waiting(*json.loads(restore_file(name, "waiting").read_text()))
    return None


def outcome_of(name: str) -> Outcome | None:
    with suppress(OSError, ValueError):
        return Outcome(*json.loads(restore_file(name, "outcome").read_text()))
    return None
