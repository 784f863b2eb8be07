"""Reads the backups in the data folder, and how far a restore from a page has got."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple, TypedDict

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS

from tournament.core.runs import orders_in
from tournament.formats.resolve import State
from tournament.models import Entrant, Erasure, Match, Slot, Tournament
from tournament.models.erasure import birth_in, stamp_of


class TournamentPlay(TypedDict):
    """Describes what a tournament has that a restore could take back. Matches are by their ids."""

    name: str
    pairs: int
    results: dict[str, str]
    scores: dict[str, list[int]]  # of the matches in play
    places: dict[str, str]  # each match's stage and number, which a tournament that is brought back keeps


Held = dict[str, TournamentPlay]  # by each tournament's id and when it was made


class BackupFile(NamedTuple):
    file: Path
    written_at: datetime
    size: int


class WaitingRestore(NamedTuple):
    made_at: str
    was_altered: bool
    held: Held
    kept: list[str]


class RestoreOutcome(NamedTuple):
    made_at: str
    failure: str
    is_under_another_key: bool = False
    kept: Sequence[str] = ()


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept_backups() -> list[BackupFile]:
    """Returns the backups in the data folder, the latest first."""
    return kept_files("*.zip")


def kept_exports() -> list[BackupFile]:
    """Returns those of deleted tournaments, the latest first."""
    return kept_files("*delete*.json")


def kept_files(pattern: str) -> list[BackupFile]:
    found = []
    for file in backups_folder().glob(pattern):
        with suppress(FileNotFoundError):  # the rotation has just removed it
            stat = file.stat()
            found.append(BackupFile(file, datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size))
    return sorted(found, key=lambda each: each.written_at, reverse=True)


def owners_zone() -> tzinfo:
    """Returns the time zone of the latest tournament, since a site has none of its own."""
    latest = Tournament.objects.order_by("pk").last()
    return latest.zone if latest else UTC


def counterparts(present: str, restored: str) -> dict[int, Tournament]:
    """Returns what each tournament of a backup is now, by its id there. It takes the two databases' aliases.

    One that was deleted since, and brought back or imported again, has another id now.
    """
    now = {stamp_of(each): each for each in Tournament.objects.using(present).order_by("pk")}
    then = {stamp_of(each): each for each in Tournament.objects.using(restored)}
    return {then[old].pk: now[new] for old, new in present_stamps(now, then).items()}


def present_stamps(now: Collection[str], then: Collection[str]) -> dict[str, str]:
    """Maps the stamp of each tournament of a backup to the one that it has now, if it is still there."""
    newer = {birth_in(stamp): stamp for stamp in now if stamp not in then}
    return {stamp: own for stamp in then if (own := stamp if stamp in now else newer.get(birth_in(stamp)))}


def pending_erasures(database: str) -> list[Erasure]:
    return list(Erasure.objects.using(database).filter(is_pending=True))


def without_the_erased(line: str, pending: Sequence[Erasure]) -> str:
    """Returns words about a backup, without the names of those who will be erased from it again."""
    for erasure in pending:
        line = erasure.applied_to(line)
    return line


def held_in(database: str = DEFAULT_DB_ALIAS) -> Held:
    """Returns what each tournament holds in a database.

    Where a backup still names somebody who will be erased again, its pairs go by their present names.
    """
    pending, tournaments = pending_erasures(database), Tournament.objects.using(database).order_by("pk")
    to_erase_from = {stamp_of(found) for each in pending for found in each.searched_among(tournaments)}
    series_to_erase_from = {each.series for each in pending}
    held, here = {}, counterparts(DEFAULT_DB_ALIAS, database) if pending else {}
    for tournament in tournaments:
        pairs = dict(Entrant.objects.using(database).filter(tournament=tournament).values_list("pk", "name"))
        is_of_the_series = tournament.series and stamp_of(tournament.series) in series_to_erase_from
        if stamp_of(tournament) in to_erase_from or is_of_the_series:
            names = _present_names(tournament, here[tournament.pk]) if tournament.pk in here else {}
            pairs = {pk: names[pk] if pk in names else without_the_erased(name, pending) for pk, name in pairs.items()}
        held[stamp_of(tournament)] = _play_of(tournament, without_the_erased(tournament.name, pending), pairs, database)
    return held


def _present_names(then: Tournament, now: Tournament) -> dict[int, str]:
    """Returns what each pair of a backup is called now. In a tournament that was brought back, they have other ids."""
    same = "pk" if then.pk == now.pk else "number"
    names = dict(now.entrants.values_list(same, "name"))
    return {pk: names[key] for pk, key in then.entrants.values_list("pk", same) if key in names}


def _play_of(tournament: Tournament, name: str, pairs: dict[int, str], database: str) -> TournamentPlay:
    played = Match.objects.using(database).filter(tournament=tournament, has_play=True).order_by("pk")
    seats = Slot.objects.using(database).filter(match__in=played).values_list("match", "side", "entrant")
    names = {(match, side): pairs.get(entrant) for match, side, entrant in seats}
    places = {str(pk): f"{stage} {number}" for pk, stage, number in played.values_list("pk", "stage__number", "number")}
    play = TournamentPlay(name=name, pairs=len(pairs), results={}, scores={}, places=places)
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


def waiting_backup(name: str) -> WaitingRestore | None:
    with suppress(OSError, ValueError):
        return WaitingRestore(*json.loads(restore_file(name, "waiting").read_text()))
    return None


def outcome_of(name: str) -> RestoreOutcome | None:
    with suppress(OSError, ValueError):
        return RestoreOutcome(*json.loads(restore_file(name, "outcome").read_text()))
    return None
