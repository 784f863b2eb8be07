"""Previews a pasted or uploaded list, and then stores its pairs."""

from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import fingerprint
from tournament.core.views.actions import numbers_in
from tournament.entrants.selectors.entrants import name_keys
from tournament.entrants.selectors.numbers import numbers_for
from tournament.entrants.services.entrants import add_pairs
from tournament.entrants.services.groups import play_in_named_groups
from tournament.entrants.services.singles import add_singles, singles_of, stamp_of
from tournament.entrants.views.sheets import MAX_NOTICES, posted_sheet
from tournament.entrants.words import COLUMNS, league_details, notice_message
from tournament.formats.groups import SMALLEST_GROUP
from tournament.matches.words import given_group_name
from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.divisions import read_as_divisions
from tournament.rosters.groups import by_group
from tournament.rosters.reader import read_text
from tournament.rosters.roster import CAN_BE_TAKEN, Column, NoticeCode, Pair, Roster, RosterError
from tournament.stages.services.divisions import keep_divisions_in_order, rank_groups
from tournament.stages.services.drafts import draft_at_once
from tournament.stages.services.lots import keep_favourites_apart

REPEATS = (NoticeCode.DUPLICATE_PAIR, NoticeCode.DUPLICATE_PLAYER)


@organizer_page
def add_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    are_singles = "singles" in (request.POST if request.method == "POST" else request.GET)
    context: dict[str, Any] = {"tournament": tournament, "title": _("Add pairs"), "are_singles": are_singles}
    if request.method == "POST":
        try:
            posted = posted_sheet(request, context, COLUMNS)
            roster = read_text(posted.text, posted.columns, posted.taken)
            if "store" in request.POST and are_singles and _store_singles(request, tournament, roster):
                return redirect("singles", tournament.slug)
            if "store" in request.POST and not are_singles and _store(request, tournament, roster):
                return _go_on(request, tournament)
            context |= posted.preview(roster, roster.notices)
            context |= _preview(request, tournament, roster, are_singles)
            context["draws_by_lot"] = tournament.stages.all()[0].draw == Stage.Draw.RANDOM
        except RosterError as error:
            context["error"] = notice_message(error.notice)
        except Problem as problem:
            context["error"] = problem.message
    return render(request, "tournament/entrants/add_list.html", context)


def _go_on(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Draws the first stage, if that button was pressed. Where it cannot be drawn, the desk says why."""
    if "favourites" in request.POST:
        keep_favourites_apart(tournament, actor(request))
    if request.POST["store"] == "draw":
        with suppress(Problem):
            draft_at_once(tournament.stages.all()[0], actor(request))
            return redirect("stage", tournament.slug, 1)
    return redirect("desk", tournament.slug)


def _store_singles(request: HttpRequest, tournament: Tournament, roster: Roster) -> bool:
    """Puts the players in the pool as they were previewed, and says whether it did."""
    with tournament_lock(tournament):
        if not _was_previewed(request, tournament, roster):
            messages.warning(request, _("The list has changed. Check it again before adding it."))
            return False
        if two := next((pair for pair in roster.pairs if len(pair.players) > 1), None):
            message = _("Line %(line)s: “%(name)s” is a pair, and not a single player.")
            raise Problem("not_two", message % {"line": two.line, "name": two.name})
        add_singles(tournament, _kept(request, tournament, roster), actor(request))
    return True


def _store(request: HttpRequest, tournament: Tournament, roster: Roster) -> bool:
    """Adds the pairs, and says whether it did.

    Only what was previewed, and only once: an edit since, or a second click, gives a new preview instead.
    """
    with tournament_lock(tournament):
        tournament.refresh_from_db(fields=["last_entrant_number"])
        if not _was_previewed(request, tournament, roster):
            messages.warning(request, _("The list has changed. Check it again before adding it."))
            return False
        kept, numbers = set(_kept(request, tournament, roster)), _numbers(tournament, roster)
        pairs = [replace(pair, number=n) for pair, n in zip(roster.pairs, numbers, strict=True) if pair in kept]
        count = len(add_pairs(tournament, pairs, actor(request)))
        if "play_groups" in request.POST and any(pair.group for pair in roster.pairs):
            play_in_named_groups(tournament, actor(request))
        first = tournament.stages.all()[0]
        if _asks_about_divisions(first) and first.has_given_groups and (answer := _divisions(request, roster)):
            rank_groups(first, answer == "yes", actor(request))
        keep_divisions_in_order(tournament)
    messages.success(request, ngettext("Added %(count)s pair.", "Added %(count)s pairs.", count) % {"count": count})
    return True


def _preview(request: HttpRequest, tournament: Tournament, roster: Roster, are_singles: bool) -> dict[str, Any]:
    repeats, kept = _repeats(tournament, roster, are_singles), set(_kept(request, tournament, roster))
    others = [notice for notice in roster.notices if notice.code not in (*REPEATS, *CAN_BE_TAKEN)][: MAX_NOTICES + 1]
    by_line = [(notice.line or 0, notice_message(notice)) for notice in others]
    by_line += [(line, message) for line, each in repeats.items() for message in each]
    numbered = list(zip(roster.pairs, _numbers(tournament, roster), strict=True))
    taken = _("Line %(line)s: number %(number)s is not free, so this pair gets %(other)s.")
    by_line += [
        (pair.line, taken % {"line": pair.line, "number": pair.number, "other": number})
        for pair, number in numbered
        if pair.number not in (None, number) and pair.line not in repeats and not are_singles
    ]
    notices = [message for _line, message in sorted(by_line, key=itemgetter(0))]
    return {
        "roster": roster,
        "notices": notices[:MAX_NOTICES] + ["…"] * (len(notices) > MAX_NOTICES),
        "repeats": [(pair, pair not in kept) for pair in roster.pairs if pair.line in repeats],
        "offers_the_draw": not (are_singles or tournament.entrants.exists()) and len(roster.pairs) > 1,
        "previewed": _fingerprint(request, tournament, roster),
        "pairs": [(pair, str(number), league_details(pair)) for pair, number in numbered],
        **({} if are_singles else _groups_previewed(request, tournament, roster)),
    }


def _groups_previewed(request: HttpRequest, tournament: Tournament, roster: Roster) -> dict[str, Any]:
    """Returns the list's groups and the offer to play them, which is ticked unless another format was chosen."""
    groups, (first, *later) = by_group((pair.group, pair) for pair in roster.pairs), tournament.stages.all()
    is_as_new = first.has_default_format and not (later or first.third_place)
    look_like_groups = any(len(pairs) >= SMALLEST_GROUP for pairs in groups.values())
    is_wanted = look_like_groups and (is_as_new or first.system.has_groups)
    return {
        "groups": [(given_group_name(name), len(pairs)) for name, pairs in groups.items()],
        "offers_groups": not (first.is_drawn or first.has_given_groups),
        "plays_groups": "play_groups" in request.POST if "groups_offered" in request.POST else is_wanted,
        "asks_about_divisions": len(groups) > 1 and _asks_about_divisions(first),
        "are_divisions": _divisions(request, roster),
    }


def _asks_about_divisions(first: Stage) -> bool:
    return first.ranked_groups is None and not first.is_drawn


def _divisions(request: HttpRequest, roster: Roster) -> str:
    """Returns the organizer's "yes" or "no", or else "yes" if the list says that its groups are divisions."""
    if (answer := request.POST.get("divisions")) in ("yes", "no"):
        return answer
    headers = (header for column, header in zip(roster.columns, roster.headers, strict=False) if column is Column.GROUP)
    return "yes" if read_as_divisions(by_group((pair.group, pair) for pair in roster.pairs), " ".join(headers)) else ""


def _repeats(tournament: Tournament, roster: Roster, are_singles: bool) -> dict[int, list[str]]:
    """Returns, by line, what each repeats of an earlier line or of a stored pair."""
    found: dict[int, list[str]] = {}
    for each in (notice for notice in roster.notices if notice.code in REPEATS):
        said = replace(each, code=NoticeCode.DUPLICATE_SINGLE) if are_singles else each
        found.setdefault(each.line or 0, []).append(notice_message(said))
    everyone = [
        Pair("", (each.name,)) if each.status == Entrant.Status.SINGLE else each for each in tournament.entrants.all()
    ]
    stored = {key for entrant in everyone for key in name_keys(entrant)}
    message = _("Line %(line)s: “%(name)s” is in this tournament already.")
    for pair in roster.pairs:
        keys = name_keys(Pair("", (pair.name,)) if are_singles else pair)
        if names := [name for key, name in keys.items() if key in stored]:
            named = [pair.name] if pair.name in names else names
            found.setdefault(pair.line, []).extend(message % {"line": pair.line, "name": name} for name in named)
    return found


def _kept(request: HttpRequest, tournament: Tournament, roster: Roster) -> list[Pair]:
    """Returns the pairs that are not ticked to be left out.

    Ticks name lines, so they count only for the list that they were made on.
    """
    ticked = request.POST.getlist("leave_out") if _was_previewed(request, tournament, roster) else []
    lines = set(numbers_in(ticked))
    return [pair for pair in roster.pairs if pair.line not in lines]


def _numbers(tournament: Tournament, roster: Roster) -> list[int]:
    """Returns the number that each pair will get. Repeats get theirs last, so that leaving them out makes no gap."""
    repeats = _repeats(tournament, roster, are_singles=False)
    places = sorted(range(len(roster.pairs)), key=lambda place: roster.pairs[place].line in repeats)
    numbers = numbers_for(tournament, [roster.pairs[place] for place in places])
    return [number for _place, number in sorted(zip(places, numbers, strict=True))]


def _was_previewed(request: HttpRequest, tournament: Tournament, roster: Roster) -> bool:
    return request.POST.get("previewed") == _fingerprint(request, tournament, roster)


def _fingerprint(request: HttpRequest, tournament: Tournament, roster: Roster) -> str:
    pool = stamp_of(list(singles_of(tournament))) if "singles" in request.POST else None
    return fingerprint(roster.pairs, _numbers(tournament, roster), pool)
