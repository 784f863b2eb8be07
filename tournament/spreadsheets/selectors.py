"""What the public files hold. A score takes two columns, since Excel reads “2-1” as a date."""

from django.utils.translation import gettext as _

from tournament.core.spreadsheets import Rows, Value
from tournament.core.words.pairs import told_apart
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Seed, Stage, Tournament
from tournament.stages.selectors.shared import shared_progress
from tournament.stages.selectors.standings import Member, StandingRow


def standings_rows(tournament: Tournament) -> Rows:
    progress = shared_progress(tournament)
    header = [
        *(_("Stage"), _("Group"), _("Rank"), _("Number"), _("Pair"), _("Club"), _("Played"), _("Won"), _("Lost")),
        *(_("Games won"), _("Games lost"), _("Points for"), _("Points against")),
    ]
    tables = ((stage, table) for stage in progress.published for table in progress.standings(stage).rows.values())
    found = [(stage, row) for stage, table in tables for row in table]
    rows = [[str(stage), _group(stage, row.member), *_standing(row, tournament)] for stage, row in found]
    if any(row.is_noted for _stage, row in found):
        notes = ("; ".join(row.notes) or None for _stage, row in found)
        return [[*header, _("Remarks")], *([*row, note] for row, note in zip(rows, notes, strict=True))]
    return [header, *rows]


def results_rows(tournament: Tournament) -> Rows:
    sided = [f"{name} {side}" for name in (_("Pair"), _("Games"), _("Points")) for side in "AB"]
    header = [_("Stage"), _("Group"), _("Round"), _("Match"), *sided, _("Winner"), _("Remarks")]
    summaries = match_summaries(listed_matches(tournament).filter(state=State.DONE.value), tournament.stages.all())
    annulled = set(Seed.objects.filter(stage__tournament=tournament, is_annulled=True).values_list("stage", "entrant"))
    return [header, *(_result(summary, annulled) for summary in summaries)]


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
        *(str(summary.stage), _group(summary.stage, summary), summary.round_name, summary.number, *names),
        *(
            *summary.games,
            *points,
            names[summary.winner.place] if summary.winner else None,
            remarks or None,
        ),
    ]
