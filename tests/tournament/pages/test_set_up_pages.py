import pytest

from tests.factories import TournamentFactory, cards, enter, judge_client, play_ready
from tournament.models import Tournament

pytestmark = pytest.mark.django_db


def test_a_new_tournament_keeps_its_preset_and_what_differs_from_it(desk):
    posted = {
        "name": "Fiestas de Quito",
        "preset": "casera",
        "carton_barred_from": "30",
        "finish": "stop_at_38",
        "tables": 3,
    }
    addresses = [desk.post("/new/?game=cuarenta", posted).url for _ in range(2)]
    assert addresses == ["/o/fiestas-de-quito/pairs/list/", "/o/fiestas-de-quito-2/pairs/list/"]
    tournament = Tournament.objects.first()
    assert (tournament.options, tournament.rules["doble_ronda"], tournament.tables.count()) == (
        {"finish": "stop_at_38"},
        "chica",
        3,
    )


def test_rules_that_contradict_each_other_are_explained_and_the_form_is_kept(desk):
    response = desk.post("/new/?game=cuarenta", {"name": "Liga larga", "preset": "quito-2006", "play_all": "yes"})
    assert "“A zapatería loses the match” must be “Never”" in response.text
    assert ('value="Liga larga"' in response.text, Tournament.objects.count()) == (True, 0)


def test_the_adviser_sets_a_format_up_in_one_click(desk):
    tournament = TournamentFactory(pairs=37, drawn=False)
    address = f"/o/{tournament.slug}/stages/adviser/?tables=8&hours=5&minutes=40&start=18:00"
    knockout = desk.get(address).context["rows"][0]
    assert (knockout["advice"].matches, knockout["advice"].sittings, str(knockout["ends"])) == (36, 7, "22:40:00")
    desk.post(address, {"shape": "knockout_consolation"})
    assert (list(tournament.stages.values_list("role", flat=True)), tournament.tables.count()) == (
        ["main", "consolation"],
        8,
    )


def test_a_stage_takes_its_tiebreaks_and_its_own_rules(desk):
    tournament = TournamentFactory(pairs=6, drawn=False)
    posted = {
        "format": "groups",
        "role": "main",
        "legs": 2,
        "group_count": 4,
        "tiebreak_2": "sweeps",
        "stage_piedras": "18",
    }
    assert "6 pairs can fill at most 3 groups" in desk.post(f"/o/{tournament.slug}/stages/1/edit/", posted).text
    desk.post(f"/o/{tournament.slug}/stages/1/edit/", posted | {"group_count": 2})
    stage = tournament.stages.get()
    assert (stage.group_count, stage.legs, stage.tiebreaks, stage.rules().target) == (2, 2, ["sweeps"], 18)


def test_taking_back_a_played_draw_asks_twice_and_lists_what_it_voids(desk):
    tournament = TournamentFactory(pairs=2)
    play_ready(tournament)
    address = f"/o/{tournament.slug}/stages/1/take-back/"
    assert "Take the draw back?" in desk.post(address).text
    preview = desk.post(address, {"confirmed": 1})
    assert (preview.context["items"], len(cards(tournament))) == (["Final: P1 – P2"], 1)
    desk.post(address, dict(preview.context["resend"]))
    assert cards(tournament) == []
    assert "Voided the play of Final: P1 – P2" in desk.get(f"/o/{tournament.slug}/settings/audit/").text


def test_dates_are_typed_in_the_tournaments_zone(desk):
    tournament = TournamentFactory(stages=[{"format": "groups"}], time_zone="America/Guayaquil")
    desk.post(
        f"/o/{tournament.slug}/stages/1/calendar/",
        {"dates": "", "r1-starts_at": "2027-01-15T20:00", "r1-venue": "Casal"},
    )
    assert (cards(tournament)[0].starts_at.isoformat(), cards(tournament)[0].venue) == (
        "2027-01-16T01:00:00+00:00",
        "Casal",
    )
    assert 'value="2027-01-15T20:00"' in desk.get(f"/o/{tournament.slug}/stages/1/calendar/").text


def test_a_copy_for_next_year_has_the_plan_and_no_result(desk):
    tournament = TournamentFactory(
        pairs=6, tables=2, options={"piedras": 18}, stages=[{"format": "groups", "group_count": 2}, {}]
    )
    old_link = judge_client(tournament, tables=[1]).link
    play_ready(tournament)
    desk.post(f"/o/{tournament.slug}/settings/copy/", {"name": "Año que viene", "with_pairs": "on"})
    copy = Tournament.objects.get(slug="ano-que-viene")
    assert list(copy.stages.values_list("group_count", "status")) == [(2, "planned"), (1, "planned")]
    assert (copy.rules.target, copy.entrants.count(), copy.tables.count(), copy.matches.count()) == (18, 6, 2, 0)
    assert (copy.judge_links.get().tables, copy.judge_links.get().secret != old_link.secret) == ([1], True)


def test_an_archived_tournament_changes_only_once_reopened(desk):
    tournament = TournamentFactory(drawn=False)
    desk.post(f"/o/{tournament.slug}/settings/archive/", {"confirmed": 1})
    assert "This tournament is archived" in desk.post(f"/o/{tournament.slug}/pairs/new/", {"name": "Sol"}).text
    desk.post(f"/o/{tournament.slug}/settings/reopen/")
    assert desk.post(f"/o/{tournament.slug}/pairs/new/", {"name": "Sol"}).status_code == 302


def test_a_pair_that_loses_after_the_consolation_draw_can_take_one_of_its_byes(desk):
    tournament = TournamentFactory(pairs=8, stages=[{}, {"role": "consolation"}])
    address, opening = f"/o/{tournament.slug}/", cards(tournament, state="ready")
    for card in opening[:3]:
        enter(card, "resultado 2-0")
    desk.post(f"{address}stages/2/", {"draw": "seeded", "entrant": [5, 7, 8]})
    desk.post(f"{address}stages/2/publish/")
    enter(opening[3], "resultado 2-0")
    assert [entrant.name for entrant in desk.get(f"{address}stages/2/").context["latecomers"]] == ["P6"]
    desk.post(f"{address}pairs/6/admit/", {"stage": 2})
    assert [(card.a.name, card.b.name) for card in cards(tournament, stage__number=2, state="ready")] == [
        ("P5", "P6"),
        ("P7", "P8"),
    ]
