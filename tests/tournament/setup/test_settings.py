"""Each setting is declared on its model, and reaches its form, the API, the audit trail, the export and the copy."""

import pytest
from django.db.models import BooleanField, IntegerField

from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import TournamentFactory
from tests.forms import press
from tests.reading import text
from tournament.models import Stage, Tournament
from tournament.models.settings import settings_of
from tournament.setup.services.copying import copy_tournament

OF_A_TOURNAMENT = {
    **{"name": "Trofeu d'Alaquàs", "is_public": False, "calls_by_itself": False, "players_keep_score": True},
    **{"language": "ca", "time_zone": "Europe/Madrid", "preset": "liga", "options": {"piedras": "18"}},
    **{"open_options": ["deck"], "signup_is_open": True, "signup_cap": 24, "announcement": "Sopar a les deu"},
    **{"two_pairs_suffice": True, "shows_chances": False, "fee_is_per_player": True, "grace_minutes": 10},
    **{"scored_by": "players"},
    **{"venue": "Casal", "description": "Obert a **tots**", "terms": "Sense senyes", "prizes": "Un pernil"},
    **{"fee_cents": 1250, "currency": "€", "contact": "Amparo", "venue_contacts": "Casal: 961234567"},
    **{"is_listed": False},
    **{"starts_at": "2040-03-15T20:30:00Z", "signup_closes_at": "2040-03-14T20:30:00Z"},
}
NO_DATES = {"starts_at": None, "signup_closes_at": None}
OF_A_STAGE = {
    **{"format": "groups", "third_place": True, "second_final": False, "groups": 2, "legs": 2, "rounds": 3},
    **{"advance": 1, "best_runners_up": 1, "role": "consolation", "name": "Consolació", "opens_by_round": True},
    **{"draw": "mixed", "seeded": 2, "tiebreaks": ["sweeps"], "options": {"deck": "26"}},
    **{"final_options": {"piedras": "30"}, "ranked_groups": True, "group_order": ["Or", "Argent"]},
    **{"league_points": {"win": 3, "loss": 1, "absent": -1}, "walkover_score": [40, 20], "consolation_for": "both"},
    **{"late_options": {"games_to_win": "3"}, "late_from": 2},
    **{"minutes": 25, "clocks_start_together": True},
}
PAGES = {
    "pair_links": ("pairs/links/", "Save"),
    "settings": ("settings/", "Save"),
    "signup": ("pairs/signup/", "Save"),
    "desk": ("", "Announce"),
}


@pytest.fixture
def changed(api):
    tournament = TournamentFactory(slug="copa", drawn=False)
    assert api("patch", "/tournaments/copa", OF_A_TOURNAMENT).status_code == 200
    assert api("post", "/tournaments/copa/stages", OF_A_STAGE).status_code == 200
    return Tournament.objects.get(pk=tournament.pk)


def read(api, slug):
    found = api("get", f"/tournaments/{slug}").json()
    found["options"] = {"piedras": found["options"]["piedras"]}
    return {name: found[name] for name in OF_A_TOURNAMENT}, {name: found["stages"][1][name] for name in OF_A_STAGE}


def test_these_tests_change_every_setting():
    assert set(settings_of(Tournament)) == set(OF_A_TOURNAMENT)
    assert {each.api_name or name for name, each in settings_of(Stage).items() if each.is_in_api} == set(OF_A_STAGE)


def test_the_api_reads_all_that_it_sets(api, changed):
    assert read(api, "copa") == (OF_A_TOURNAMENT, OF_A_STAGE)
    stages = [{"format": "knockout"}, OF_A_STAGE]
    api("post", "/tournaments", {"slug": "otra", "game": "truc", "stages": stages, **OF_A_TOURNAMENT})
    assert read(api, "otra") == (OF_A_TOURNAMENT, OF_A_STAGE)


def test_a_null_lifts_the_cap_and_leaves_the_rest(api, changed):
    api("patch", "/tournaments/copa", dict.fromkeys(OF_A_TOURNAMENT))
    assert read(api, "copa")[0] == OF_A_TOURNAMENT | NO_DATES | {
        "signup_cap": None,
        "fee_cents": None,
        "grace_minutes": None,
    }


@pytest.mark.parametrize(
    "wrong", [{"signup_cap": 1}, {"language": "fr"}, {"time_zone": "Mars/Base"}, {"name": " "}, {"is_archived": True}]
)
def test_the_api_refuses_what_the_form_would(api, changed, wrong):
    reply = api("patch", "/tournaments/copa", wrong).json()
    assert (reply["code"], list(reply["fields"])) == ("invalid", list(wrong))


def test_an_export_keeps_them_and_a_copy_keeps_those_that_last(api, changed, owner):
    assert read(api, import_tournament(export_tournament(changed)).tournament.slug) == (OF_A_TOURNAMENT, OF_A_STAGE)
    copy = copy_tournament(changed, "2028", owner, with_pairs=False)
    afresh = {"name": "2028", "signup_is_open": False, "announcement": "", "venue_contacts": "", **NO_DATES}
    assert read(api, copy.slug) == (OF_A_TOURNAMENT | afresh, OF_A_STAGE)


def test_the_audit_trail_names_each_change(desk, changed):
    trail = text(desk, "/o/copa/settings/audit/")
    assert "Places: from “not set” to “24”" in trail
    assert "Rules · Piedras in a cama: from “the usual” to “18”" in trail
    assert "Two pairs may agree to change, for their own match: from “not set” to “Deck”" in trail
    assert "setting_changed" not in trail


@pytest.mark.parametrize("name", [name for name, each in settings_of(Tournament).items() if each.form in PAGES])
def test_each_can_be_changed_on_its_page(desk, name):
    tournament, setting, value = TournamentFactory(slug="copa"), settings_of(Tournament)[name], OF_A_TOURNAMENT[name]
    page, button = PAGES[setting.form]
    is_a_tick = isinstance(setting.field, BooleanField)
    press(desk, desk.get(f"/o/copa/{page}"), button, **{name: ("on" if value else "") if is_a_tick else value})
    tournament.refresh_from_db()
    assert getattr(tournament, name) == setting.field.to_python(value)


def test_an_emptied_figure_goes_back_to_its_default(desk):
    tournament = TournamentFactory(pairs=8, drawn=False, stages=[{"format": "groups", "group_count": 2, "advance": 2}])
    boxes = [name for name, each in settings_of(Stage, "settings").items() if isinstance(each.field, IntegerField)]
    press(desk, desk.get(f"/o/{tournament.slug}/stages/1/edit/"), "Save", **dict.fromkeys(boxes, ""))
    assert tournament.stages.values_list("group_count", "legs", "advance", "best_runners_up").get() == (1, 1, None, 0)


def test_a_tick_in_an_empty_list_outlasts_a_refusal(desk):
    tournament = TournamentFactory(game="truc", open_options=[])
    agreeable = next(option.name for option in tournament.engine.options if option.agreeable)
    refused = press(desk, desk.get(f"/o/{tournament.slug}/settings/"), "Save", name="", open_options=[agreeable])
    press(desk, refused, "Save", name="Copa")
    tournament.refresh_from_db()
    assert (tournament.name, tournament.open_options) == ("Copa", [agreeable])
