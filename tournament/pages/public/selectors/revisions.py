"""Revisions of a page's own, which stay the same while other tables score and finish."""

from hashlib import blake2b

from django.utils import translation

from tournament.core.selectors.tournaments import stages_of
from tournament.matches.selectors.matches import match_summaries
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
    pair, matches = path.pair, [each.summary.shown for each in path.meetings]
    return pair.name, pair.players, pair.club, pair_headline(path), pair_placing(path), matches


def match_revision(tournament: Tournament, match_id: int) -> int:
    summaries = match_summaries(tournament.matches.filter(pk=match_id), stages_of(tournament))
    shown = [(each.shown, each.stage.option_layers) for each in summaries]
    sheets = tournament.sheets.filter(match=match_id).order_by("pk").values_list("length", "agreed_at")
    return revision_from(tournament, (shown, list(sheets), tournament.shows_chances))
