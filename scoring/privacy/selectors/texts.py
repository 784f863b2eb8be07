"""Reads every text of a tournament or a series that can name a person, as the fields themselves declare."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet

from rules_engine.entries import COMMON_SYNTAX
from rules_engine.match import parse
from scoring.models import LogEntry, Tablet
from scoring.privacy.selectors.people import Person
from scoring.transfer.exports.layout import PARTS
from tournament.models import Club, Entrant, Player, Series, Slot, Tournament
from tournament.models.privacy import Holds, fields_holding
from tournament.series.selectors.spellings import as_typed

_PATHS: dict[type[Model], str] = {**{part.model: part.path for part in PARTS}, Tablet: "tournament"}
_TYPED = (Holds.TEXT, Holds.VENUE, Holds.ADDRESS)
# Within a field of JSON: what the program wrote there, and reads again.
_NOT_TYPED = ("setting", "option", "method", "table")


class Text(NamedTuple):
    model: type[Model]
    field: str
    pk: int  # for a log's author, that of the sheet, since one signs many rows
    value: Any  # for a log's line, the part of it that was typed


class TournamentTexts:
    """Reads a tournament's pairs and texts. Given an `earlier` one, it reads only the logs that have grown since."""

    def __init__(self, tournament: Tournament, earlier: "TournamentTexts | None" = None) -> None:
        self.tournament = tournament
        self.entrants = list(tournament.entrants.all())
        self.lineups: dict[int | None, dict[int, dict[str, Any]]] = {}  # by entrant, and then by slot
        recorded = Slot.objects.filter(stage__tournament=tournament, lineup__isnull=False)
        for entrant, slot, lineup in recorded.values_list("entrant", "pk", "lineup"):
            self.lineups.setdefault(entrant, {})[slot] = lineup
        self._lengths = set(tournament.sheets.values_list("pk", "length"))
        log = LogEntry.objects.filter(sheet__tournament=tournament)
        if earlier:
            log = LogEntry.objects.filter(sheet__in=[pk for pk, _length in self._lengths - earlier._lengths])
        self._log: dict[Text, None] = dict.fromkeys([*(earlier._log if earlier else ()), *self._texts_of(log)])
        self.texts = [*self._other_texts(), *self._log]

    def names_in(self, entrant: Entrant) -> list[str]:
        """Returns everybody whom a pair lists or has fielded. If it lists nobody, its name may be a person's."""
        lined_up = [name for lineup in self.lineups.get(entrant.pk, {}).values() for name in lineup["players"]]
        return [*entrant.known_players, *entrant.substitutes, *lined_up, *([] if entrant.players else [entrant.name])]

    def _other_texts(self) -> Iterator[Text]:
        for model, path in _PATHS.items():
            # A pair's own names and details go whole, or not at all.
            kinds = _TYPED if model in (Entrant, Slot) else (*_TYPED, Holds.NAMES, Holds.CONTACT)
            if model is not LogEntry:
                yield from _texts(model._default_manager.filter(**{path: self.tournament.pk}), *kinds)

    def _texts_of(self, log: QuerySet[LogEntry]) -> Iterator[Text]:
        for sheet, author in log.order_by().values_list("sheet", "author").distinct():
            yield Text(LogEntry, "author", sheet, author)
        rules, with_text = self.tournament.rules, Q(pk__in=[])
        for verb, syntax in {**COMMON_SYNTAX, **self.tournament.engine.syntax}.items():
            with_text |= Q(line__startswith=f"{verb} ") if syntax.takes_text else Q()
        for pk, line in log.filter(with_text).order_by().values_list("pk", "line"):
            yield Text(LogEntry, "line", pk, parse(rules, line).text)


def texts_of_series(series: Series) -> list[Text]:
    clubs = Club.objects.filter(series=series).values_list("pk", "name", "chosen_name")
    return [
        *_texts(Series.objects.filter(pk=series.pk), *_TYPED),
        *(Text(Club, "name", pk, name) for pk, name, _chosen in clubs),
        *(Text(Club, "chosen_name", pk, chosen) for pk, _name, chosen in clubs if chosen),
    ]


def unused_players(person: Person) -> list[Text]:
    """Returns the names of the series' other rows that are in no pair, and stay since something was decided of them."""
    if person.count is None:
        return []
    register = person.count.people.players
    used = {*person.count.players, person.player}
    keys = {row.key for row in register.rows.values() if row.is_erased or register.root(row.pk) in used}
    return [Text(Player, "name", row.pk, as_typed(row)) for row in register.rows.values() if row.key not in keys]


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([each for name, each in value.items() if name not in _NOT_TYPED])
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each)


def with_strings(value: Any, change: Callable[[str], str]) -> Any:
    """Returns a copy in which each of its `strings_in` is changed."""
    if isinstance(value, dict):
        return {name: each if name in _NOT_TYPED else with_strings(each, change) for name, each in value.items()}
    if isinstance(value, list):
        return [with_strings(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _texts(rows: QuerySet[Any], *kinds: Holds) -> Iterator[Text]:
    fields = fields_holding(rows.model, *kinds)
    for pk, *values in rows.order_by("pk").values_list("pk", *fields) if fields else ():
        yield from (Text(rows.model, field, pk, value) for field, value in zip(fields, values, strict=True) if value)
