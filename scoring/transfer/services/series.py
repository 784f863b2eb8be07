"""Exports and imports a series as one zip: each tournament's export, and a manifest."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from scoring.transfer.exports.errors import Damaged, bad_value, missing
from scoring.transfer.exports.layout import MANIFEST, MAX_EXPORT_BYTES, TOURNAMENT, Contents
from scoring.transfer.services.staging import Admission, Staged, all_or_nothing, stage
from scoring.transfer.services.transfer import checked_contents, export_tournament, run_checks
from tournament.accounts.selectors import slug_for
from tournament.accounts.services.accounts import ensure_site_owner
from tournament.accounts.services.quotas import check_room, long_job
from tournament.core.errors import Problem
from tournament.core.services.lock import write_lock
from tournament.models import Club, Entrant, Player, Series, Split, Tournament
from tournament.qualifiers.services.sources import relink_sources
from tournament.series.services.series import create_series, free_series_slug

if TYPE_CHECKING:
    from scoring.transfer.exports.series import ExportedClub, SeriesManifest

MAX_UNPACKED_MEGABYTES = 4096


@dataclass(frozen=True, slots=True)
class ImportedSeries:
    series: Series
    tournaments: int
    has_moved: bool  # it, or any of its tournaments

    @property
    def notices(self) -> list[str]:
        params = {"name": self.series.name, "address": self.series.get_absolute_url()}
        notices = [_("Imported “%(name)s”. Its public page is %(address)s") % params]
        if self.has_moved:
            notices.append(_("Some addresses were taken, so those pages have new ones."))
        return [*notices, _("Judges' and pairs' links are new: hand them out again.")] if self.tournaments else notices


def export_series(series: Series) -> bytes:
    tournaments, file = list(series.tournaments.order_by("created_at", "pk")), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            MANIFEST,
            json.dumps(_manifest_of(series, tournaments), ensure_ascii=False, indent=1, default=datetime.isoformat),
        )
        for tournament in tournaments:
            archive.writestr(_file_of(tournament), export_tournament(tournament, with_its_series=True))
    return file.getvalue()


def is_a_series(data: bytes) -> bool:
    """Returns whether a file is a series' export.

    The manifest is the zip's first member, so one that is cut short is still known for what it is.
    """
    return data.startswith(b"PK") and (MANIFEST.encode() in data[:100] or _lists_a_manifest(data))


def import_series(
    data: bytes,
    owner: User | None = None,
    on_progress: Callable[[float], None] = lambda _share: None,
) -> ImportedSeries:
    """Checks and stores one tournament at a time, out of sight, and reveals all at once."""
    manifest, owner = _read_manifest(_member(_opened(data), MANIFEST)), owner or ensure_site_owner()
    staged: list[Staged] = []
    admission = Admission(owner)
    check_room(owner, series=1, tournaments=len(manifest.tournaments))

    def store_next(contents: Contents) -> None:
        admission.admit(contents)
        staged.append(stage(contents))
        on_progress(len(staged) / len(manifest.tournaments))

    with long_job(owner), all_or_nothing():
        run_checks(_check_tournaments, data, store_next)
        slugs = [each.slug for each in staged]
        with write_lock():
            stored = [each.reveal(owner, slug_for(owner, each.slug)) for each in staged]
            relink_sources(dict(zip(slugs, stored, strict=True)))
            series = _store_series(manifest, stored, owner)
    has_moved = [series.slug, *(each.slug for each in stored)] != [
        slug_for(owner, slug) for slug in (manifest.slug, *slugs)
    ]
    return ImportedSeries(series, len(stored), has_moved)


def _check_tournaments(data: bytes, on_progress: Callable[[Contents], None]) -> None:
    """Checks each tournament in a series' export, and hands on its contents."""
    archive, games = _opened(data), set()
    manifest = _read_manifest(_member(archive, MANIFEST))
    for place, name in enumerate(manifest.tournaments):
        contents = checked_contents(_member(archive, name))
        numbers = {row["number"] for row in contents["entrants"]}
        games.add(contents[TOURNAMENT.name][0]["game"])
        splits = (split for row in manifest.players for split in row.splits if split.tournament == place)
        if len(games) > 1 or not all(split.entrant in numbers for split in splits):
            raise bad_value("tournaments", name)
        on_progress(contents)


def _file_of(tournament: Tournament) -> str:
    return f"tournaments/{tournament.slug}.json"


def _manifest_of(series: Series, tournaments: Sequence[Tournament]) -> dict[str, Any]:
    from scoring.transfer.exports.series import VERSION, ExportedClub, ExportedPlayer  # noqa: PLC0415

    places = {each.pk: place for place, each in enumerate(tournaments)}
    splits: dict[int, list[dict[str, Any]]] = {}
    stored = Split.objects.filter(player__series=series, entrant__tournament__in=places).order_by("pk")
    for player, tournament, number, key in stored.values_list(
        "player", "entrant__tournament", "entrant__number", "key"
    ):
        splits.setdefault(player, []).append({"tournament": places[tournament], "entrant": number, "key": key})
    rows = series.players.filter(is_automatic=False).order_by("pk")
    players = _decided(rows.values("pk", *ExportedPlayer.model_fields.keys() - {"splits"}), with_splits=splits.keys())
    return {
        **{"format": "tanteo-series", "version": VERSION},
        **{name: getattr(series, name) for name in ("slug", "name", "game", "points", "best_of", "created_at")},
        "tournaments": [_file_of(each) for each in tournaments],
        "players": [row | {"splits": splits.get(pk, [])} for pk, row in players.items()],
        "clubs": list(_decided(series.clubs.order_by("pk").values("pk", *ExportedClub.model_fields)).values()),
    }


def _decided(found: Any, with_splits: Iterable[int] = ()) -> dict[int, dict[str, Any]]:
    """Returns the players or clubs that were merged, split, renamed, told apart or hidden.

    The rest follow from the tournaments.
    """
    rows = {row.pop("pk"): dict(sorted(row.items())) for row in found}
    targets = {row["merged_into"] for row in rows.values()} | set(with_splits)
    kept = {
        pk: row for pk, row in rows.items() if pk in targets or any(row[name] for name in row.keys() - {"key", "name"})
    }
    places = {pk: place for place, pk in enumerate(kept)}
    return {pk: row | {"merged_into": places.get(row["merged_into"])} for pk, row in kept.items()}


def _lists_a_manifest(data: bytes) -> bool:
    try:
        return MANIFEST in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _opened(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _unreadable() from error
    if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise Problem("too_large", _("An export can be at most %(limit)s MB.") % {"limit": MAX_UNPACKED_MEGABYTES})
    return archive


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        with archive.open(name) as file:
            return file.read(MAX_EXPORT_BYTES + 1)
    except KeyError as error:
        raise missing(name[:80]) from error
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError, OSError) as error:
        raise _unreadable() from error


def _unreadable() -> Damaged:
    return Damaged(_("It is cut short, or cannot be unpacked."))


def _read_manifest(text: bytes) -> "SeriesManifest":
    from scoring.transfer.exports.series import read_manifest  # noqa: PLC0415 - pydantic is slow to load

    return read_manifest(text)


def _store_series(manifest: "SeriesManifest", tournaments: list[Tournament], owner: User) -> Series:
    values = manifest.model_dump(include={"name", "game", "points", "best_of", "created_at"})
    values["slug"] = slug_for(owner, manifest.slug)
    with write_lock():
        if Series.objects.filter(slug=values["slug"]).exists():
            values["slug"] = free_series_slug(manifest.slug)
        series = create_series(Series(**values), owner)
        Tournament.objects.filter(pk__in=[each.pk for each in tournaments]).update(series=series)
        _store_identities(Club, series, manifest.clubs)
        for player, row in zip(_store_identities(Player, series, manifest.players), manifest.players, strict=True):
            for split in row.splits:
                entrant = Entrant.objects.get(tournament=tournaments[split.tournament], number=split.entrant)
                Split.objects.create(player=player, entrant=entrant, key=split.key)
    return series


def _store_identities(model: Any, series: Series, rows: Sequence["ExportedClub"]) -> list[Any]:
    made: list[Any] = model.objects.bulk_create(
        model(series=series, **row.model_dump(exclude={"merged_into", "splits"})) for row in rows
    )
    for each, row in zip(made, rows, strict=True):
        each.merged_into = None if row.merged_into is None else made[row.merged_into]
    model.objects.bulk_update(made, ["merged_into"], batch_size=500)
    return made
