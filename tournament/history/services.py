"""Stores past editions, and changes their places."""

from collections.abc import Collection, Mapping, Sequence

from django.contrib.auth.models import User
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rules_engine.games import game_named
from tournament.accounts.services.quotas import check_room
from tournament.core.errors import Conflict, Problem
from tournament.core.selectors.slugs import first_not_in, unguessable
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import check_seen
from tournament.entrants.services.entrants import add_pairs, remove
from tournament.history.selectors import EditionStatus, PlannedEdition, is_same_pair, plan_history, with_players_as
from tournament.models import AuditEvent, Entrant, Series, Stage, Tournament
from tournament.rosters.history import FinalPlace, PastEdition
from tournament.rosters.search import searchable
from tournament.series.selectors.people import People
from tournament.series.services.series import series_lock

Record = Mapping[str, int]

_FROM_THE_SHEET = ("name", "club", "phone", "document", "email")


def store_history(
    series: Series,
    editions: Sequence[PastEdition],
    user: User,
    *,
    ticked: Collection[int] = (),
    seen: str | None = None,
    same_as: Mapping[str, str] | None = None,
) -> list[PlannedEdition]:
    """Stores the editions that are new, or whose first line is ticked, and returns them.

    `same_as` gives the known player that a name in the sheet stands for.
    """
    with series_lock(series):
        plan = plan_history(series, editions)
        message = _("The sheet or the series has changed since the preview. Check it again.")
        check_seen(plan.stamp if seen is None else seen, plan.stamp, message)
        chosen = [each._replace(edition=with_players_as(each.edition, same_as or {})) for each in plan.to_store(ticked)]
        people = People(series)
        replaced = [(each.stored, each) for each in chosen if each.stored and each.status is EditionStatus.DIFFERS]
        for tournament, planned in sorted(replaced, key=lambda each: each[0].pk):
            _replace_places(tournament, planned.edition.places, people, user.get_username())
        _add_editions(series, [each for each in chosen if each.status is not EditionStatus.DIFFERS], user)
    return chosen


def set_places(tournament: Tournament, places: Mapping[int, tuple[int | None, Record | None]], actor: str) -> None:
    """Gives pairs of a historical tournament, by their numbers, a place and perhaps a record."""
    with tournament_lock(tournament):
        if not tournament.is_historical:
            raise Conflict("not_historical", _("This tournament's places come from its matches."))
        entrants = list(tournament.entrants.all())
        if strangers := places.keys() - {each.number for each in entrants}:
            raise Problem("no_such_pair", _("There is no pair number %(number)s.") % {"number": min(strangers)})
        for entrant in (each for each in entrants if each.number in places):
            entrant.final_place, record = places[entrant.number]
            entrant.final_record = entrant.final_record if record is None else dict(record)
        if sum(entrant.final_place == 1 for entrant in entrants) > 1:
            raise Problem("two_champions", _("Only one pair can have the first place."))
        Entrant.objects.bulk_update(entrants, ["final_place", "final_record"], batch_size=500)
        audit(tournament, actor, "places_recorded")


def _replace_places(tournament: Tournament, places: Sequence[FinalPlace], people: People, actor: str) -> None:
    """Makes an edition's pairs those of a sheet. One that stays keeps its row, and so what was decided of it."""
    with tournament_lock(tournament):
        left, numbers = list(tournament.entrants.all()), {}
        for place in places:
            if entrant := next((each for each in left if is_same_pair(each, place, people)), None):
                left.remove(entrant)
            else:
                [entrant] = add_pairs(tournament, [place.pair], actor)
            numbers[entrant.number] = place.place, place.record
        for entrant in left:
            remove(entrant, actor)
        set_places(tournament, numbers, actor)


def _add_editions(series: Series, planned: Sequence[PlannedEdition], user: User) -> None:
    """Writes each table once for all the editions, so that fifty years hold no judge up."""
    if not planned:
        return
    if not (name := series.present_game()):
        raise Problem("no_game", _("Say which game this series is of."))
    game, latest = game_named(name), series.tournaments.order_by("pk").last()
    check_room(user, tournaments=len(planned), pairs=sum(len(each.edition.places) for each in planned))
    taken = set(Tournament.objects.values_list("slug", flat=True))
    tournaments = []
    for each in planned:
        season = slugify(each.edition.season)[:12]
        stem = slugify(each.edition.title or series.name)[:42].strip("-")
        taken.add(slug := first_not_in(unguessable(f"{stem}-{season}".strip("-") or "torneo"), taken))
        tournament = Tournament(slug=slug, name=each.name, series=series, season=each.edition.season, game=game.name)
        tournament.preset, tournament.time_zone = game.default_preset, latest.time_zone if latest else game.time_zone
        tournament.language = latest.language if latest else tournament.language
        tournament.is_historical, tournament.last_entrant_number = True, len(each.edition.places)
        tournament.search_text = searchable(tournament.name, game.name)
        tournaments.append(tournament)
    Tournament.objects.bulk_create(tournaments)
    user.tournaments.add(*tournaments)
    Stage.objects.bulk_create(Stage(tournament=each, number=1) for each in tournaments)
    AuditEvent.objects.bulk_create(
        AuditEvent(tournament=each, actor=user.get_username(), action="places_recorded") for each in tournaments
    )
    Entrant.objects.bulk_create(
        Entrant(
            **{"tournament": tournament, "number": number, "seed": number, "players": list(place.pair.players)},
            **{name: getattr(place.pair, name) for name in _FROM_THE_SHEET},
            **{"final_place": place.place, "final_record": dict(place.record)},
        )
        for tournament, each in zip(tournaments, planned, strict=True)
        for number, place in enumerate(each.edition.places, 1)
    )
