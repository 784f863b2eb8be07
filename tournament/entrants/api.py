"""Offers the calls about a tournament's pairs, each addressed by its number."""

from dataclasses import replace
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from pydantic import AfterValidator

from tournament.accounts.api import Voiding, caller_name, calls_as_owner, owned, owned_entrant, readable
from tournament.core.api.types import Count, Notices, Strict, Tidied
from tournament.core.errors import Problem
from tournament.core.services.lock import tournament_lock
from tournament.core.words.pairs import namesakes_in
from tournament.entrants.selectors.entrants import as_pair
from tournament.entrants.selectors.numbers import MAX_NUMBER
from tournament.entrants.services import entrants, withdrawals
from tournament.entrants.services.entrants import CONTACT_DETAILS, DETAILS, LEAGUE_DETAILS, approve
from tournament.entrants.services.numbers import renumber
from tournament.entrants.words import notice_message
from tournament.models import Entrant
from tournament.rosters.names import MAX_PAIR_NAME, fits_a_pair, named_after
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_EMAIL, MAX_GROUP_NAME, MAX_NAME, MAX_VENUE, Pair

router = Router(tags=["entrants"])

PUBLIC = ("number", "name", "players", "substitutes", "home_day", "withdrawn")
NULL_IF_EMPTY = ("club", "group", "venue", "home_hour")
OWNERS_ONLY = ("seed", "status", "checked_in", "paid", "players_paid", *CONTACT_DETAILS)


def _fitting_a_pair(name: str) -> str:
    if not fits_a_pair(name):
        raise ValueError(f"At most {MAX_NAME} characters, or that many for each player that it names")
    return name


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), Tidied]
PairName = Annotated[str, Field(min_length=1, max_length=MAX_PAIR_NAME), Tidied, AfterValidator(_fitting_a_pair)]
Detail = Annotated[str, Field(max_length=MAX_NAME), Tidied]
Email = Annotated[str, Field(max_length=MAX_EMAIL), Tidied]
GroupName = Annotated[str, Field(max_length=MAX_GROUP_NAME), Tidied]
Venue = Annotated[str, Field(max_length=MAX_VENUE, description="Where it plays at home"), Tidied]
Weekday = Annotated[int, Field(ge=0, le=6, description="When it plays at home: 0 is Monday")]
Hour = Annotated[str, Field(pattern="^(([01][0-9]|2[0-3]):[0-5][0-9])?$", description="As “21:30”")]


class LeagueDetails(Strict):
    group: GroupName | None = None
    venue: Venue | None = None
    home_day: Weekday | None = None
    home_hour: Hour | None = None


class EntrantIn(LeagueDetails):
    name: PairName
    players: list[Name] = Field([], max_length=8)
    substitutes: list[Name] = Field([], max_length=8)
    club: Detail | None = None
    phone: Detail = ""
    email: Email = ""
    document: Detail = ""

    def sifted(self) -> tuple[Pair, list[str]]:
        """Returns the pair with no private detail in its public texts, and what to say of those that were moved."""
        players, substitutes = tuple(self.players), tuple(self.substitutes)
        details = self.model_dump(include={*CONTACT_DETAILS, *LEAGUE_DETAILS}, exclude_none=True)
        sieve = Sieve()
        return _checked(sieve, sieve.pair(Pair(self.name, players, self.club or "", substitutes, **details)))


def _checked(sieve: Sieve, pair: Pair) -> tuple[Pair, list[str]]:
    pair = replace(pair, name=pair.name or named_after(pair.players))
    if not pair.name:
        raise Problem("no_name", _("Give the pair's name, or its players' names."))
    if not pair.has_room_for_its_details:
        raise Problem("too_long", _("Names are public. Write phones and identity documents in their own boxes."))
    return pair, [notice_message(each) for each in sieve.notices(pair)]


def _move_details(entrant: Entrant, sent: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Returns the changes to store, with the private details of those that are public added to the pair's own."""
    sieve, changes = Sieve(), dict(sent)
    for name in sent.keys() & {"name", "club", "venue"}:
        changes[name] = sieve.public(sent[name])
    for name in sent.keys() & {"players", "substitutes"}:
        changes[name] = list(sieve.each_public(sent[name]))
    if not sieve.caught:
        return changes, []
    pair = replace(as_pair(entrant), **{name: changes[name] for name in changes.keys() & DETAILS})
    pair, notices = _checked(sieve, sieve.added_to(pair))
    return changes | {name: getattr(pair, name) for name in (*CONTACT_DETAILS, *sent.keys() & {"name"})}, notices


class NewEntrant(EntrantIn):
    allow_namesakes: bool = Field(True, description="Take it although another pair has the same name")


class EntrantOut(Schema):
    """Describes a pair. The fields after `withdrawn` are given to the tournament's organizers alone."""

    number: int
    name: str
    players: list[str]
    substitutes: list[str]
    club: str | None
    group: str | None
    venue: str | None
    home_day: int | None
    home_hour: str | None
    has_a_namesake: bool
    withdrawn: bool
    seed: int | None = None
    status: str | None = None
    checked_in: bool | None = None
    paid: bool | None = None
    players_paid: list[bool] | None = None
    phone: str | None = None
    email: str | None = None
    document: str | None = None
    notices: Notices = []


class EntrantChange(LeagueDetails):
    """Describes a change to a pair.

    An empty text takes a detail away. A null leaves it as it is, but takes `home_day` away.
    """

    name: PairName | None = None
    players: list[Name] | None = Field(None, max_length=8)
    substitutes: list[Name] | None = Field(None, max_length=8)
    club: Detail | None = None
    phone: Detail | None = None
    email: Email | None = None
    document: Detail | None = None
    checked_in: bool | None = None
    paid: bool | None = None
    players_paid: list[bool] | None = Field(None, min_length=2, max_length=2, description="In place of `paid`")
    seed: Count | None = None
    number: int | None = Field(None, ge=1, le=MAX_NUMBER, description="A free one, until it is in a published draw")


class Withdrawal(Voiding):
    withdrawn: bool = True
    annul: bool | None = Field(None, description="None of its matches counts in a table; false makes them count again")
    rejoin: bool = Field(False, description="On coming back, keep the walkovers of the rounds that have begun")


class Substitution(Strict):
    leaving: Name
    joining: Name


def entrant_fields(entrant: Entrant, *, for_owner: bool = True) -> dict[str, Any]:
    fields = (*PUBLIC, *OWNERS_ONLY) if for_owner else PUBLIC
    derived: dict[str, Any] = {name: getattr(entrant, name) or None for name in NULL_IF_EMPTY}
    derived["has_a_namesake"] = entrant.number in namesakes_in(entrant.tournament)
    return {**derived, **{name: getattr(entrant, name) for name in fields}}


@router.get("/tournaments/{slug}/entrants", auth=None, response=list[EntrantOut], exclude_unset=True)
def list_entrants(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists the pairs in seed order."""
    tournament = readable(request, slug)
    for_owner = calls_as_owner(request, tournament)
    listed = (
        tournament.entrants.exclude(status=Entrant.Status.SINGLE)
        if for_owner
        else tournament.entrants.filter(status=Entrant.Status.ENTERED)
    )
    return [entrant_fields(entrant, for_owner=for_owner) for entrant in listed]


@router.post("/tournaments/{slug}/entrants", response={201: EntrantOut})
def add_entrant(request: HttpRequest, slug: str, body: NewEntrant) -> Status[dict[str, Any]]:
    """Enters a pair. After the draw, follow it with a stage's `late-pair`."""
    tournament, (pair, notices) = owned(request, slug), body.sifted()
    [entrant] = entrants.add_pairs(tournament, [pair], caller_name(request), allow_namesakes=body.allow_namesakes)
    return Status(201, entrant_fields(entrant) | {"notices": notices})


@router.patch("/tournaments/{slug}/entrants/{number}", response=EntrantOut)
def change_entrant(request: HttpRequest, slug: str, number: int, body: EntrantChange) -> dict[str, Any]:
    entrant = owned_entrant(request, slug, number)
    changes = body.model_dump(exclude={"seed", "number"}, exclude_none=True)
    changes |= body.model_dump(include={"home_day"}, exclude_unset=True)
    with tournament_lock(entrant.tournament):
        entrant.refresh_from_db(fields=DETAILS)
        changes, notices = _move_details(entrant, changes)
        for name, value in changes.items():
            setattr(entrant, name, value)
        entrants.save_details(entrant, caller_name(request), list(changes))
        if body.seed:
            entrants.move_to_seed(entrant, body.seed, caller_name(request))
        if body.number:
            renumber(entrant, body.number, caller_name(request))
    return entrant_fields(entrant) | {"notices": notices}


@router.delete("/tournaments/{slug}/entrants/{number}", response={204: None})
def remove_entrant(request: HttpRequest, slug: str, number: int) -> Status[None]:
    """Removes a pair that has not been drawn."""
    entrants.remove(owned_entrant(request, slug, number), caller_name(request))
    return Status(204, None)


@router.post("/tournaments/{slug}/entrants/{number}/approve", response=EntrantOut)
def approve_entrant(request: HttpRequest, slug: str, number: int) -> dict[str, Any]:
    """Enters a pair that signed up, or is on the waiting list."""
    entrant = owned_entrant(request, slug, number)
    approve(entrant, caller_name(request))
    return entrant_fields(entrant)


@router.post("/tournaments/{slug}/entrants/{number}/withdraw", response=EntrantOut)
def withdraw_entrant(request: HttpRequest, slug: str, number: int, body: Withdrawal) -> dict[str, Any]:
    """Withdraws a pair.

    Its open matches become walkovers. `"withdrawn": false` undoes it, but for those that a draw rests on.
    """
    entrant = owned_entrant(request, slug, number)
    if body.withdrawn:
        withdrawals.withdraw(entrant, caller_name(request), body.consent(request), annul=body.annul)
    elif body.annul:
        raise Problem("not_withdrawn", _("Only the results of a pair that has withdrawn can be annulled."))
    else:
        withdrawals.bring_back(entrant, caller_name(request), body.consent(request), rejoin=body.rejoin)
    return entrant_fields(entrant)


@router.post("/tournaments/{slug}/entrants/{number}/substitute", response=EntrantOut)
def substitute_player(request: HttpRequest, slug: str, number: int, body: Substitution) -> dict[str, Any]:
    entrant = owned_entrant(request, slug, number)
    sieve = Sieve()
    with tournament_lock(entrant.tournament):
        entrants.substitute(entrant, body.leaving, sieve.public(body.joining), caller_name(request))
        pair, notices = _checked(sieve, sieve.added_to(as_pair(entrant)))
        for name in CONTACT_DETAILS:
            setattr(entrant, name, getattr(pair, name))
        entrant.save(update_fields=CONTACT_DETAILS)
    return entrant_fields(entrant) | {"notices": notices}
