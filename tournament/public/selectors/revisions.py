"""Revisions of a page's own, which stay the same while other tables score and finish."""

from hashlib import blake2b

from tournament.core.selectors.tournaments import stages_of
from tournament.matches.selectors.matches import summaries_of_entrant
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Tournament
from tournament.public.selectors.endings import ending_of
from tournament.public.selectors.pairs import pairs_numbered

DIGEST_BYTES = 7


def revision_from(tournament: Tournament, shown: object) -> int:
    """A digest of what a page shows. Unlike the tournament's revisions, it has no order."""
    everything = (shown, tournament.announcement, tournament.time_zone, tournament.preset, tournament.options)
    return int.from_bytes(blake2b(repr(everything).encode(), digest_size=DIGEST_BYTES).digest())


def pair_revision(tournament: Tournament, number: int) -> int:
    pairs = pairs_numbered(tournament.pk, number)
    summaries = [each for pair in pairs for each in summaries_of_entrant(pair.pk, stages_of(tournament))]
    # Its place in the queue moves with any other match.
    is_queued = any(each.is_ready and each.table is None for each in summaries)
    outline = tournament.outline_revision if is_queued or not summaries else None
    # Other pairs' results decide how it ends.
    ending = None if any(each.state in UNFINISHED for each in summaries) else ending_of(tournament, number)
    about = [(pair.name, pair.players, pair.club, pair.withdrawn) for pair in pairs]
    return revision_from(tournament, (about, [each.shown for each in summaries], outline, ending))
