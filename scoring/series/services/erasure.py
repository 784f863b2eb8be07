"""Takes a player's name, phone and document out of every tournament of a series. Results stay."""

from collections.abc import Iterable
from itertools import count as counting

from django.db import connection
from django.utils.translation import gettext as _

from scoring.series.services.records import Rewriting
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.models import Entrant, FormReceipt, Player, Series, Slot, Tournament
from tournament.rosters.identities import identity_key, is_called_after, words_of
from tournament.rosters.names import MAX_PAIR_NAME, named_after, renamed_after
from tournament.rosters.scrubbing import Scrubber
from tournament.series.selectors.people import People
from tournament.series.services.counting import count_of
from tournament.series.services.identities import changed, deciding, settle_namesakes


class _Erasure:
    """All that changes in one tournament. It is worked out before the lock, and again only if that has moved on."""

    def __init__(self, tournament: Tournament, people: People, player: int, stand_in: str) -> None:
        self.tournament, self.people, self.player, self.stand_in = tournament, people, player, stand_in
        self.entrants: list[Entrant] = []
        self.slots: list[Slot] = []
        self.replacements: dict[str, str] = {}
        self.others: set[str] = set()
        register = people.players
        own = (row for row in register.rows.values() if register.root(row.pk) == player)
        self.known = [name for row in own for name in (row.name, row.chosen_name) if name]
        self.full_names = Scrubber({name: stand_in for name in self.known if " " in name})
        recorded: dict[int | None, list[Slot]] = {}
        for slot in Slot.objects.filter(stage__tournament=tournament, lineup__isnull=False):
            recorded.setdefault(slot.entrant_id, []).append(slot)
        for entrant in tournament.entrants.all():
            self._erase_from(entrant, recorded.get(entrant.pk, []))
        one_word = (name for name in self.known if " " not in name)
        self.records = Rewriting(tournament, Scrubber(self._loose_names() | self.replacements, self.others, one_word))

    def _loose_names(self) -> dict[str, str]:
        """In free text: where they played, any word of their name that is nobody else's; elsewhere, a full name."""
        keys, words = set(map(identity_key, self.others)), set().union(*map(words_of, self.others))
        whole = [name for name in self.known if " " in name and identity_key(name) not in keys]
        own_words = set().union(*map(words_of, self.known)) - words if self.entrants else ()
        return dict.fromkeys([*whole, *own_words], self.stand_in)

    def _erase_from(self, entrant: Entrant, slots: list[Slot]) -> None:
        lined_up = [name for slot in slots for name in slot.lineup["players"]]
        names = [*entrant.known_players, *entrant.substitutes, *lined_up, *([] if entrant.players else [entrant.name])]
        changes = {name: self.stand_in for name in names if self.people.player(entrant.pk, name) == self.player}
        if changes or (not entrant.players and self.full_names(entrant.name) != entrant.name):
            self.replacements |= changes
            entrant.name = self._renamed(entrant.name, entrant.known_players, changes)
            entrant.players = _changed(entrant.players, changes)
            entrant.substitutes = _changed(entrant.substitutes, changes)
            entrant.phone = entrant.document = ""
            for slot in slots:
                name, players = slot.lineup["name"], slot.lineup["players"]
                slot.lineup |= {
                    "name": name and self._renamed(name, players, changes),
                    "players": _changed(players, changes),
                }
            self.entrants.append(entrant)
            self.slots += slots
        kept = (name for name in names if name not in changes and name not in self.replacements)
        self.others.update(kept, [entrant.name, entrant.club])

    def _renamed(self, name: str, players: list[str], changes: dict[str, str]) -> str:
        """A pair's name may have them in short, as "Pep" or "Soler-Roig" for "Pep Soler"."""
        new = renamed_after(name, players, changes) or Scrubber(changes, players)(self.full_names(name))
        partners = [player for player in players if player not in changes]
        left = words_of(new) - set().union(*map(words_of, [*partners, self.stand_in]))
        if not changes.keys().isdisjoint(players) and any(is_called_after(" ".join(left), old) for old in changes):
            new = named_after(_changed(players, changes))
        if new != name:
            self.replacements[name] = new[:MAX_PAIR_NAME]
        return new[:MAX_PAIR_NAME]

    def store(self, actor: str) -> None:
        if not (self.entrants or self.records):
            return
        with tournament_lock(self.tournament, even_archived=True):
            Entrant.objects.bulk_update(self.entrants, ["name", "players", "substitutes", "phone", "document"])
            Slot.objects.bulk_update(self.slots, ["lineup"], batch_size=500)
            self.records.store()
            audit(self.tournament, actor, "player_erased")


def erase_player(player: Player, actor: str, seen: int | None = None) -> str:
    """Returns the name that stands for them from now on. `seen` is the series' revision when that was asked."""
    series = player.series
    before = count_of(series, private_too=True)
    people = before.people
    if player.pk not in people.players.rows:
        raise changed()
    known = people.players.rows[people.players.root(player.pk)]
    if known.is_erased:
        return known.name
    if known.pk != player.pk or seen not in (None, before.series.revision):  # it would reach somebody else
        raise changed()
    names = (_("Anonymous %(number)s") % {"number": number} for number in counting(1))
    stand_in = next(name for name in names if identity_key(name) not in people.players.by_key)
    planned = {
        (each.pk, each.revision): _Erasure(each, people, known.pk, stand_in) for each in series.tournaments.all()
    }
    with deciding(series) as count:
        if count.series.revision != before.series.revision:
            raise changed()
        _overwrite_what_is_freed()
        settle_namesakes(count, known.pk)
        for each in series.tournaments.all():
            (planned.get((each.pk, each.revision)) or _Erasure(each, count.people, known.pk, stand_in)).store(actor)
        _forget(series, count.people, known.pk, stand_in)
    return stand_in


def _changed(names: Iterable[str], changes: dict[str, str]) -> list[str]:
    return [changes.get(name, name) for name in names]


def _overwrite_what_is_freed() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA secure_delete=ON")


def _forget(series: Series, people: People, player: int, stand_in: str) -> None:
    own = {row.pk: row.key for row in people.players.rows.values() if people.players.root(row.pk) == player}
    series.players.filter(pk__in=own).exclude(pk=player).delete()
    series.players.get(pk=player).splits.all().delete()
    marks = {"is_namesake": False, "is_hidden": player in people.players.hidden, "is_erased": True, "unlike": []}
    series.players.filter(pk=player).update(key=identity_key(stand_in), name=stand_in, chosen_name="", **marks)
    for row in people.players.rows.values():
        if row.pk not in own and not set(row.unlike).isdisjoint(own.values()):
            series.players.filter(pk=row.pk).update(unlike=sorted(set(row.unlike) - set(own.values())))
    FormReceipt.objects.update(notices=[])  # what a page said after a form, for two days
