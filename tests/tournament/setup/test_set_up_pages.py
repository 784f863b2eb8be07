import pytest

from tests.factories import TournamentFactory, enter, judge_client, play_ready, summaries
from tournament.models import Tournament
from tournament.stages.services.draws import advance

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
    knockout, *others = rows = desk.get(address).context["rows"]
    fitted = next(row for row in others if row["advice"].time_limit)
    fitting = [row["advice"].fits for row in rows]
    assert (fitting, fitted["length"]) == (sorted(fitting, reverse=True), "5\xa0h")
    assert [row for row in rows if row["is_current"]] == [knockout]
    assert (fitted["advice"].fewest, fitted["advice"].time_limit, str(fitted["ends"])) == (4, 15, "23:00:00")
    assert (knockout["advice"].matches, knockout["advice"].sittings, str(knockout["ends"])) == (36, 7, "22:40:00")
    desk.post(address, {"shape": "knockout_consolation", "tables": 6})
    assert (list(tournament.stages.values_list("role", flat=True)), tournament.tables.count()) == (
        ["main", "consolation"],
        6,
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


def test_taking_back_a_played_draw_first_lists_what_it_voids(desk):
    tournament = TournamentFactory(pairs=2)
    play_ready(tournament)
    address = f"/o/{tournament.slug}/stages/1/take-back/"
    preview = desk.post(address)
    assert (preview.context["items"], len(summaries(tournament))) == (["Final: P1 – P2"], 1)
    desk.post(address, dict(preview.context["resend"]))
    assert summaries(tournament) == []
    assert "Voided the play of Final: P1 – P2" in desk.get(f"/o/{tournament.slug}/settings/audit/").text


def test_dates_are_typed_in_the_tournaments_zone(desk):
    tournament = TournamentFactory(stages=[{"format": "groups"}], time_zone="America/Guayaquil")
    desk.post(
        f"/o/{tournament.slug}/stages/1/calendar/",
        {"dates": "", "r1-starts_at": "2027-01-15T20:00", "r1-venue": "Casal"},
    )
    assert (summaries(tournament)[0].starts_at.isoformat(), summaries(tournament)[0].venue) == (
        "2027-01-16T01:00:00+00:00",
        "Casal",
    )
    refused = desk.post(f"/o/{tournament.slug}/stages/1/calendar/", {"dates": "", "r1-starts_at": "9999-12-31T23:59"})
    assert "Enter a valid date/time." in refused.text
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
    address, opening = f"/o/{tournament.slug}/", summaries(tournament, state="ready")
    for summary in opening[:3]:
        enter(summary, "resultado 2-0")
    desk.post(f"{address}stages/2/", {"draw": "seeded", "entrant": [5, 7, 8]})
    desk.post(f"{address}stages/2/publish/")
    enter(opening[3], "resultado 2-0")
    assert [entrant.name for entrant in desk.get(f"{address}stages/2/").context["latecomers"]] == ["P6"]
    desk.post(f"{address}pairs/6/admit/", {"stage": 2})
    assert [(summary.a.name, summary.b.name) for summary in summaries(tournament, stage__number=2, state="ready")] == [
        ("P5", "P6"),
        ("P7", "P8"),
    ]


GROUPS = {"format": "groups", "group_count": 2, "advance": 1}


def test_a_repechaje_that_feeds_nothing_is_flagged_stalls_nothing_and_can_be_moved(desk):
    moved, left = (TournamentFactory(pairs=6, stages=[GROUPS, {}, {"role": "repechaje"}]) for _ in range(2))
    assert "No later stage takes its winners" in desk.get(f"/o/{moved.slug}/stages/").text
    desk.post(f"/o/{moved.slug}/stages/3/earlier/")
    assert list(moved.stages.values_list("role", flat=True)) == ["main", "repechaje", "main"]
    play_ready(left)
    advance(left, "owner")
    play_ready(left)
    context = desk.get(f"/o/{left.slug}/").context
    assert (context["prompts"][0].title, context["champion"].name) == ("The tournament has ended", "P1")


def test_groups_with_no_later_stage_ask_for_one(desk):
    tournament = TournamentFactory(stages=[GROUPS])
    play_ready(tournament)
    assert "Add a stage for its best pairs" in desk.get(f"/o/{tournament.slug}/").text


def test_a_corrected_winner_is_noticed_in_the_consolation_and_replaced(desk):
    tournament = TournamentFactory(stages=[{}, {"role": "consolation"}])
    address = f"/o/{tournament.slug}/"
    play_ready(tournament, round__number=1)
    desk.post(f"{address}stages/2/", {"draw": "seeded", "entrant": [3, 4]})
    desk.post(f"{address}stages/2/publish/")
    desk.post(f"{address}matches/{summaries(tournament)[0].id}/", {"result": "3-24 24-3 20-24"})
    assert "other pairs would qualify now" in desk.get(address).text
    desk.post(f"{address}stages/2/follow-correction/")
    assert [(summary.a.name, summary.b.name) for summary in summaries(tournament, state="ready")] == [
        ("P4", "P2"),
        ("P3", "P1"),
    ]
    assert "other pairs would qualify now" not in desk.get(address).text


def test_opening_a_round_early_asks_and_postpones_what_is_unplayed(desk):
    tournament = TournamentFactory(tables=2, stages=[{"format": "groups", "opens_by_round": True}])
    address = f"/o/{tournament.slug}/stages/1/open-round/"
    assert "have not begun (2)" in desk.post(address, {"round": 2}).text
    desk.post(address, {"round": 2, "confirmed": 1})
    assert [(summary.is_postponed, summary.table) for summary in summaries(tournament)][:4] == [
        (True, None),
        (True, None),
        (False, 1),
        (False, 2),
    ]


def test_a_late_pair_can_be_given_its_rival_and_a_swiss_draft_is_paired_again(desk):
    bracket, swiss = TournamentFactory(pairs=5), TournamentFactory(pairs=5, stages=[{"format": "swiss"}])
    play_ready(swiss)
    desk.post(f"/o/{swiss.slug}/stages/1/pair-round/")
    for tournament in (bracket, swiss):
        desk.post(f"/o/{tournament.slug}/pairs/new/", {"name": "Tarde"})
        desk.post(f"/o/{tournament.slug}/pairs/6/admit/", {"stage": 1, "rival": 2})
    assert ("P2", "Tarde") in [(summary.a.name, summary.b.name) for summary in summaries(bracket)]
    assert swiss.matches.filter(is_draft=True, state="ready").count() == 3


def test_no_qualifying_line_is_drawn_between_level_pairs(desk):
    tournament = TournamentFactory(pairs=6, stages=[GROUPS, {}])
    pages = [f"/t/{tournament.slug}/standings/", f"/o/{tournament.slug}/print/standings/"]
    assert [desk.get(page).text.count('cut"') for page in pages] == [0, 0]
    play_ready(tournament)
    assert [desk.get(page).text.count('cut"') for page in pages] == [2, 2]
