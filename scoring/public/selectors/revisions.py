"""A number that changes when a match's page does, and not when another table scores."""

from tournament.core.selectors.tournaments import stages_of
from tournament.matches.selectors.matches import match_summaries
from tournament.models import Tournament
from tournament.public.selectors.revisions import revision_from


def match_revision(tournament: Tournament, match_id: int) -> int:
    summaries = match_summaries(tournament.matches.filter(pk=match_id), stages_of(tournament))
    shown = [(each.shown, each.stage.options, each.stage.final_options) for each in summaries]
    sheets = tournament.sheets.filter(match=match_id).order_by("pk").values_list("length", "agreed_at")
    return revision_from(tournament, (shown, list(sheets), tournament.shows_chances))
