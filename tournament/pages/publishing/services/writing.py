"""Writes a copy as a zip, or into a folder: in place of an earlier copy, and beside whatever else is there."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from tournament.core.errors import Conflict, Problem
from tournament.core.files import scratch_folder
from tournament.pages.publishing.selectors.names import INDEX
from tournament.pages.publishing.selectors.publication import Publication
from tournament.pages.publishing.services.manifest import MANIFEST, CopyManifest, read_manifest
from tournament.pages.publishing.services.pages import OnProgress, draw_copy

MAX_NAMED = 5
READABLE_BY_ALL = 0o100644 << 16  # or a web server could not open what is unzipped


def publish_to_folder(publication: Publication, folder: Path, on_progress: OnProgress) -> int:
    """Returns how many files it has. It is drawn on the side, so until it is whole the folder stays as it was."""
    new = CopyManifest(publication.event.get_absolute_url())
    try:
        if folder.exists() and not folder.is_dir():
            raise Problem("not_a_folder", _("%(folder)s is a file. Name a folder.") % {"folder": folder})
        folder.mkdir(parents=True, exist_ok=True)
        _check_ours(folder, _earlier(folder, new.of), [INDEX])  # before the long work
        with scratch_folder(folder) as draft:

            def save(name: str, content: bytes) -> None:
                new.add(name, content)
                _with_its_folder(draft / name).write_bytes(content)

            draw_copy(publication, save, on_progress)
            with FileLock(settings.DATA_DIR / "publish.lock"):  # two at once would mix their files
                _replace(folder, draft, new)
    except OSError as error:
        message = _("The folder %(folder)s cannot be written to (%(reason)s).")
        raise Problem("unwritable", message % {"folder": folder, "reason": error.strerror}) from error
    return len(new.files)


def _replace(folder: Path, draft: Path, new: CopyManifest) -> None:
    old = _earlier(folder, new.of)
    _check_ours(folder, old, old.files | new.files)
    _put_manifest(
        folder, draft, new.joined_with(old)
    )  # if it is killed from here on, the next knows both copies' files
    for name in sorted(new.files, key=lambda name: name == INDEX):
        os.replace(draft / name, _with_its_folder(folder / name))
    stale = old.files.keys() - new.files.keys()
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    for inner in sorted(_folders_of(stale), reverse=True):
        with suppress(OSError):  # it still holds something
            (folder / inner).rmdir()
    _put_manifest(folder, draft, new)


def _earlier(folder: Path, of: str) -> CopyManifest:
    file = folder / MANIFEST
    if not os.path.lexists(file):
        return CopyManifest(of)
    manifest = read_manifest(file.read_bytes())
    if manifest is None:
        raise _in_the_way(folder, [MANIFEST])
    if manifest.of != of:
        message = _("%(folder)s holds the copy of another tournament or series, %(other)s. Choose another folder.")
        raise Conflict("another_copy", message % {"folder": folder, "other": manifest.of})
    return manifest


def _check_ours(folder: Path, old: CopyManifest, names: Iterable[str]) -> None:
    """Refuses unless each of those names is free, or is a file just as Tanteo wrote it."""
    inner = ((name, folder / name) for name in _folders_of(names))
    taken = [name for name, path in inner if path.is_symlink() or (path.exists() and not path.is_dir())]
    taken += [name for name in names if os.path.lexists(folder / name) and not old.vouches_for(folder, name)]
    if taken:
        raise _in_the_way(folder, sorted(taken))


def _in_the_way(folder: Path, names: list[str]) -> Conflict:
    message = _(
        "%(folder)s has files in the way that Tanteo did not write, or that were changed since: %(files)s. "
        "Nothing was published. Move them, or choose another folder."
    )
    listed = ", ".join(names[:MAX_NAMED]) + ("…" if len(names) > MAX_NAMED else "")
    return Conflict("files_in_the_way", message % {"folder": folder, "files": listed})


def _put_manifest(folder: Path, draft: Path, manifest: CopyManifest) -> None:
    with (draft / MANIFEST).open("wb") as file:
        file.write(manifest.as_bytes())
        file.flush()
        os.fsync(file.fileno())
    os.replace(draft / MANIFEST, folder / MANIFEST)


def _folders_of(names: Iterable[str]) -> set[str]:
    return {str(parent) for name in names for parent in PurePosixPath(name).parents[:-1]}


def _with_its_folder(file: Path) -> Path:
    if not file.parent.is_dir():
        file.parent.mkdir(parents=True)
    return file


def publish_to_zip(publication: Publication, file: IO[bytes], on_progress: OnProgress) -> int:
    """Returns how many files it has. Unzipped, it is a folder that can be published into again."""
    manifest, now = CopyManifest(publication.event.get_absolute_url()), timezone.now().timetuple()[:6]
    with ZipFile(file, "w") as archive:

        def pack(name: str, content: bytes) -> None:
            entry = ZipInfo(name, now)
            entry.external_attr = READABLE_BY_ALL
            archive.writestr(entry, content, ZIP_STORED if name.endswith((".png", ".jpg")) else ZIP_DEFLATED)

        def save(name: str, content: bytes) -> None:
            manifest.add(name, content)
            pack(name, content)

        draw_copy(publication, save, on_progress)
        pack(MANIFEST, manifest.as_bytes())
    return len(manifest.files)
