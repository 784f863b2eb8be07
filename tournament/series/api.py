"""Series, their players and their rankings."""

from typing import Annotated, Any, Literal

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from tournament.accounts.api import Bearer, caller, owned
from tournament.accounts.selectors import is_series_shown, owns_series, slug_for
from tournament.core.api.types import NewSlug, Number, Strict, Tidied
from tournament.core.errors import Forbidden, Problem
from tournament.models import Club, Entrant, Player, Series
from tournament.rosters.names import MAX_PAIR_NAME
from tournament.series.selectors import doubts
from tournament.series.selectors.careers import by_rating, standing_of
from tournament.series.selectors.naming import SeriesReader
from tournament.series.selectors.rankings import By
from tournament.series.services import identities
from tournament.series.services import series as services
from tournament.series.services.counting import count_of
from tournament.series.services.seeding import draw_seeded

router = Router(tags=["series"])

Name = Annotated[str, Field(min_length=1, max_length=120), Tidied]
Points = Annotated[list[Annotated[int, Field(ge=0, le=services.MAX_POINTS)]], Field(max_length=services.MAX_PLACES)]
BestOf = Annotated[int, Field(ge=1, le=1000)]
ChosenName = Annotated[str, Field(max_length=MAX_PAIR_NAME, description="Empty for the commonest spelling"), Tidied]
Kind = Literal["players", "clubs"]


class SeriesIn(Schema):
    slug: NewSlug
    name: Name
    game: str = Field("", max_length=20, description="Needed only for a series that begins with its history")
    points: Points = Field(list(services.USUAL_POINTS), description="What each player gets for places 1, 2, 3…")
    best_of: BestOf | None = Field(None, description="How many of a season's tournaments count")


class SeriesChange(Strict):
    name: Name | None = None
    points: Points | None = None
    best_of: BestOf | None = None


class WinnerOut(Schema):
    group: str
    pair: str


class EditionOut(Schema):
    slug: str
    name: str
    season: str
    is_finished: bool
    champion: str | None
    group_winners: list[WinnerOut] = Field(..., description="Where its last stage had several groups")


class SeriesOut(Schema):
    slug: str
    name: str
    game: str | None
    points: list[int]
    best_of: int | None
    url: str
    tournaments: list[EditionOut]


class KnownOut(Schema):
    id: int
    name: str


class PlayerOut(KnownOut):
    played: int
    wins: int
    rating: int
    provisional: bool


class ShareOut(Schema):
    tournament: str
    places: list[int]
    points: int
    counts: bool


class RankedOut(Schema):
    rank: int
    player: str | None = None
    pair: str | None = None
    club: str | None = None
    points: int
    made_of: list[ShareOut]


class Merging(Strict):
    into: Number


class TournamentPairIn(Strict):
    tournament: Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,60}$")]
    entrant: Number


class Splitting(Strict):
    pairs: list[TournamentPairIn] = Field(..., max_length=200)


class Renaming(Strict):
    name: ChosenName


class PlayerChange(Strict):
    hidden: bool | None = None
    name: ChosenName | None = None


class SharedNameOut(KnownOut):
    pairs: list[TournamentPairIn]


class Seeding(Strict):
    by: Literal["rating", "ranking"]


def owned_series(request: HttpRequest, slug: str) -> Series:
    series = get_object_or_404(Series, slug=slug)
    if not owns_series(caller(request), series):
        if not is_series_shown(series):
            raise Http404
        raise Forbidden("forbidden", _("That series belongs to another organizer."))
    return series


def series_named(slug: str | None, user: User) -> Series | None:
    """Returns the series at a slug. One that the user may not see is refused just as one that does not exist."""
    series = Series.objects.filter(slug=slug).first() if slug else None
    if slug and not (series and (owns_series(user, series) or is_series_shown(series))):
        raise Problem("no_series", _("There is no series at “%(slug)s”.") % {"slug": slug})
    return series


@router.post("/series", response={201: SeriesOut})
def create_series(request: HttpRequest, body: SeriesIn) -> Status[dict[str, Any]]:
    asked = Series(**body.model_dump() | {"slug": slug_for(caller(request), body.slug)})
    series = services.create_series(asked, caller(request))
    return Status(201, _series_fields(SeriesReader(count_of(series))))


@router.get("/series/{slug}", auth=None, response=SeriesOut)
def read_series(request: HttpRequest, slug: str, private: bool = False) -> dict[str, Any]:
    """With `private` and an organizer's token, a reading takes in private tournaments and hidden players."""
    return _series_fields(_reader(request, slug, private))


@router.patch("/series/{slug}", response=SeriesOut)
def change_series(request: HttpRequest, slug: str, body: SeriesChange) -> dict[str, Any]:
    series, given = owned_series(request, slug), body.model_dump(exclude_unset=True)
    changes = {name: value for name, value in given.items() if value is not None or name == "best_of"}
    for name, value in changes.items():
        setattr(series, name, value)
    services.save_series(series, list(changes))
    return _series_fields(SeriesReader(count_of(series)))


@router.get("/series/{slug}/players", auth=None, response=list[PlayerOut])
def players(request: HttpRequest, slug: str, private: bool = False) -> list[dict[str, Any]]:
    """By rating. Walkovers are not among the matches played."""
    reader = _reader(request, slug, private)
    rows = (standing_of(reader, pk) for pk in by_rating(reader))
    return [{**row._asdict(), "id": row.pk, "name": row.name.text, "provisional": row.is_provisional} for row in rows]


@router.get("/series/{slug}/clubs", auth=None, response=list[KnownOut])
def clubs(request: HttpRequest, slug: str, private: bool = False) -> list[dict[str, Any]]:
    reader = _reader(request, slug, private)
    return [{"id": pk, "name": reader.club(pk).text} for pk in sorted(reader.count.clubs)]


@router.get("/series/{slug}/ranking", auth=None, response=list[RankedOut], exclude_none=True)
def ranking(
    request: HttpRequest, slug: str, season: str = "", by: By = By.PLAYER, private: bool = False
) -> list[dict[str, Any]]:
    """Ranks by finished tournaments, by default those of the latest season that has any."""
    reader = _reader(request, slug, private)
    season = season or next(iter(reader.count.seasons), "")
    return [
        {
            **{"rank": row.rank, by.value: name.text, "points": row.points},
            "made_of": [
                each._asdict() | {"tournament": reader.tournament(each.tournament).slug} for each in row.shares
            ],
        }
        for row, name in reader.named(reader.ranking(season, by), season, by)
    ]


@router.get("/series/{slug}/doubles", response=dict[str, list[list[KnownOut]]])
def likely_doubles(request: HttpRequest, slug: str) -> dict[str, Any]:
    count = count_of(owned_series(request, slug), private_too=True)
    found = {"players": doubts.double_players(count), "clubs": doubts.double_clubs(count)}
    return {
        kind: [[{"id": each.pk, "name": each.name} for each in pair] for pair in pairs] for kind, pairs in found.items()
    }


@router.post("/series/{slug}/{kind}/{number}/merge", response=KnownOut)
def merge(request: HttpRequest, slug: str, kind: Kind, number: int, body: Merging) -> dict[str, Any]:
    series = owned_series(request, slug)
    into = _row(series, kind, body.into)
    identities.merge(_row(series, kind, number), into)
    return _known(into)


@router.post("/series/{slug}/{kind}/{number}/unmerge", response=KnownOut)
def unmerge(request: HttpRequest, slug: str, kind: Kind, number: int) -> dict[str, Any]:
    identities.unmerge(row := _row(owned_series(request, slug), kind, number))
    return _known(row)


@router.post("/series/{slug}/players/{number}/split", response=KnownOut)
def split(request: HttpRequest, slug: str, number: int, body: Splitting) -> dict[str, Any]:
    """Records that in these pairs it is somebody else of the same name, and returns that player."""
    series = owned_series(request, slug)
    return _known(identities.split(get_object_or_404(series.players, pk=number), _entrants(series, body)))


@router.get("/series/{slug}/shared-names", response=list[SharedNameOut])
def shared_names(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """Lists players who are in two pairs of one tournament that never meet. Answer with `split` or `keep-as-one`."""
    return [
        {
            **{"id": known.pk, "name": known.name},
            "pairs": [{"tournament": edition.tournament.slug, "entrant": each.typed.number} for each in entries],
        }
        for known, edition, entries in doubts.shared_names(count_of(owned_series(request, slug), private_too=True))
    ]


@router.post("/series/{slug}/players/{number}/keep-as-one", response=KnownOut)
def keep_as_one(request: HttpRequest, slug: str, number: int, body: Splitting) -> dict[str, Any]:
    """Records that it is the same person in all these pairs."""
    series = owned_series(request, slug)
    identities.keep_as_one(player := get_object_or_404(series.players, pk=number), _entrants(series, body))
    return _known(player)


@router.post("/series/{slug}/players/{number}/unsplit", response={204: None})
def unsplit(request: HttpRequest, slug: str, number: int) -> Status[None]:
    identities.unsplit(get_object_or_404(owned_series(request, slug).players, pk=number, is_namesake=True))
    return Status(204, None)


@router.patch("/series/{slug}/players/{number}", response=KnownOut)
def hide(request: HttpRequest, slug: str, number: int, body: PlayerChange) -> dict[str, Any]:
    """Renames a player, or hides them. What is left out stays as it is."""
    player = get_object_or_404(owned_series(request, slug).players, pk=number)
    if body.name is not None:
        identities.rename(player, body.name)
    if body.hidden is not None:
        identities.set_hidden(player, body.hidden)
    return _known(player)


@router.patch("/series/{slug}/clubs/{number}", response=KnownOut)
def rename_club(request: HttpRequest, slug: str, number: int, body: Renaming) -> dict[str, Any]:
    identities.rename(club := get_object_or_404(owned_series(request, slug).clubs, pk=number), body.name)
    return _known(club)


@router.post("/tournaments/{slug}/seed", response=list[int])
def seed(request: HttpRequest, slug: str, body: Seeding) -> list[int]:
    """Puts the pairs in order by their series, and drafts the first stage. The reply has their numbers."""
    tournament = owned(request, slug)
    draw_seeded(tournament, body.by, caller(request))
    return list(tournament.entrants.values_list("number", flat=True))


def _reader(request: HttpRequest, slug: str, private: bool) -> SeriesReader:
    series = get_object_or_404(Series, slug=slug)
    if (private or not is_series_shown(series)) and not owns_series(Bearer()(request), series):
        raise Http404
    return SeriesReader(count_of(series, private_too=private), sees_all=private)


def _known(row: Player | Club) -> dict[str, Any]:
    count = count_of(row.series, private_too=True)
    return {"id": row.pk, "name": (count.player_names if isinstance(row, Player) else count.club_names)[row.pk]}


def _entrants(series: Series, body: Splitting) -> list[int]:
    own = Entrant.objects.filter(tournament__series=series)
    return [get_object_or_404(own, tournament__slug=each.tournament, number=each.entrant).pk for each in body.pairs]


def _row(series: Series, kind: Kind, number: int) -> Player | Club:
    return (
        get_object_or_404(series.players, pk=number)
        if kind == "players"
        else get_object_or_404(series.clubs, pk=number)
    )


def _series_fields(reader: SeriesReader) -> dict[str, Any]:
    series, editions = reader.series, list(reader.count.editions.values())
    return {
        **{name: getattr(series, name) for name in ("slug", "name", "points", "best_of")},
        "game": editions[0].tournament.game if editions else series.game or None,
        "url": series.get_absolute_url(),
        "tournaments": [
            {
                **{name: getattr(each.tournament, name) for name in ("slug", "name", "season")},
                "is_finished": each.edition.is_finished,
                "group_winners": [{"group": group, "pair": reader.pair(one).text} for one, group in each.group_winners],
                "champion": each.champion and reader.pair(each.champion).text,
            }
            for each in editions
        ],
    }
