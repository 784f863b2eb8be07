"""Revisions of a page's own, which stay the same while other tables score and finish."""

from hashlib import blake2b

from django.utils import translation

from tournament.core.selectors.tournaments import stages_of
from tournament.event.selectors.pictures import crests_of_pairs
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.pages.public.selectors.pairs import PairPath, pairs_numbered
from tournament.pages.public.words import pair_headline, pair_placing

DIGEST_BYTES = 7


def revision_from(tournament: Tournament, shown: object) -> int:
    """Returns a digest of what a page shows. Unlike the tournament's revisions, it has no order."""
    everything = (shown, tournament.announcement, tournament.time_zone, tournament.preset, tournament.options)
    return int.from_bytes(blake2b(repr(everything).encode(), digest_size=DIGEST_BYTES).digest())


def pair_revision(tournament: Tournament, number: int) -> int:
    with translation.override(None):  # readers in every language share it
        return revision_from(
            tournament, [_shown(PairPath(tournament, pair)) for pair in pairs_numbered(tournament.pk, number)]
        )


def _shown(path: PairPath) -> object:
    pair, matches = path.pair, [_with_crests(each.summary, path.tournament) for each in path.meetings]
    crest = crests_of_pairs(path.tournament).get(pair.number)
    return pair.name, pair.players, pair.club, crest, pair_headline(path), pair_placing(path), matches


def _with_crests(summary: MatchSummary, tournament: Tournament) -> object:
    crests = [crests_of_pairs(tournament).get(seat.number or 0) for seat in summary.seats]
    return summary.shown, str(summary.stage), crests


def match_revision(tournament: Tournament, match_id: int) -> int:
    summaries = match_summaries(tournament.matches.filter(pk=match_id), stages_of(tournament))
    with translation.override(None):
        shown = [(_with_crests(each, tournament), each.stage.option_layers) for each in summaries]
    sheets = tournament.sheets.filter(match=match_id).order_by("pk").values_list("length", "agreed_at")
    return revision_from(tournament, (shown, list(sheets), tournament.shows_chances))
