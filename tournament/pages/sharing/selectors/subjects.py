"""Finds each thing that can be shared, by its key: "match-12", "round-1-3", "table-1-2", "bracket-1-main"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.sheets.selectors.sheets import read_match
from tournament.core.selectors.paging import whole_number
from tournament.core.selectors.published import published_copy
from tournament.core.words.masks import Mask, masked
from tournament.core.words.pairs import Named, told_apart
from tournament.event import words as event_words
from tournament.event.selectors.pictures import logo_of
from tournament.formats.plan import Section
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Stage, Tournament
from tournament.pages.public.selectors.calendar import rounds_of
from tournament.pages.public.selectors.podium import podium_of
from tournament.pages.sharing.drawing.canvas import can_be_read, thumbnail
from tournament.pages.sharing.drawing.scenes import (
    MAX_DUELS,
    MAX_ROWS,
    BracketScene,
    Duel,
    Duels,
    Headline,
    Scene,
    Seat,
    TableScene,
)
from tournament.stages.selectors.brackets import BracketMap, BracketPart, DrawnPart, draw_parts, with_both_finals
from tournament.stages.selectors.group_tables import NO_RANK, group_tables
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.shared import shared_progress

MAX_LINES = 40  # of a text
BRACKET_ROWS, BRACKET_COLUMNS = 4, 4


@dataclass(frozen=True, slots=True)
class Subject:
    scene: Scene
    lines: Sequence[str]
    page: str

    def text(self, link: str) -> str:
        """Returns the message to share. WhatsApp shows what stands between asterisks in bold."""
        heading = " · ".join(filter(None, [f"*{self.scene.event}*", self.scene.title]))
        return "\n".join(filter(None, [heading, *self.lines, link]))


def picture_of(tournament: Tournament, key: str, mask: Mask | None = None) -> str:
    """Returns a subject's picture as SVG."""
    scene, logo = masked(subject_of(tournament, key).scene, mask), logo_of(tournament)
    return replace(scene, logo=thumbnail(logo.data) if logo else "").svg


def subject_of(tournament: Tournament, key: str) -> Subject:
    kind, first, rest = (*key.split("-", 2), "", "")[:3]
    number, progress = whole_number(first) or 0, shared_progress(tournament)
    match kind:
        case "match":
            return _match(tournament, number)
        case "round":
            return _round(_published(progress, number), whole_number(rest) or 0)
        case "stage" | "bracket" | "table":
            stage = _published(progress, number)
            is_bracket = stage.system.is_bracket and kind != "table"
            return _bracket(stage, rest) if is_bracket else _table(progress, stage, whole_number(rest) or 1)
        case "standings" if progress.published:
            stage = [each for each in progress.chain if each.is_published][-1]
            return _table(progress, stage, next(iter(progress.standings(stage).tables), 1))
        case "event" | "standings":
            return _event(progress)
    raise Http404


def subjects_in(stage: Stage, progress: Progress) -> Iterator[tuple[str, str]]:
    """Yields the key and the name of each thing in a stage that can be shared."""
    if stage.system.is_bracket:
        yield from ((f"bracket-{stage.number}-{part.key}", part.title or _title_of(part)) for part in _parts(stage))
    else:
        for number, group in enumerate(group_tables(progress.standings(stage)), 1):
            yield f"table-{stage.number}-{group.number or number}", group.name or _("Standings")
    yield from ((f"round-{stage.number}-{each.number}", each.name) for each in rounds_of(stage))


def line_of(summary: MatchSummary, *, with_status: bool = True) -> str:
    a, b = (told_apart(seat, summary.stage.tournament) for seat in summary.seats)
    between = "{}-{}".format(*summary.games) if summary.has_games else "–"
    return f"{a} {between} {b}" + (f" ({summary.remark})" if with_status and summary.remark else "")


def _published(progress: Progress, number: int) -> Stage:
    for stage in progress.published:
        if stage.number == number:
            return stage
    raise Http404


def _drawn_name(pair: Named, tournament: Tournament) -> str:
    """Returns a pair's name for a picture, or its number if the fonts cannot write it."""
    if pair.name and not can_be_read(pair.name):
        return capfirst(_("pair %(number)s") % {"number": pair.number})
    return told_apart(pair, tournament)


def _duel(summary: MatchSummary, *, is_alone: bool = False) -> Duel:
    """Returns a match to draw. If it is alone, the picture's title says how it stands."""
    a, b = (
        Seat(_drawn_name(seat, summary.stage.tournament), str(seat.games) if summary.has_games else "", seat.won)
        for seat in summary.seats
    )
    return Duel((a, b), "" if is_alone else " · ".join(filter(None, [_aside(summary), summary.remark])))


def _aside(summary: MatchSummary) -> str:
    """Names a match that is not of its round's main section, such as one for third place."""
    return "" if summary.section == Section.MAIN else summary.round_name


def _more(count: int) -> str:
    return _("And %(count)s more") % {"count": count} if count > 0 else ""


def _match(tournament: Tournament, pk: int) -> Subject:
    match = get_object_or_404(listed_matches(tournament).select_related("stage"), pk=pk)
    match.tournament = tournament
    reading = read_match(match)
    if reading.summary is None:
        raise Http404
    summary = reading.summary.as_played()
    scores = [] if reading.is_given_up else [game.score for game in reading.state.results]
    scores += [summary.score] if summary.is_half_played else []
    games = " · ".join("{}-{}".format(*score) for score in scores if any(score))
    title = " · ".join(filter(None, [summary.title, summary.remark]))
    scene = Scene(tournament.name, title, Duels([_duel(summary, is_alone=True)]), games or summary.venue)
    return Subject(scene, [line_of(summary, with_status=False), games], match.get_absolute_url())


def _round(stage: Stage, number: int) -> Subject:
    line = next((each for each in rounds_of(stage) if each.number == number), None)
    if line is None:
        raise Http404
    matches = listed_matches(stage.tournament).filter(stage=stage, round__number=number).order_by("number")
    summaries = match_summaries(matches, [stage], MAX_LINES)
    lines = [": ".join(filter(None, [_aside(each), line_of(each)])) for each in summaries]
    duels = Duels([_duel(each) for each in summaries[:MAX_DUELS]])
    byes = stage.matches.filter(round__number=number, is_draft=False, state=State.BYE.value)
    seats = (
        [seat for each in match_summaries(byes, [stage]) for seat in each.seats] if stage.system.pairs_by_round else []
    )
    resting, drawn = (
        [" ".join([_("Resting this round:"), name(seat, stage.tournament)]) for seat in seats if seat.name]
        for name in (told_apart, _drawn_name)
    )
    footnote = " · ".join(filter(None, [_more(line.matches - MAX_DUELS), *drawn]))
    scene = Scene(stage.tournament.name, f"{stage} · {line.name}", duels, footnote)
    page = f"{reverse('public_stage', args=[stage.tournament.slug, stage.number])}?round={number}"
    return Subject(scene, [*lines, _more(line.matches - MAX_LINES), *resting], page)


def _table(progress: Progress, stage: Stage, number: int) -> Subject:
    tournament, groups = progress.tournament, group_tables(progress.standings(stage))
    group = next((each for each in groups if (each.number or 1) == number), None)
    if group is None:
        raise Http404
    group = group.with_points_if_they_decide(_(tournament.engine.vocabulary.points))
    extra_titles = [str(column.title) for column in group.extra_columns]
    points_title = [pgettext("short for League points", "Pts")] if group.has_league_points else []
    header = [*points_title, _("Played"), _("Won"), _(tournament.engine.vocabulary.games), *extra_titles]
    rows, lines = [], []
    for row, extras, reason in group.rows_with_extras[:MAX_LINES]:
        record, games = row.record, f"{row.record.games_won}-{row.record.games_lost}"
        marks = " *" * row.is_noted + (f" ({row.absence})" if row.absence else "")
        name, drawn = told_apart(row.member, tournament) + marks, _drawn_name(row.member, tournament) + marks
        points = [str(record.league_points)] if group.has_league_points else []
        rows.append(
            (
                row.rank if group.has_ranks else NO_RANK,
                drawn,
                [*points, str(record.played), str(record.wins), games, *extras],
            )
        )
        parts = [*map("{} {}".format, points, points_title), f"{record.wins}/{record.played} ({games})"]
        parts += [*map("{} {}".format, extra_titles, extras), reason]
        lines.append(f"{row.rank}. " * group.has_ranks + f"{name}: " + " · ".join(filter(None, parts)))
    notes, drawn_notes = (
        [f"* {named(row.member, tournament)}: {note}" for row in group.noted for note in row.notes]
        for named in (told_apart, _drawn_name)
    )
    footnote = " · ".join(filter(None, [_more(len(group.rows) - MAX_ROWS), *drawn_notes[:2]]))
    title = " · ".join(filter(None, [_("Standings"), group.name or str(stage)]))
    page = f"{reverse('standings', args=[tournament.slug])}?{urlencode({'table': stage.number})}"
    scene = Scene(tournament.name, title, TableScene(header, rows[:MAX_ROWS]), footnote)
    return Subject(scene, [*lines, _more(len(group.rows) - MAX_LINES), *notes], page)


def _parts(stage: Stage) -> list[BracketPart]:
    return BracketMap(stage).parts(BRACKET_ROWS)


def _title_of(part: BracketPart) -> str:
    return {"third_place": _("Third place"), "grand_final": _("Grand final")}.get(part.key, _("Bracket"))


def _bracket(stage: Stage, key: str) -> Subject:
    """Returns a part of a bracket.

    With no key, it pictures the last part that a pair has reached, and tells every side's closing rounds.
    """
    parts = _parts(stage)
    pictured = [with_both_finals(part, parts) if part.key == Section.GRAND_FINAL else part for part in parts]
    keys = [key] if key else [Section.GRAND_FINAL, Section.MAIN, parts[0].key]
    drawn = draw_parts(stage, [part for each in keys for part in pictured if part.key == each])
    part = next(filter(_is_reached, drawn), drawn[-1] if drawn else None)
    if part is None:
        raise Http404
    closing = [] if key else draw_parts(stage, [each for each in parts if each.key in set(Section)])
    told = [column.summaries for each in (part, *closing) for column in each.columns[-BRACKET_COLUMNS:]]
    columns = [column.summaries for column in part.columns[-BRACKET_COLUMNS:]]
    body = BracketScene([[None if each.is_bye else _duel(each) for each in column] for column in columns])
    rounds = " › ".join(column.title for column in part.columns[-BRACKET_COLUMNS:])
    scene = Scene(stage.tournament.name, " · ".join(filter(None, [str(stage), part.title])), body, rounds)
    by_number = {each.number: each for column in told for each in column}
    known = (each for _number, each in sorted(by_number.items()) if each.a.name and each.b.name and not each.is_bye)
    page = reverse("public_stage", args=[stage.tournament.slug, stage.number])
    return Subject(scene, [f"{each.round_name}: {line_of(each)}" for each in known], page)


def _is_reached(part: DrawnPart) -> bool:
    """Returns whether any pair has reached a part.

    A grand final is drawn after the two finals, which do not count for this.
    """
    first = part.columns[1 if part.key == Section.GRAND_FINAL and len(part.columns) > 1 else 0]
    return any(seat.name for summary in first.summaries for seat in summary.seats)


def _event(progress: Progress) -> Subject:
    """Returns the event's subject: its champions or, until there are any, its name."""
    tournament, podium = progress.tournament, podium_of(progress)
    page, game = tournament.get_absolute_url(), tournament.engine.title
    if podium is None:
        facts = [f"{heading}: {text}" for heading, text in event_words.facts(tournament)]
        call = (
            _("Sign up your pair")
            if tournament.takes_signups and not progress.published
            else _("Live scores, draw and standings")
        )
        call = _("Draw and standings") if published_copy() else call
        when_and_where = [*filter(None, [event_words.when(tournament), tournament.venue])]
        return Subject(
            Scene(tournament.name, game, Headline(call, tournament.name, when_and_where)), [*facts, call], page
        )
    name, players = told_apart(podium.champion, tournament), podium.steps[0][0][1]
    second, drawn_second = (
        [_("Runners-up: %(pair)s") % {"pair": named(each, tournament)} for each in podium.second[:1]]
        for named in (told_apart, _drawn_name)
    )
    lines = [*filter(None, [" · ".join(players)]), *second]
    drawn = [*filter(None, [" · ".join(filter(can_be_read, players))]), *drawn_second]
    title = _("Champions")
    scene = Scene(tournament.name, game, Headline(title, _drawn_name(podium.champion, tournament), drawn))
    return Subject(scene, [f"🏆 {title}: {name}", *lines], page)
