"""Tags and filters for an event's details and pictures."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tournament.core.words.money import money
from tournament.event.selectors.money import fees_of, payers_in
from tournament.event.selectors.pictures import crests_of_pairs, shown_pictures
from tournament.event.words import facts, prose, signup_has_closed, when
from tournament.models import Entrant, Tournament
from tournament.rosters.names import search_key

SHIELD_COLOURS = 6

register = template.Library()
register.filter("facts", facts)
register.filter("fees", fees_of)
register.filter("money", money)
register.filter("pictures", shown_pictures)
register.filter("prose", prose)
register.filter("signup_has_closed", signup_has_closed)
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


@register.simple_tag
def emblem(tournament: Tournament, number: int | None) -> SafeString:
    """Returns a pair's number on a shield, so that it does not read as a rank, or on its club's crest."""
    if number is None:
        return mark_safe('<span class="emblem"></span>')
    if address := crests_of_pairs(tournament).get(number):
        return format_html(
            '<span class="emblem has-crest"><img class="crest" src="{}" alt="" loading="lazy"><b>{}</b></span>',
            address,
            number,
        )
    return mark_safe(f'<span class="emblem hue-{number % SHIELD_COLOURS:d}">{number:d}</span>')
