"""Revisions of a page's own, which stay the same while other tables score and finish."""

from hashlib import blake2b

from django.utils import translation

from tournament.models import Tournament
from tournament.public.selectors.pairs import PairPath, pairs_numbered
from tournament.public.words import pair_headline, pair_placing

DIGEST_BYTES = 7


def revision_from(tournament: Tournament, shown: object) -> int:
    """A digest of what a page shows. Unlike the tournament's revisions, it has no order."""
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
