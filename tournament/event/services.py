"""Sets and removes a tournament's pictures."""

from base64 import b64encode

from django.utils.translation import gettext as _

from tournament.accounts.services.quotas import check_room_in
from tournament.core.errors import Problem, Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.picture_files import drop_picture_files, keep_picture_files
from tournament.core.staleness import check_seen
from tournament.event.images import MAX_SIDE, digest_of, redrawn
from tournament.models import Picture, Tournament
from tournament.rosters.names import search_key

MAX_OF_A_KIND: dict[str, int] = {Picture.Kind.LOGO: 1, Picture.Kind.SPONSOR: 12, Picture.Kind.CREST: 100}
MAX_CREST_SIDE = 192


def set_picture(tournament: Tournament, kind: str, name: str, upload: bytes | None, actor: str) -> Picture:
    """Replaces the one of that kind and name. A sponsor may have no `upload`, and then keeps any that it had."""
    side = MAX_CREST_SIDE if kind == Picture.Kind.CREST else MAX_SIDE
    return store_picture(tournament, kind, name, b"" if upload is None else redrawn(upload, side), actor)


def store_picture(tournament: Tournament, kind: str, name: str, data: bytes, actor: str) -> Picture:
    """Stores a picture that Tanteo has drawn, as it is. It is drawn before the lock, for which judges wait."""
    with tournament_lock(tournament):
        others = list(tournament.pictures.filter(kind=kind))
        picture = next((each for each in others if search_key(each.name) == search_key(name)), None)
        if picture is None and len(others) >= MAX_OF_A_KIND[kind]:
            message = _("There is room for %(limit)s of these. Remove one first.")
            raise Problem("too_many_pictures", message % {"limit": MAX_OF_A_KIND[kind]})
        check_room_in(tournament, picture_bytes=len(data))
        picture = picture or Picture(tournament=tournament, kind=kind)
        picture.name, former = name, picture.digest
        if data:
            picture.digest = digest_of(data)
            keep_picture_files({picture.digest: b64encode(data).decode()})
        picture.save()
        drop_picture_files([former])
        audit(tournament, actor, f"{kind}_set", name=name)
    return picture


def remove_picture(tournament: Tournament, pk: int, digest: str, actor: str) -> None:
    """Removes a picture, if it still has the `digest` that the sender saw."""
    with tournament_lock(tournament):
        picture = tournament.pictures.filter(pk=pk).first()
        message = _("That picture has been replaced or removed since you opened the page.")
        if picture is None:
            raise Stale(message)
        check_seen(digest, picture.digest, message)
        audit(tournament, actor, f"{picture.kind}_removed", name=picture.name)
        picture.delete()
        drop_picture_files([picture.digest])
