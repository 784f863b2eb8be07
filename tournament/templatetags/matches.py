"""Writes a match's row. A page draws dozens for thousands of viewers, and a template takes four times as long."""

from collections.abc import Iterator
from html import escape

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournament.matches.selectors.summary import MatchSummary
from tournament.templatetags.event import emblem

register = template.Library()


@register.simple_tag(takes_context=True)
def match_row(context: template.Context) -> SafeString:
    """Returns the row that `matches/match.html` describes."""
    summary: MatchSummary = context["summary"]
    has_link = context.get("links") and not summary.is_bye
    opening = f'<div class="match is-{summary.status}"'
    if context.get("links"):
        opening += f' id="{context.get("scope", "")}-{summary.id}"'
    if context.get("read_aloud"):
        opening += ' aria-live="polite" aria-atomic="true"'
    page = context.get("leads_to", "match")
    address = reverse(page, args=[context["tournament"].slug, summary.id]) if has_link else ""
    parts = [
        f'{opening}>\n<a class="match-row" href="{address}">' if has_link else f'{opening}>\n<div class="match-row">',
        *_head(summary, context.get("titled")),
        *_seats(context, summary),
        *_notes(context, summary),
        "</a>\n</div>" if has_link else "</div>\n</div>",
    ]
    return mark_safe("\n".join(parts))


def _head(summary: MatchSummary, titled: object) -> Iterator[str]:
    label = summary.round_name if titled == "round" else summary.title if titled else summary.number_name
    yield f'<p class="match-head">\n<span>{escape(str(label))}</span>'
    if table := summary.table_name:
        yield f"<strong>{escape(table)}</strong>"
    if remark := summary.remark:
        mark = ' class="live-mark"' if summary.is_live else ""
        yield f"<strong{mark}>{escape(str(remark))}</strong>"
    yield "</p>"


def _seats(context: template.Context, summary: MatchSummary) -> Iterator[str]:
    has_points = summary.is_half_played and not context.get("no_points")
    games = summary.has_games and f'{"data-counts" if has_points else "title"}="{escape(summary.games_name)}"'
    for seat in summary.seats:
        yield f'<p class="seat{" won" if seat.won else ""}{"" if seat.name else " empty"}">'
        yield f'{emblem(context["tournament"], seat.number)}<span class="name">{escape(str(seat))}</span>'
        if games:
            yield f'<span class="games" {games}>{seat.games}</span>'
        if has_points:
            points = escape(_(summary.stage.tournament.engine.vocabulary.points))
            yield f'<span class="points" data-counts="{points}">{seat.score}</span>'
        yield "</p>"


def _notes(context: template.Context, summary: MatchSummary) -> Iterator[str]:
    if summary.shows_a_clock and not context.get("no_points"):
        yield render_to_string("tournament/matches/clocks.html#both", context.flatten())  # type: ignore[arg-type]
    if context.get("with_venue") and summary.venue and summary.venue != context.get("usual_venue"):
        yield f'<p class="match-venue">{escape(summary.venue)}</p>'
    if summary.moved_from:
        yield f'<p class="match-venue">{render_to_string("tournament/matches/moved.html", {"summary": summary})}</p>'
