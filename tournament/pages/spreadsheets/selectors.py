"""Reads the rows of the public spreadsheets. A score takes two columns, since Excel reads “2-1” as a date."""

from collections.abc import Container, Sequence
from math import ceil

from django.db.models import Q
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules_engine.ledger import FinishedGame
from rules_engine.state import Ending
from scoring.pasting.selectors.terms import BETWEEN_TERMS, terms_of
from scoring.sheets.selectors.game_scores import scores_by_match
from tournament.core.spreadsheets import Rows, Value
from tournament.core.words.games import game_words, games_titles
from tournament.core.words.pairs import told_apart
from tournament.fixtures.calendar_text import BOTH_PAIRS
from tournament.formats.resolve import State
from tournament.history.selectors import final_table
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Entrant, Seed, Stage, Tournament
from tournament.stages.selectors.group_tables import BUCHHOLZ, SWEEPS, group_tables, unseen_reason
from tournament.stages.selectors.shared import shared_progress
from tournament.stages.selectors.standing_rows import Member, StandingRow


def standings_rows(tournament: Tournament) -> Rows:
    if tournament.is_historical:
        return _final_table_rows(tournament)
    progress = shared_progress(tournament)
    header = [
        *(_("Stage"), _("Group"), _("Rank"), _("Number"), _("Pair"), _("Club"), _("Played"), _("Won"), _("Lost")),
        *(*games_titles(tournament.game), _("Points for"), _("Points against")),
    ]
    tables = [(stage, group) for stage in progress.published for group in group_tables(progress.standings(stage))]
    found = [(stage, group, row) for stage, group in tables for row in group.rows]
    rows = [[str(stage), _group(stage, row.member), *_standing(row, tournament)] for stage, _table, row in found]
    optional: dict[str, list[Value]] = {
        _("League points"): [row.record.league_points if stage.league_points else None for stage, _table, row in found],
        _("Remarks"): ["; ".join(row.notes) or None for _stage, _table, row in found],
    }
    for column in (BUCHHOLZ, SWEEPS):
        optional[str(column.title)] = [
            column.value(row.record) if column in table.extra_columns else None for _stage, table, row in found
        ]
    optional[_("Why this place")] = [row.remark if unseen_reason(row) else None for _stage, _table, row in found]
    return _with_those_used(header, rows, optional)


def results_rows(tournament: Tournament) -> Rows:
    games, stages = _(tournament.engine.vocabulary.games), list(tournament.stages.all())
    sided = [f"{name} {side}" for name in (_("Pair"), games, _("Points")) for side in "AB"]
    rounds = pgettext("league", "Round") if any(stage.is_league for stage in stages) else _("Round")
    header = [_("Stage"), _("Group"), rounds, _("Match"), *sided, _("Winner"), _("Remarks"), _("Each game")]
    summaries = match_summaries(listed_matches(tournament).filter(state=State.DONE.value), stages)
    gone = Seed.objects.filter(Q(withdrawn=True) | Q(is_annulled=True), stage__tournament=tournament)
    left = {
        (stage, pair): is_annulled for stage, pair, is_annulled in gone.values_list("stage", "entrant", "is_annulled")
    }
    annulled = {key for key, is_annulled in left.items() if is_annulled}
    scores, by_sanction = scores_by_match(tournament, summaries), game_words(tournament.game).ending(Ending.SANCTION)
    rows = [[*_result(each, annulled), _games(scores.get(each.id, []), by_sanction)] for each in summaries]
    optional: dict[str, list[Value]] = {
        _("Withdrawn from the tournament"): [_withdrawn(each, left) for each in summaries],
        _("Ranking terms"): _terms(tournament, summaries),
    }
    return _with_those_used(header, rows, optional)


def pairs_rows(tournament: Tournament) -> Rows:
    """Returns the entered pairs, with nothing private, in the columns that a list is read from."""
    pairs = list(tournament.entrants.filter(status=Entrant.Status.ENTERED))
    columns: dict[str, list[Value]] = {
        _("Number"): [each.number for each in pairs],
        _("Pair"): [each.name for each in pairs],
    }
    for title, people in (
        (_("Player"), [each.players for each in pairs]),
        (_("Substitute"), [each.substitutes for each in pairs]),
    ):
        most = max(map(len, people), default=0)
        for place in range(max(most, 2) if most else 0):  # a lone column would be read as several people to a cell
            columns[f"{title} {place + 1}"] = ["".join(names[place : place + 1]) or None for names in people]
    optional: dict[str, list[Value]] = {
        _("Club"): [each.club or None for each in pairs],
        _("Group"): [each.group or None for each in pairs],
        _("Venue"): [each.venue or None for each in pairs],
        _("Day"): [None if each.home_day is None else str(WEEKDAYS[each.home_day]) for each in pairs],
        _("Hour"): [str(each.home_hour or "")[:5] or None for each in pairs],
    }
    columns |= {title: cells for title, cells in optional.items() if any(cells)}
    return [list(columns), *zip(*columns.values(), strict=True)]


def _with_those_used(header: Sequence[Value], rows: Rows, optional: dict[str, list[Value]]) -> Rows:
    used = {title: cells for title, cells in optional.items() if any(cell is not None for cell in cells)}
    return [[*header, *used], *([*row, *more] for row, *more in zip(rows, *used.values(), strict=True))]


def _terms(tournament: Tournament, summaries: Sequence[MatchSummary]) -> list[Value]:
    """Returns a cell for each result. A stage's terms go down its own rows, so that every row is still a match."""
    progress, cells = shared_progress(tournament), list[Value]([None] * len(summaries))
    for stage in progress.published:
        places = [place for place, each in enumerate(summaries) if each.stage.pk == stage.pk]
        if places and not (stage.system.is_bracket or stage.is_playoff):
            table, named = progress.standings(stage), {seat.entrant_id for n in places for seat in summaries[n].seats}
            terms = terms_of(table, with_pairs=not named >= table.members.keys())
            each_row = ceil(len(terms) / len(places))
            for n, place in enumerate(places[: len(terms)]):
                cells[place] = BETWEEN_TERMS.join(terms[n * each_row : (n + 1) * each_row]) or None
    return cells


def _withdrawn(summary: MatchSummary, left: Container[tuple[int, int]]) -> str | None:
    seats = (seat for seat in summary.seats if (summary.stage.pk, seat.entrant_id) in left)
    return BOTH_PAIRS.join(told_apart(seat, summary.stage.tournament) for seat in seats) or None


def _games(games: Sequence[FinishedGame], by_sanction: str) -> str | None:
    """Writes each game's points in brackets, so that Excel takes none for a date."""
    return " ".join(f"({a}-{b} {by_sanction})" if is_given else f"({a}-{b})" for a, b, is_given in games) or None


def _final_table_rows(tournament: Tournament) -> Rows:
    table = final_table(tournament)
    rows = ([tournament.season, each.final_place, each.name, each.club or None, *values] for each, values in table.rows)
    return [[_("Season"), _("Rank"), _("Pair"), _("Club"), *table.titles], *rows]


def _group(stage: Stage, within: Member | MatchSummary) -> str | None:
    return within.group_name if stage.group_count > 1 else None


def _standing(row: StandingRow, tournament: Tournament) -> list[Value]:
    member, record, name = row.member, row.record, told_apart(row.member, tournament)
    return [
        *(row.rank, member.number, name, member.club or None, record.played, record.wins, record.losses),
        *(record.games_won, record.games_lost, record.points_for, record.points_against),
    ]


def _result(summary: MatchSummary, annulled: set[tuple[int, int]]) -> list[Value]:
    points = summary.points if any(summary.points) else (None, None)  # a result in games alone has none
    names = [told_apart(seat, summary.stage.tournament) for seat in summary.seats]
    is_annulled = any((summary.stage.pk, seat.entrant_id) in annulled for seat in summary.seats)
    remarks = " · ".join(filter(None, [summary.ending_name, _("Annulled") if is_annulled else ""]))
    return [
        *(str(summary.stage), _group(summary.stage, summary), summary.round_name, summary.shown_number, *names),
        *(
            *summary.games,
            *points,
            names[summary.winner.place] if summary.winner else None,
            remarks or None,
        ),
    ]
