"""Writes files so that a failure leaves the old one whole, and a kill leaves nothing for good."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock

SCRATCH_PREFIX = ".tanteo-unfinished-"
_LOCK = "lock"
_NOT_LOCKED = (OSError, NotImplementedError)  # another process holds it, or the disk has no locks


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yields a file that takes the path's place once it is whole. Only its owner can read it."""
    if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    with scratch_folder(path.parent) as folder:
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yields a temporary folder, which is locked while in use.

    A lock dies with its process, which tells an abandoned folder from a busy one.
    """
    remove_abandoned(parent)
    with ExitStack() as stack:
        folder = Path(tempfile.mkdtemp(dir=parent, prefix=SCRATCH_PREFIX))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with suppress(*_NOT_LOCKED):
            stack.enter_context(FileLock(folder / _LOCK))
        yield folder


def remove_abandoned(parent: Path, prefix: str = SCRATCH_PREFIX) -> None:
    for path in list(parent.glob(f"{prefix}*")):
        with suppress(*_NOT_LOCKED):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            elif any(each.name != _LOCK for each in path.iterdir()):  # an empty one may be about to be locked
                with FileLock(path / _LOCK, timeout=0):
                    pass
                shutil.rmtree(path)
