"""Decides which of the site's addresses a copy holds, and under what names."""

import re
from collections.abc import Iterator
from datetime import UTC, tzinfo
from itertools import islice

from django.conf import settings
from django.urls import Resolver404, resolve

from tournament.matches.selectors.matches import listed_matches
from tournament.models import Series, Tournament
from tournament.pages.publishing.selectors.names import file_name
from tournament.pages.publishing.selectors.publication import Event
from tournament.pages.sharing.selectors.subjects import subjects_in
from tournament.stages.selectors.shared import shared_progress

# One picture takes as long as twenty pages.
MAX_PICTURES = 40
MAX_PICTURES_OF_A_SERIES = 120

_PICTURE = re.compile(r"share/([-\w]+)")


class Contents:
    def __init__(self, event: Event) -> None:
        self.top = event.get_absolute_url()
        self.tournaments = tournaments_in(event)
        most = max(1, min(MAX_PICTURES, MAX_PICTURES_OF_A_SERIES // max(1, len(self.tournaments))))
        self.pictures = {each.get_absolute_url(): set(islice(_subjects(each), most)) for each in self.tournaments}

    def name_of(self, address: str) -> str | None:
        """Returns the name of the file for a tidy address, if the copy holds it."""
        if address.startswith((settings.STATIC_URL, "/rules/")):
            return file_name(address[1:])
        if address == "/":
            return file_name("")
        section = section_of(address)
        rest = address.removeprefix(section)
        if section in self.pictures:
            picture = _PICTURE.match(rest)
            is_held = picture[1] in self.pictures[section] if picture else _is_a_page_to_copy(address)
        else:
            is_held = section == self.top and not rest.startswith("all/")
        if not is_held:
            return None
        return file_name(rest if section == self.top else f"{section[1:]}{rest}")


def _is_a_page_to_copy(address: str) -> bool:
    """Returns true for any of a tournament's public addresses, unless its view `needs_a_server`."""
    try:
        return not getattr(resolve(address.partition("?")[0]).func, "needs_a_server", False)
    except Resolver404:
        return False


def section_of(address: str) -> str:
    """Returns a tournament's or a series' own address, from that of any of its pages."""
    return "/".join(address.split("/", 3)[:3]) + "/"


def tournaments_in(event: Event) -> list[Tournament]:
    if isinstance(event, Series):
        return list(event.tournaments.filter(is_public=True, is_listed=True).order_by("pk"))
    return [event]


def revisions_of(event: Event) -> list[list[int]]:
    """Returns the revisions of all that a copy shows, which differ once any of it has changed."""
    return [[each.pk, each.revision] for each in dict.fromkeys([event, *tournaments_in(event)])]


def zone_of(event: Event) -> tzinfo:
    """Returns an event's time zone. A series has that of its latest tournament."""
    tournaments = tournaments_in(event)
    return tournaments[-1].zone if tournaments else UTC


def _subjects(tournament: Tournament) -> Iterator[str]:
    """Yields its pictures' keys, the most wanted first: the outcome, the closing rounds, the latest matches."""
    progress = shared_progress(tournament)
    yield "event"
    if progress.published:
        yield "standings"
    for stage in progress.published[::-1]:
        yield from (f"stage-{stage.number}", f"table-{stage.number}")
    for stage in progress.published[::-1]:
        yield from (key for key, _name in list(subjects_in(stage, progress))[::-1])
    played = listed_matches(tournament).filter(state="done").reverse()
    yield from (f"match-{pk}" for pk in played.values_list("pk", flat=True)[:MAX_PICTURES])
