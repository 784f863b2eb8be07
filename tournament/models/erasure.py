import re
import uuid
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from django.db import models
from django.utils import timezone

from tournament.models.privacy import Holds, private
from tournament.models.series import Series
from tournament.models.tournament import Tournament
from tournament.rosters.identities import identity_key
from tournament.rosters.names import MAX_PAIR_NAME

MAX_WORDS_IN_A_NAME = 7


def stamp_of(row: Tournament | Series) -> str:
    """Returns what tells a tournament or a series in every backup, even if another has had its id or its address."""
    return f"{row.pk} {row.created_at.timestamp()}"


def birth_of(tournament: Tournament) -> str:
    """Returns the part of its stamp that it keeps when it is deleted and brought back, or exported and imported."""
    return str(tournament.created_at.timestamp())


def birth_in(stamp: str) -> str:
    return stamp.partition(" ")[2]


def runs_of_words(text: str) -> Iterator[str]:
    """Yields every stretch of a text that could be a name."""
    words = [each.span() for each in re.finditer(r"[^\W\d_]+", text)]
    for first, (start, _end) in enumerate(words):
        yield from (" ".join(text[start:end].split()) for _start, end in words[first : first + MAX_WORDS_IN_A_NAME])


class Erasure(models.Model):
    """Records that somebody was erased, so that it can be done again to an older backup. It does not hold their name.

    It has no foreign key, because it must outlast a tournament that is deleted and then restored.
    """

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    series = private(models.CharField(max_length=60, blank=True), Holds.CODE)  # its stamp
    tournaments = private(models.JSONField(default=list), Holds.CODE)  # the stamps of all that were searched
    names = private(models.JSONField(default=list), Holds.CODE)  # a `digest` of each spelling and phone
    # Where such a name is another person's: each [entrant's id, digest].
    namesakes = private(models.JSONField(default=list), Holds.CODE)
    mentions = private(models.JSONField(default=list), Holds.CODE)  # the ids of those that were ticked
    stand_in = private(models.CharField(max_length=MAX_PAIR_NAME), Holds.CODE)
    held_since = models.DateTimeField(default=timezone.now)  # no backup that is older can hold them
    is_pending = models.BooleanField(default=False)  # a restore has brought it, and it is yet to be done here
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.stand_in

    def searched_among(self, tournaments: Iterable[Tournament]) -> list[Tournament]:
        """Returns those that it went through. For one that is not among them, it takes any copy of that."""
        by_stamp = {stamp_of(each): each for each in tournaments}
        births = {birth_in(stamp) for stamp in self.tournaments if stamp not in by_stamp}
        return [each for stamp, each in by_stamp.items() if stamp in self.tournaments or birth_of(each) in births]

    def applied_to(self, line: str) -> str:
        """Returns a line of words with the stand-in where it names the person."""
        for run in sorted(runs_of_words(line), key=len, reverse=True):
            line = line.replace(run, self.stand_in) if self.digest(run) in self.names else line
        return line

    def digest(self, name: str) -> str:
        return blake2b(identity_key(name).encode(), digest_size=16, salt=self.key.bytes).hexdigest()
