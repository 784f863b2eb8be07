"""Stores each picture's bytes once, for as long as any tournament shows it. Call these under the lock.

Tournaments share a file but not a lock. So on PostgreSQL whoever adds a picture holds its file's row, and whoever
drops a file passes over a row that is held.
"""

from collections.abc import Iterable, Mapping

from tournament.models import Picture, PictureFile, Tournament


def keep_picture_files(files: Mapping[str, str]) -> None:
    """Stores those that are new. Each is in base 64, by its digest."""
    for digest in sorted(filter(None, files)):
        PictureFile.objects.select_for_update().only("pk").get_or_create(
            digest=digest, defaults={"encoded": files[digest]}
        )


def copy_pictures(source: Tournament, copy: Tournament) -> None:
    pictures = list(source.pictures.values("kind", "name", "digest"))
    files = PictureFile.objects.filter(digest__in=[each["digest"] for each in pictures]).order_by("digest")
    held = {"", *files.select_for_update().values_list("digest", flat=True)}  # one may just have been removed
    Picture.objects.bulk_create(Picture(tournament=copy, **each) for each in pictures if each["digest"] in held)


def drop_picture_files(digests: Iterable[str]) -> None:
    """Deletes those of them that no picture shows any more."""
    files = PictureFile.objects.filter(digest__in=digests).select_for_update(skip_locked=True)
    held = set(files.values_list("digest", flat=True))
    shown = Picture.objects.filter(digest__in=held).order_by().values_list("digest", flat=True).distinct()
    PictureFile.objects.filter(digest__in=held - set(shown)).delete()
