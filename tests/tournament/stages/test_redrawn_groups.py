"""A draft of groups that is drawn again keeps its matches where it can, and is the draw that a first one would be."""

import pytest

from tests.factories import TournamentFactory
from tournament.entrants.services.entrants import add_pairs
from tournament.models import Stage
from tournament.rosters.roster import Pair
from tournament.stages.services.drafts import draft
from tournament.stages.services.draw_edits import admit_late_pair

pytestmark = pytest.mark.django_db


def drafted(pairs, random_seed, **settings):
    stages = [{"format": "groups", "draw": "random", "group_count": 2, **settings}]
    stage = TournamentFactory(pairs=pairs, stages=stages, drawn=False).stages.get()
    draft(stage, "owner", random_seed=random_seed)
    return stage


def layout(stage):
    fields = ("match__number", "side", "match__round__number", "match__group__number", "source_number", "entrant__name")
    return sorted(stage.slots.values_list(*fields)), list(stage.seeds.values_list("group__number", "entrant__name"))


def test_with_as_many_pairs_only_the_seats_change():
    stage = drafted(7, 1)
    before, matches = layout(stage), set(stage.matches.all())
    draft(stage, "owner", random_seed=2)
    assert before != layout(stage) == layout(drafted(7, 2))
    assert set(stage.matches.all()) == matches


def test_after_a_late_pair_it_is_laid_out_anew():
    stage = drafted(7, 1)
    add_pairs(stage.tournament, [Pair("P8")], "owner")
    admit_late_pair(stage, stage.tournament.entrants.get(name="P8"), "owner")
    draft(stage, "owner", random_seed=2)
    assert layout(stage) == layout(drafted(8, 2))


@pytest.mark.parametrize("settings", [{"legs": 2}, {"group_count": 3}])
def test_with_other_settings_it_is_laid_out_anew(settings):
    stage = drafted(7, 1)
    Stage.objects.filter(pk=stage.pk).update(**settings)
    draft(stage, "owner", random_seed=2)
    assert layout(stage) == layout(drafted(7, 2, **settings))
