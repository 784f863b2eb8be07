"""Renders the rows of a table of standings. As a template they took half of their page's time."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from tournament.core.words.pairs import told_apart
from tournament.event.selectors.pictures import crests_of_pairs
from tournament.formats.form import RecentForm
from tournament.models import Tournament
from tournament.pages.public.words import form_words
from tournament.stages.selectors.group_tables import NO_RANK, GroupTable
from tournament.stages.selectors.standing_rows import StandingRow
from tournament.stages.selectors.standings import StageStandings

_NO_CREST = '<span class="emblem"></span>'

register = template.Library()


@register.simple_tag
def standing_rows(
    tournament: Tournament,
    table: StageStandings,
    group: GroupTable,
    *,
    forms: Mapping[int, RecentForm] | None,
    moves: Mapping[int, int] | None,
    links: bool,
    across: bool,
) -> SafeString:
    """Renders a group's rows. `links` leads them to the pairs' pages, and `across` adds each pair's group."""
    renderer = _RowRenderer(tournament, table, group, forms, moves if moves and not across else {}, links, across)
    return mark_safe("\n".join(map(renderer.row, group.rows)))


@register.simple_tag
def form_marks(forms: Mapping[int, RecentForm], entrant: int) -> SafeString:
    """Renders a pair's latest results, the oldest first."""
    marks = _form_marks()
    return mark_safe("".join(marks[won] for won in forms[entrant].latest))


@register.simple_tag
def move_arrow(moves: Mapping[int, int] | None, entrant: int) -> SafeString:
    """Renders the places that a pair gained or lost with the last round, if it has moved."""
    return mark_safe(_arrow(move, get_language()) if moves and (move := moves.get(entrant)) else "")


def _form_marks() -> dict[bool, str]:
    return {
        won: f'<abbr class="{"won" if won else "lost"}" title="{escape(word)}">{escape(letter)}</abbr>'
        for won, (word, letter) in form_words().items()
    }


@lru_cache(maxsize=512)
def _arrow(move: int, _language: str | None) -> str:
    up = ngettext("Up %(count)s place", "Up %(count)s places", abs(move))
    down = ngettext("Down %(count)s place", "Down %(count)s places", abs(move))
    way, words = ("up", up) if move > 0 else ("down", down)
    label = escape(words % {"count": abs(move)})
    return f'<span class="move {way}" role="img" aria-label="{label}" data-by="{abs(move)}"></span>'


class _RowRenderer:
    """Writes HTML by hand, so every value that is not a number must go through `escape`."""

    def __init__(
        self,
        tournament: Tournament,
        table: StageStandings,
        group: GroupTable,
        forms: Mapping[int, RecentForm] | None,
        moves: Mapping[int, int],
        links: bool,
        across: bool,
    ) -> None:
        self.tournament, self.group, self.forms, self.across = tournament, group, forms, across
        self.moves, self.language = moves, get_language()
        self.crests = crests_of_pairs(tournament) if links and any(row.member.club for row in group.rows) else {}
        self.is_ranked, self.leading_column = table.stage.system.has_table, table.leading_column
        self.has_results, self.has_points, self.has_ranks = group.has_results, group.has_points, group.has_ranks
        self.id_prefix = f"{'across' if across else 'row'}-{table.stage.number}"
        self.pairs_page = escape(reverse("public_pairs", args=[tournament.slug])) if links else ""
        self.why, self.marks = escape(_("Why this place")), _form_marks()

    def row(self, row: StandingRow) -> str:
        attributes = ' class="cut"' if row is self.group.last_through else ""
        if self.pairs_page:
            attributes += f' id="{self.id_prefix}-{row.member.number}"'
        if (column := row.deciding_column) and column != self.leading_column:
            attributes += f' data-decided-by="{column}"'
        arrow = _arrow(move, self.language) if (move := self.moves.get(row.member.entrant_id)) else ""
        rank = row.rank if self.has_ranks else NO_RANK
        cells = [
            f'<td class="figure rank">{rank}{"*" if row.is_noted else ""}{arrow}</td>',
            f'<th scope="row">{" ".join(self._pair(row))}</th>',
            *(self._results(row) if self.has_results else ()),
            *(() if self.is_ranked else [f'<td class="reached">{escape(row.remark)}</td>']),
        ]
        return f"<tr{attributes}>{' '.join(cells)}</tr>"

    def _pair(self, row: StandingRow) -> Iterator[str]:
        name = escape(told_apart(row.member, self.tournament))
        address = self.pairs_page and f"{self.pairs_page}{row.member.number}/"
        if self.crests:
            crest = self.crests.get(row.member.number)
            yield f'<img class="crest" src="{escape(crest)}" alt="" loading="lazy">' if crest else _NO_CREST
        yield f'<a href="{address}">{name}</a>' if address else f"<span>{name}</span>"
        for badge in filter(None, [self.across and row.member.group_name, row.absence]):
            yield f'<span class="badge wraps">{escape(str(badge))}</span>'
        if self.is_ranked and (reason := escape(row.remark)):
            yield f'<details class="why"><summary aria-label="{self.why}"></summary><small>{reason}</small></details>'
        if row is self.group.last_through:
            last_through = escape(_("Last qualifying place"))
            yield f'<span class="visually-hidden">{last_through}</span>'

    def _results(self, row: StandingRow) -> Iterator[str]:
        record = row.record
        if self.group.has_league_points:
            yield f'<td class="figure league-points">{record.league_points}</td>'
        yield f'<td class="figure minor played">{record.played}</td>'
        yield f'<td class="figure wins">{record.wins}</td>'
        yield f'<td class="figure games">{record.games_won}-{record.games_lost}</td>'
        for column in self.group.extra_columns:
            yield f'<td class="figure extra">{escape(str(column.value(record)))}</td>'
        if self.has_points:
            yield f'<td class="figure minor points">{record.points_for}-{record.points_against}</td>'
        if self.forms:
            marks = "".join(self.marks[won] for won in self.forms[row.member.entrant_id].latest)
            yield f'<td class="form">{marks}</td>'
