"""Says where Tanteo keeps things, for the settings and for the launcher, which does without Django."""

import os
from pathlib import Path

from platformdirs import user_data_path

SQLITE_FILE = "tanteo.sqlite3"
LOCALE_DIR = Path(__file__).resolve().parents[1] / "locale"


def data_dir() -> Path:
    return Path(os.environ.get("TANTEO_DATA") or user_data_path("tanteo", appauthor=False)).expanduser().resolve()
