"""The short cuts past the ORM give what the ORM gives."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from scoring.models import Sheet
from tests.factories import TournamentFactory, enter, summaries
from tournament.core.selectors.prepared import prepared
from tournament.core.services.rows import NewRows, delete_rows, update_row
from tournament.models import Entrant, Match, Round, Slot, Tournament

pytestmark = pytest.mark.django_db


def sheets_of(tournament, length):
    return Sheet.objects.filter(tournament=tournament, length=length).select_related("match__table").order_by("pk")


def test_models_come_with_their_related_rows_and_their_own_types(django_assert_num_queries):
    tournament, query = TournamentFactory(pairs=8, tables=1), prepared(sheets_of)
    for summary in summaries(tournament, state="ready")[:2]:
        enter(summary, "gana A")

    def values(sheets):
        return [(model_to_dict(each), model_to_dict(each.match), each.match.table) for each in sheets]

    expected = values(sheets_of(tournament.pk, 1))
    assert [table and table.number for *_, table in expected] == [1, None]
    with django_assert_num_queries(1):
        assert values(query(tournament.pk, 1)) == expected
    assert query(tournament.pk, 2) == query(10**30, 1) == []


def test_a_row_may_be_wider_than_a_function_of_sqlite_takes():
    tournament = TournamentFactory(name='Peña "\\u00e9" [1] 🃏')
    related = ("tournament", "stage__tournament", "round__stage__tournament")
    query = prepared(lambda pk: Match.objects.filter(tournament=pk).select_related(*related).order_by("-number"))
    matches = query(tournament.pk)
    assert [each.number for each in matches] == [3, 2, 1]
    assert model_to_dict(matches[0].round.stage.tournament) == model_to_dict(Tournament.objects.get())


def test_tuples_have_their_own_types():
    tournament = TournamentFactory(tables=1)
    query = prepared(lambda pk: Match.objects.filter(pk=pk).values_list("is_draft", "called_at", "table__number"))
    match = tournament.matches.get(table__number=1)
    [(is_draft, called_at, table)] = query(match.pk)
    assert (is_draft is False, called_at, table) == (True, match.called_at, 1)


def test_rows_are_inserted_with_their_defaults_and_updated():
    tournament, now, numbers = TournamentFactory(pairs=2), timezone.now(), range(2, 3002)
    stage = tournament.stages.get()
    NewRows.of(Round, {"number": numbers, "starts_at": [None] * 2999 + [now]}, stage=stage, venue="100%s").insert()
    rounds = list(
        stage.rounds.filter(number__gt=1).values_list("number", "starts_at", "venue", "is_open", "paired_from")
    )
    assert rounds == [(number, now if number == 3001 else None, "100%s", True, []) for number in numbers]

    NewRows.of(Sheet, {"name_a": ["Ñ", "%"]}, game="truc").insert()
    first, second = Sheet.objects.order_by("pk")
    update_row(Sheet, first.pk, tournament=tournament.pk, tallies={"A": {}}, options=None, last_contact=now)
    stored = Sheet.objects.filter(options__isnull=True).order_by("pk")
    assert list(stored.values_list("name_a", "tournament", "tallies", "last_contact")) == [
        ("Ñ", tournament.pk, {"A": {}}, now),
        ("%", None, None, None),
    ]
    assert first.key != second.key


def test_deleting_takes_the_slots_keeps_the_sheets_and_spares_what_is_protected():
    tournament, other = TournamentFactory(), TournamentFactory()
    enter(summaries(tournament)[0], "gana A")
    with pytest.raises(IntegrityError, match=r"(?i)foreign key"), transaction.atomic():  # noqa: PT012
        delete_rows(Entrant.objects.filter(tournament=tournament))
        connection.check_constraints()
    delete_rows(tournament.matches.all())
    assert (set(Match.objects.all()), Slot.objects.count()) == (set(other.matches.all()), 6)
    assert list(tournament.sheets.values_list("match", "length")) == [(None, 1)]
