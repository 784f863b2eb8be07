"""Writes a copy as one zip."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.utils import timezone

from tournament.pages.publishing.selectors.publication import Publication
from tournament.pages.publishing.services.manifest import MANIFEST, CopyManifest
from tournament.pages.publishing.services.pages import OnProgress, draw_copy

READABLE_BY_ALL = 0o100644 << 16  # or a web server could not open what is unzipped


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
