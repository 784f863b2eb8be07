"""Enters and changes pairs."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import zip_longest

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.accounts.services.quotas import check_room_in
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.entrants.selectors.entrants import hosted_by
from tournament.entrants.selectors.numbers import numbers_for
from tournament.entrants.services.groups import move_pairs
from tournament.entrants.services.numbers import NOBODY, replace_numbers
from tournament.formats.resolve import State
from tournament.matches.moves import noting_moves
from tournament.models import Entrant, PairLink, Tournament
from tournament.models.access import NO_EMAIL
from tournament.models.privacy import Holds, fields_holding, no_contact
from tournament.rosters.names import is_respelling, pair_key, players_changed, renamed_after, search_key
from tournament.rosters.private import details_in
from tournament.rosters.roster import MAX_EMAIL, MAX_PAIRS, Pair

CONTACT_DETAILS = tuple(fields_holding(Entrant, Holds.CONTACT))
DETAILS = ("name", "players", "substitutes", "club", *CONTACT_DETAILS)
LEAGUE_DETAILS = ("group", "venue", "home_day", "home_hour")
LONG_WORD = 6  # letters: "Marta" and "Maria" are one keystroke apart


def add_pairs(
    tournament: Tournament,
    pairs: Sequence[Pair],
    actor: str,
    status: str = Entrant.Status.ENTERED,
    *,
    allow_namesakes: bool = True,
) -> list[Entrant]:
    """Enters pairs.

    At the foot of the list. A pair keeps the number that it came with, if no other has it.
    """
    with tournament_lock(tournament):
        tournament.refresh_from_db(fields=["last_entrant_number"])
        if tournament.entrants.count() + len(pairs) > MAX_PAIRS:
            raise Problem("too_many_pairs", _("A tournament holds at most %(limit)s pairs.") % {"limit": MAX_PAIRS})
        check_room_in(tournament, pairs=len(pairs))
        if not allow_namesakes:
            _refuse_namesakes(tournament, pairs)
        last_seed = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
        numbers = numbers_for(tournament, pairs)
        if reused := [number for number in numbers if number <= tournament.last_entrant_number]:
            replace_numbers(tournament, dict.fromkeys(reused, NOBODY))
        entrants = Entrant.objects.bulk_create(
            Entrant(
                tournament=tournament,
                number=number,
                seed=seed,
                status=status,
                name=pair.name,
                players=list(pair.players),
                substitutes=list(pair.substitutes),
                club=pair.club,
                phone=pair.phone[:80],
                document=pair.document[:80],
                email=pair.email[:MAX_EMAIL],
                **{name: getattr(pair, name) for name in LEAGUE_DETAILS},
            )
            for seed, (pair, number) in enumerate(zip(pairs, numbers, strict=True), last_seed + 1)
        )
        tournament.last_entrant_number = max([tournament.last_entrant_number, *numbers])
        tournament.save(update_fields=["last_entrant_number"])
        if pairs:
            audit(tournament, actor, "pairs_added", count=len(pairs))
        return entrants


def save_details(entrant: Entrant, actor: str, fields: Sequence[str] = DETAILS) -> None:
    with tournament_lock(entrant.tournament):
        if "group" in fields:
            move_pairs(entrant.tournament, [entrant.number], entrant.group, actor)
        if "venue" in fields:
            _leave_old_venue(entrant)
        stored = Entrant.objects.get(pk=entrant.pk)
        if "players" in fields:
            entrant.name = entrant.name if "name" in fields else stored.name
            _follow_corrections(entrant, stored)
        if "players_paid" in fields:
            fields = [*(name for name in fields if name != "players_paid"), "paid", "paid_alone"]
        elif "paid" in fields:
            entrant.paid_alone, fields = 0, [*fields, "paid_alone"]
        with noting_moves(entrant.tournament, hosted_by(entrant)) if "venue" in fields else nullcontext():
            entrant.save(update_fields=[*fields, "name"] if "players" in fields else fields)
        if not {"name", "players", "substitutes"}.isdisjoint(fields):
            _note_retyped(stored, Entrant.objects.get(pk=entrant.pk), actor)
        audit(entrant.tournament, actor, "pair_changed", pair=entrant.name)


def move_to_seed(entrant: Entrant, place: int, actor: str) -> None:
    with tournament_lock(entrant.tournament):
        order = list(entrant.tournament.entrants.exclude(pk=entrant.pk).only("seed"))
        order.insert(max(place, 1) - 1, entrant)
        moved = [(seed, each) for seed, each in enumerate(order, 1) if each.seed != seed or each is entrant]
        for seed, each in moved:
            each.seed = seed
        Entrant.objects.bulk_update([each for _seed, each in moved], ["seed"], batch_size=500)
        audit(entrant.tournament, actor, "pair_seeded", pair=entrant.name, seed=entrant.seed)


def substitute(entrant: Entrant, leaving: str, joining: str, actor: str) -> None:
    """Replaces a player. The pair keeps its number, place and results; the player who leaves becomes its substitute.

    Matches that have ended keep the players that they had. A pair that is named after its players takes the new name.
    """
    with tournament_lock(entrant.tournament):
        entrant.refresh_from_db()
        entrant.players = entrant.known_players
        if leaving not in entrant.players or not joining or joining in entrant.players:
            raise Problem("bad_substitution", _("Choose one of the pair's players, and name someone else to come in."))
        name, new_name = entrant.name, renamed_after(entrant.name, entrant.players, {leaving: joining})
        has_ended = (Q(match__state=State.DONE.value) & Q(match__is_draft=False)) | Q(match__awaits_confirmation=True)
        lineup = {"name": name if new_name else "", "players": entrant.players}
        entrant.slots.filter(has_ended, lineup__isnull=True).update(lineup=lineup)
        for slot in entrant.slots.filter(has_ended, lineup__name="") if new_name else ():  # recorded under this name
            slot.lineup["name"] = name
            slot.save(update_fields=["lineup"])
        entrant.name = new_name or name
        entrant.players = [joining if player == leaving else player for player in entrant.players]
        entrant.substitutes = [*(player for player in entrant.substitutes if player != joining), leaving]
        entrant.save(update_fields=["name", "players", "substitutes"])
        audit(entrant.tournament, actor, "substitution", pair=name, leaving=leaving, joining=joining)


def remove(entrant: Entrant, actor: str) -> None:
    with tournament_lock(entrant.tournament):
        if entrant.seeds.exists():
            raise Conflict("already_drawn", _("That pair has been drawn. Withdraw it instead."))
        audit(entrant.tournament, actor, "pair_removed", pair=entrant.name)
        entrant.delete()


def wipe_private_details(tournament: Tournament, actor: str) -> None:
    with tournament_lock(tournament, even_archived=True):
        tournament.entrants.update(**no_contact(Entrant))
        PairLink.objects.filter(entrant__tournament=tournament).update(**NO_EMAIL)
        Tournament.objects.filter(pk=tournament.pk).update(**no_contact(Tournament))
        tournament.wiped_at = timezone.now()
        tournament.save(update_fields=["wiped_at"])
        audit(tournament, actor, "details_wiped")


def _refuse_namesakes(tournament: Tournament, pairs: Sequence[Pair]) -> None:
    taken = {pair_key(name): name for name in tournament.entrants.values_list("name", flat=True)}
    for pair in pairs:
        if other := taken.get(pair_key(pair.name)):
            raise Problem("duplicate_pair", _("There is already a pair called “%(name)s”.") % {"name": other})
        taken[pair_key(pair.name)] = pair.name


def _leave_old_venue(entrant: Entrant) -> None:
    """Stores a pair's old venue on the matches that were played there. Another spelling is the same place."""
    old = Entrant.objects.values_list("venue", flat=True).get(pk=entrant.pk)
    if search_key(old) != search_key(entrant.venue):
        played = hosted_by(entrant).filter(Q(has_play=True) | ~Q(ending=""))
        played.filter(venue="", round__venue="").update(venue=old)


def _follow_corrections(entrant: Entrant, stored: Entrant) -> None:
    """Corrects a misspelt player in the pair's name, and in its earlier matches too."""
    corrected = players_changed(stored.players, entrant.players)
    if entrant.name == stored.name:
        entrant.name = renamed_after(stored.name, stored.players, corrected) or stored.name
    on_the_bench = players_changed(stored.substitutes, entrant.substitutes)
    corrected |= {old: new for old, new in on_the_bench.items() if is_respelling(old, new)}
    for slot in entrant.slots.filter(lineup__isnull=False) if corrected else ():
        name, players = slot.lineup["name"], slot.lineup["players"]
        slot.lineup |= {
            "name": name and (renamed_after(name, players, corrected) or name),
            "players": [corrected.get(player, player) for player in players],
        }
        slot.save(update_fields=["lineup"])


def _note_retyped(before: Entrant, now: Entrant, actor: str) -> None:
    """Writes in the audit trail each name that was typed over, so that erasing somebody finds their earlier ones.

    It is surely a correction only if it mends a slip, and the new name takes over matches that were played. A name that
    neither the trail nor a sheet can have yet is not written, since nothing else would keep it.
    """
    was, listed = ([*(each.known_players or [each.name]), *each.substitutes] for each in (before, now))
    changes = players_changed(before.known_players, now.known_players) | players_changed(was, listed)
    has_played = bool(changes) and now.slots.filter(match__has_play=True).exists()
    for old, new in changes.items():
        is_kept = has_played or search_key(old) in search_key(before.name)
        if is_kept and old and new and search_key(old) != search_key(new) and not details_in(old):  # no wipe reaches it
            is_sure = has_played and _is_a_slip(old, new)
            audit(now.tournament, actor, "player_corrected" if is_sure else "player_retyped", one=old, other=new)


def _is_a_slip(old: str, new: str) -> bool:
    """Returns whether one keystroke inside a long word tells them apart. "Juan" and "Juana" are two people."""
    from rapidfuzz.distance import OSA  # noqa: PLC0415 - it would slow every start

    words = zip_longest(search_key(old).split(), search_key(new).split(), fillvalue="")
    (one, other), *more = (two for two in words if two[0] != two[1])
    is_inside = len(other) >= LONG_WORD and (one[:1], one[-1:]) == (other[0], other[-1])
    return is_inside and not more and OSA.distance(one, other) == 1


def approve(entrant: Entrant, actor: str) -> None:
    with tournament_lock(entrant.tournament):
        if entrant.status == Entrant.Status.SINGLE:
            raise Conflict("not_two", _("That pair does not list two players."))
        entrant.status = Entrant.Status.ENTERED
        entrant.save(update_fields=["status"])
        audit(entrant.tournament, actor, "pair_approved", pair=entrant.name)
