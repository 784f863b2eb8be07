"""Reads and writes the list that a copy keeps of its files, by which a later copy tells them from anybody else's."""

import json
import re
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

MANIFEST = "tanteo-files.json"

_INSIDE = re.compile(r"([a-z0-9_][a-z0-9_-]*/)*[a-z0-9_][a-z0-9_-]*\.[a-z0-9]+")


@dataclass(frozen=True, slots=True)
class CopyManifest:
    of: str  # the tournament's or the series' address on the site
    files: dict[str, list[str]] = field(default_factory=dict)  # digests: several while one copy replaces another

    def add(self, name: str, content: bytes) -> None:
        self.files[name] = [_digest(content)]

    def vouches_for(self, folder: Path, name: str) -> bool:
        file = folder / name
        return name in self.files and file.is_file() and _digest(file.read_bytes()) in self.files[name]

    def joined_with(self, other: "CopyManifest") -> "CopyManifest":
        names = self.files | other.files
        return CopyManifest(self.of, {name: [*self.files.get(name, ()), *other.files.get(name, ())] for name in names})

    def as_bytes(self) -> bytes:
        return json.dumps({"of": self.of, "files": self.files}, sort_keys=True).encode()


def read_manifest(content: bytes) -> CopyManifest | None:
    """Returns None unless the content is a manifest that names nothing outside its folder."""
    try:
        stored = json.loads(content)
        manifest = CopyManifest(str(stored["of"]), {name: list(digests) for name, digests in stored["files"].items()})
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    return manifest if all(map(_INSIDE.fullmatch, manifest.files)) else None


def _digest(content: bytes) -> str:
    """Returns a digest that ignores line endings, which Git and FTP programs change."""
    return blake2b(content.replace(b"\r\n", b"\n"), digest_size=8).hexdigest()
