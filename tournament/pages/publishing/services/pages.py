"""Draws a copy: its first page, and all that can be reached from there."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import tzinfo
from pathlib import PurePosixPath

from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournament.core.errors import Gone, Unavailable
from tournament.core.selectors.published import PublishedCopy, drawing_for
from tournament.core.selectors.snapshot import read_snapshot
from tournament.core.words.masks import mask_reply
from tournament.models import Series
from tournament.pages.publishing.selectors.contents import Contents, section_of, zone_of
from tournament.pages.publishing.selectors.details import details_of
from tournament.pages.publishing.selectors.links import with_relative_links
from tournament.pages.publishing.selectors.names import tidy_address
from tournament.pages.publishing.selectors.publication import Event, Publication
from tournament.pages.publishing.services.png_renderer import PngRenderer
from tournament.pages.publishing.services.visitor import Visitor
from tournament.pages.sharing.selectors.subjects import picture_of
from tournament.series.services.counting import count_of
from tournament.series.services.hiding import mask_of
from tournament.stages.selectors.shared import shared_progress

Save = Callable[[str, bytes], object]  # a file's name and contents
OnProgress = Callable[[float], object]  # from 0 to 1

MAX_TRIES = 50
PAGES_TO_A_PICTURE = 20  # in time
_LEADS_ELSEWHERE = re.compile(r"/t/[^/]+/pairs/\d+/stages/")
_DRAWN = re.compile(r"/t/([^/]+)/share/([^/]+)\.png")
_UPLOADED = re.compile(r"/t/[^/]+/pictures/")


def draw_copy(publication: Publication, save: Save, on_progress: OnProgress) -> None:
    """Draws every file of a copy from one snapshot of the database. Judges go on meanwhile."""
    with _as_it_is_now(publication.event) as event, translation.override(publication.language):
        _Crawl(event, publication, save).run(on_progress)


@contextmanager
def _as_it_is_now(asked: Event) -> Iterator[Event]:
    """Yields the event inside a snapshot. A series is counted just before, since that may store its new names."""
    for _try in range(MAX_TRIES):
        series, before = _series_of(_afresh(asked)), _stamp(asked)
        if series:
            count_of(series)
        with read_snapshot():
            if _stamp(asked) == before:
                yield _afresh(asked)
                return
    raise Unavailable("never_still", _("Results are coming in too fast to take a copy. Try again."))


def _afresh(event: Event) -> Event:
    if found := type(event).objects.filter(pk=event.pk).first():
        return found
    raise Gone("not_found", _("“%(name)s” has been deleted.") % {"name": event.name})


def _series_of(event: Event) -> Series | None:
    return event if isinstance(event, Series) else event.series


def _stamp(event: Event) -> object:
    series = _series_of(_afresh(event))
    fields = ("pk", "outline_revision", "is_public", "season")
    return series and (series.pk, series.revision, list(series.tournaments.order_by("pk").values_list(*fields)))


class _Crawl:
    def __init__(self, event: Event, publication: Publication, save: Save) -> None:
        self.contents, self.visitor = Contents(event), Visitor(event)
        self.zone = zone_of(event)
        self.web_address, self.save = publication.address, save
        self.left_out = details_of(event).without(publication.kept)
        self.mask = self.left_out.mask
        self.found: dict[str, str | None] = {}  # by address, as a page wrote it
        self.names: set[str] = set()
        # By tournament, since what is worked out for its pages is kept for only a few at a time.
        self.waiting: defaultdict[str, deque[tuple[str, str]]] = defaultdict(deque)

    def run(self, on_progress: OnProgress) -> None:
        tournaments = self.contents.tournaments
        unfinished = {each.slug for each in tournaments if shared_progress(each).champion is None}
        venues = frozenset(self.left_out.venues)
        copy = PublishedCopy(_now_in(self.zone), unfinished, self._holds, self._link, self.mask, venues)
        expected, pictures, done, share = self._expected_files(), sum(map(len, self.contents.pictures.values())), 0, 0.0
        with drawing_for(copy), timezone.override(self.zone), closing(PngRenderer()) as renderer:
            self._find(self.contents.top)
            for name, content in self._files(renderer):
                self.save(name, content)
                done += PAGES_TO_A_PICTURE if name.endswith(".png") else 1
                whole = max(expected, len(self.names)) + pictures * (PAGES_TO_A_PICTURE - 1)
                on_progress(share := max(share, min(done / whole, 0.99)))

    def _expected_files(self) -> int:
        """Counts the pairs, matches and actas, which make nearly all the files."""
        return sum(
            each.entrants.count()
            + each.matches.filter(is_draft=False).exclude(state="bye").count()
            + each.sheets.filter(length__gt=0).count()
            for each in self.contents.tournaments
        )

    def _files(self, renderer: PngRenderer) -> Iterator[tuple[str, bytes]]:
        tournaments = {each.slug: each for each in self.contents.tournaments}
        for address, name in self._in_turn():
            if picture := _DRAWN.fullmatch(address):
                tournament = tournaments[picture[1]]
                renderer.begin(name, picture_of(tournament, picture[2], mask_of(tournament)))
            else:
                yield name, self._content(address, name)
            yield from renderer.ready()
        yield from renderer.rest()

    def _in_turn(self) -> Iterator[tuple[str, str]]:
        while self.waiting:
            section = next(iter(self.waiting))
            while self.waiting[section]:
                yield self.waiting[section].popleft()
            del self.waiting[section]

    def _content(self, address: str, name: str) -> bytes:
        response = self.visitor.get(address)
        if not name.endswith(".html"):
            return response.content
        if not address.startswith("/t/"):  # a tournament's pages mask themselves
            mask_reply(response, self.mask)
        return with_relative_links(response.content.decode(), address, name, self._find).encode("utf-8")

    def _find(self, link: str) -> str | None:
        address, mark, fragment = link.partition("#")
        if address not in self.found:
            self.found[address] = self._take(tidy_address(address))
        name = self.found[address]
        return name and f"{name}{mark}{fragment}"

    def _take(self, address: str) -> str | None:
        name = self.contents.name_of(address)
        if name is None:
            return None
        if _LEADS_ELSEWHERE.match(address):
            return self._find(self.visitor.get(address).get("Location", ""))
        if _UPLOADED.match(address):  # its address does not say what kind it is
            kind = self.visitor.get(address)["Content-Type"].removeprefix("image/").replace("jpeg", "jpg")
            name = str(PurePosixPath(name).with_suffix(f".{kind}"))
        if name not in self.names:
            self.names.add(name)
            queue = self.waiting[section_of(address)]
            # An acta comes straight after its match, which has just been read.
            (queue.appendleft if name.endswith(".txt") else queue.append)((address, name))
        return name

    def _holds(self, address: str) -> bool:
        return bool(self.contents.name_of(tidy_address(address)))

    def _link(self, address: str) -> str:
        name = self.web_address and self._find(address)
        return self.web_address + name if name else ""


def _now_in(zone: tzinfo) -> str:
    now = timezone.localtime(timezone=zone)
    return f"{date_format(now)}, {now:%H:%M}"
