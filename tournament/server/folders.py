"""Says where Tanteo keeps things, for the settings and for the launcher, which does without Django."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

SQLITE_FILE = "tanteo.sqlite3"
LOCALE_DIR = Path(__file__).resolve().parents[1] / "locale"


def data_dir() -> Path:
    return Path(os.environ.get("TANTEO_DATA") or user_data_path("tanteo", appauthor=False)).expanduser().resolve()


def stored_secret_key(path: Path) -> str:
    """Returns the secret key in that file, and makes one if there is none."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle, draft = tempfile.mkstemp(dir=path.parent)  # readable by its owner alone
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    return path.read_text().strip()
