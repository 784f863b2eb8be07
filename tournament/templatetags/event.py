"""Tags and filters for an event's details and pictures."""

from django import template
from django.utils.html import format_html

from tournament.core.words.money import money
from tournament.event.selectors.money import fees_of, payers_in
from tournament.event.selectors.pictures import shown_pictures
from tournament.event.words import facts, prose, when
from tournament.models import Entrant, Tournament
from tournament.rosters.names import search_key

register = template.Library()
register.filter("facts", facts)
register.filter("fees", fees_of)
register.filter("money", money)
register.filter("pictures", shown_pictures)
register.filter("prose", prose)
register.filter("begins", when)


@register.filter
def payers(entrant: Entrant) -> list[tuple[bool, str, str]]:
    """Returns whether each of a pair's players has paid, their name, and the action that their tick posts to."""
    return [(has_paid, name, f"paid-{place}") for place, (has_paid, name) in enumerate(payers_in(entrant), 1)]


@register.simple_tag
def crest(tournament: Tournament, club: str) -> str:
    """Returns a club's crest. It goes beside the club's name, so it has no alternative text."""
    found = shown_pictures(tournament).crests.get(search_key(club)) if club else None
    return format_html('<img class="crest" src="{}" alt="" loading="lazy">', found.get_absolute_url()) if found else ""
