"""Writes the scorekeeper as static files."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.scorekeeper.files import INDEX, PACKED, Host, own_file, own_names, shared_files
from scoring.tablet.assets import RUNTIME_FILES, assets, runtime_folder
from tournament.core.commands import TanteoCommand
from tournament.core.errors import Problem


class Command(TanteoCommand):
    help = gettext_lazy("Writes the scorekeeper as files for any web host.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if not assets().runtime:
            raise Problem("no_runtime", _("This install lacks Pyodide, which the scorekeeper needs. Install it again."))
        try:
            _check_is_free(folder)
            for name, content in _contents().items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        except OSError as error:
            message = _("The file %(file)s cannot be written (%(reason)s).")
            raise Problem("unwritable", message % {"file": error.filename, "reason": error.strerror}) from error
        done = _("The scorekeeper is in %(folder)s. Copy that folder to a web host with HTTPS.")
        self.stdout.write(done % {"folder": folder})


def _check_is_free(folder: Path) -> None:
    """Refuses a folder in which somebody else's page would be overwritten."""
    taken = [name for name in own_names() if (folder / name).exists()]
    if taken and not ((folder / INDEX).is_file() and b'data-storage="scorekeeper"' in (folder / INDEX).read_bytes()):
        message = _("%(file)s is not the scorekeeper's, and would be overwritten. Choose another folder.")
        raise Problem("folder_in_use", message % {"file": folder / taken[0]})


def _contents() -> dict[str, bytes]:
    """Returns the files in the order of writing: each page comes after all that it needs."""
    host = Host(f"files/{runtime_folder().name}/")
    sources = {name: name for name in (*RUNTIME_FILES, "NOTICE.txt")}
    # A host would take the ending .gz as a reason to unpack or to label them.
    sources |= {f"{name}.packed": f"{name}.gz" for name in PACKED}
    runtime = {host.runtime + name: (runtime_folder() / source).read_bytes() for name, source in sources.items()}
    return runtime | shared_files() | {name: own_file(name, host) for name in own_names()}
