"""Groups as the pairs name them."""

from itertools import permutations

import pytest

from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import TournamentFactory, play_ready, summaries
from tests.forms import press
from tests.given_groups import GIVEN, TOWNS, drawn_groups, in_towns, league
from tests.journeys.steps import beats, pair, stage
from tests.reading import text
from tests.refusals import refused
from tournament.entrants.services import groups, withdrawals
from tournament.pages.printing.selectors.rounds import paper_rounds
from tournament.pages.public.selectors.hall.screen import Hall
from tournament.setup.services.copying import copy_tournament
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import drafts, draw_edits, draws

pytestmark = pytest.mark.django_db

UIXO, ALCASSER, ALCUDIA = TOWNS
AS_NAMED = {UIXO: ["P1", "P2", "P3", "P4"], ALCASSER: ["P5", "P6"], ALCUDIA: ["P7", "P8", "P9"]}
LIST = "Pareja;División;Local;Día;Hora\n" + "\n".join(
    f"{each.name};{each.group};Bar Àngel;lunes;21.30" for each in in_towns()
)
GROUPS_PAGE = "/o/lliga/pairs/groups/"


def drafted(*arguments, **settings):
    tournament = league(*arguments, drawn=False, **settings)
    drafts.draft(stage(tournament), "owner")
    return tournament


def test_by_the_api_everyone_meets_their_own_group_at_home_and_away(api):
    towns = [UIXO, ALCASSER, "vall d’uixo", ALCASSER, UIXO]
    entrants = [{"name": f"P{number}", "group": town, "venue": "Bar Àngel"} for number, town in enumerate(towns, 1)]
    body = {"slug": "lliga", "name": "Lliga", "game": "truc", "entrants": entrants, "stages": [GIVEN | {"legs": 2}]}
    assert api("post", "/tournaments", body).status_code == 201
    assert api("post", "/tournaments/lliga/advance").json()["stages"][0]["groups"] == 2
    tables = api("get", "/tournaments/lliga/standings").json()
    assert [(each["group"], each["group_number"], len(each["rows"])) for each in tables] == [
        (UIXO, 1, 3),
        (ALCASSER, 2, 2),
    ]
    met = [(each["group_name"], each["a"], each["b"]) for each in api("get", "/tournaments/lliga/matches").json()]
    members = {UIXO: ["P1", "P3", "P5"], ALCASSER: ["P2", "P4"]}
    assert sorted(met) == sorted((town, *two) for town, pairs in members.items() for two in permutations(pairs, 2))
    assert api("put", "/tournaments/lliga/stages/1", GIVEN | {"legs": 2, "name": "Pobles"}).status_code == 200


def test_a_pairs_home_by_the_api(api):
    league(drawn=False)
    home = {"group": ALCASSER, "venue": "Casal de la Mercé", "home_day": 0, "home_hour": "21:30"}
    assert home.items() <= api("patch", "/tournaments/lliga/entrants/1", home).json().items()
    assert home.items() <= api("patch", "/tournaments/lliga/entrants/1", {"paid": True}).json().items()
    cleared = api("patch", "/tournaments/lliga/entrants/1", dict.fromkeys(home, "") | {"home_day": None}).json()
    assert [cleared[name] for name in home] == [None] * 4
    for bad in ({"home_day": 7}, {"home_hour": "9.30"}, {"group": "x" * 61}):
        assert api("patch", "/tournaments/lliga/entrants/1", bad).status_code == 422


@pytest.mark.parametrize(
    ("group", "code", "named"), [("", "no_group", "P9"), ("Alcúdia", "group_too_small", "Alcúdia")]
)
def test_nobody_is_put_in_a_group_by_guesswork(api, desk, group, code, named):
    tournament = league(drawn=False)
    groups.move_pairs(tournament, [9], group, "owner")
    reply = api("post", "/tournaments/lliga/advance")
    assert (reply.status_code, reply.json()["code"]) == (422, code)
    assert named in reply.json()["message"]
    assert not tournament.matches.exists()
    assert "See the groups, or move pairs" in text(desk, "/o/lliga/")


def test_only_groups_can_be_given(api, desk):
    tournament = league(drawn=False)
    assert api("put", "/tournaments/lliga/stages/1", {"format": "swiss", "draw": "given"}).json()["code"] == "bad_stage"
    press(desk, desk.get("/o/lliga/stages/1/edit/"), "Save", format="knockout")
    assert (stage(tournament).format, stage(tournament).draw) == ("knockout", "random")
    assert "which this draw does not follow" in text(desk, "/o/lliga/stages/1/")


def test_a_pasted_list_gives_its_groups_with_no_option_chosen(desk):
    tournament = TournamentFactory(slug="lliga", pairs=0, drawn=False)
    preview = press(desk, desk.get("/o/lliga/pairs/list/"), "See the preview", text=LIST)
    assert "Bar Àngel · Monday 21:30" in preview.text
    press(desk, preview, "Add these pairs")
    press(desk, desk.get("/o/lliga/stages/1/"), "Make the draw")
    assert drawn_groups(tournament) == AS_NAMED


@pytest.mark.parametrize(("stages", "ticks"), [([{"format": "swiss"}], {}), ([], {"play_groups": None})])
def test_a_list_does_not_replace_a_format_that_was_chosen(desk, stages, ticks):
    tournament = TournamentFactory(slug="lliga", pairs=0, stages=stages, drawn=False)
    preview = press(desk, desk.get("/o/lliga/pairs/list/"), "See the preview", text=LIST)
    press(desk, preview, "Add these pairs", **ticks)
    assert (stage(tournament).draw, tournament.entrants.count()) == ("seeded", 9)
    page = press(desk, desk.get(GROUPS_PAGE), "Play the first stage in these groups")
    press(desk, page, "Make the draw")
    assert drawn_groups(tournament) == AS_NAMED


def test_a_stage_of_groups_opens_on_those_that_the_pairs_name(desk):
    tournament = league(draw="seeded", drawn=False)
    press(desk, desk.get("/o/lliga/stages/1/"), "Make the draw")
    assert drawn_groups(tournament) == AS_NAMED
    press(desk, desk.get("/o/lliga/stages/1/"), "Draw again", draw="random")
    assert list(drawn_groups(tournament)) == [""]


def test_a_draft_follows_pairs_that_are_moved_and_its_old_page_cannot_publish(desk):
    tournament = drafted()
    old = desk.get("/o/lliga/stages/1/")
    page = press(desk, desk.get(GROUPS_PAGE), "Move", entrant=["1", "2"], group="Benifaió")
    assert "was drawn again" in page.text
    assert drawn_groups(tournament) == AS_NAMED | {UIXO: ["P3", "P4"], "Benifaió": ["P1", "P2"]}
    assert "has changed since you saw it" in press(desk, old, "Publish the draw").text
    page = press(desk, desk.get("/o/lliga/pairs/1/"), "Save", group=ALCASSER)
    assert "was discarded" in page.text
    assert not stage(tournament).is_drawn


def test_a_published_pair_cannot_be_moved_and_what_was_typed_stays(desk, api):
    tournament = league()
    page = press(desk, desk.get(GROUPS_PAGE), "Move", entrant=["1"], group="Benifaió")
    assert "whose draw is published" in page.text
    assert (page.context["ticked"], page.context["form"]["group"].value()) == ({1}, "Benifaió")
    assert api("patch", "/tournaments/lliga/entrants/1", {"group": ALCASSER, "club": "El Pilar"}).status_code == 409
    assert (pair(tournament, "P1").group, pair(tournament, "P1").club) == (UIXO, "")
    press(desk, desk.get("/o/lliga/pairs/1/"), "Save", venue="Bar Àngel", home_day="0", home_hour="21:30")
    press(desk, desk.get("/o/lliga/pairs/1/"), "Save", club="El Pilar")
    stored = pair(tournament, "P1")
    assert (stored.group, stored.club, stored.home_day, stored.home_hour) == (UIXO, "El Pilar", 0, "21:30")


@pytest.mark.parametrize("make", [drafted, league])
def test_swapped_pairs_name_their_new_groups(make):
    tournament = make()
    draw_edits.swap(stage(tournament), pair(tournament, "P1"), pair(tournament, "P5"), "owner")
    assert drawn_groups(tournament)[ALCASSER] == ["P1", "P6"]
    assert (pair(tournament, "P1").group, pair(tournament, "P5").group) == (ALCASSER, UIXO)


def test_a_late_pair_joins_the_group_that_it_names_or_is_asked_for_one(desk, api):
    tournament = league()
    page = press(desk, desk.get("/o/lliga/pairs/new/"), "Add", name="Tardana", group="VALL D'UIXO")
    press(desk, page, "Put it in the draw")
    assert "Tardana" in drawn_groups(tournament)[UIXO]
    api("post", "/tournaments/lliga/entrants", {"name": "Sense Poble"})
    assert api("post", "/tournaments/lliga/stages/1/late-pair", {"entrant": 11}).json()["code"] == "no_such_group"
    api("post", "/tournaments/lliga/stages/1/late-pair", {"entrant": 11, "group": 3})
    assert pair(tournament, "Sense Poble").group == ALCUDIA
    assert len(summaries(tournament, slots__entrant__number=11)) == 3


def test_a_withdrawal_from_a_draft_keeps_the_groups():
    tournament = drafted()
    withdrawals.withdraw(pair(tournament, "P1"), "owner")
    assert drawn_groups(tournament) == AS_NAMED | {UIXO: ["P2", "P3", "P4"]}
    withdrawals.bring_back(pair(tournament, "P1"), "owner")
    assert drawn_groups(tournament) == AS_NAMED


def test_a_new_name_shows_everywhere_and_changes_no_match(desk):
    tournament = league(TOWNS, {}, advance=1, best_runners_up=1)
    play_ready(tournament)
    played, match = [each.id for each in summaries(tournament)], summaries(tournament, group__number=2)[0]
    press(desk, desk.get(GROUPS_PAGE), "Rename", old=ALCASSER, new="Horta Sud")
    public = ["", "standings/", "standings.csv", "results.csv", "pairs/5/", f"matches/{match.id}/"]
    own = ["stages/1/", "matches/", "pairs/", "print/standings/", "print/stage/1/pairings/"]
    for address in (*(f"/t/lliga/{each}" for each in public), *(f"/o/lliga/{each}" for each in own)):
        words = text(desk, address)
        assert "Horta Sud" in words, address
        assert "Group B" not in words, address
    assert [each.id for each in summaries(tournament)] == played
    with refused("group_exists"):
        groups.rename_group(tournament, "Horta Sud", UIXO.upper(), "owner")
    with refused("no_such_group"):
        groups.rename_group(tournament, ALCASSER, "Horta Nord", "owner")


def test_a_bare_letter_reads_as_a_group(visitor):
    league({"B": 2, "A": 2})
    words = text(visitor, "/t/lliga/standings/")
    assert words.index("Group A") < words.index("P3") < words.index("Group B")


def test_runners_up_of_unequal_groups_are_compared_by_match():
    tournament = league({UIXO: 5, ALCASSER: 3}, {}, advance=1, best_runners_up=1, tiebreaks=["games_won"])
    for winner, loser in (("P6", "P7"), ("P1", "P2")):
        beats(tournament, winner, loser, (2, 1) if loser == "P7" else (2, 0))
    beats(tournament, "P5", "P2")
    beats(tournament, "P2", "P3", (2, 1))
    beats(tournament, "P5", "P3", (2, 0))
    play_ready(tournament)
    progress = Progress(tournament)
    best, other = progress.standings(stage(tournament)).qualification().runners_up[:2]
    assert (best.entrant, best.record.games_won, other.record.games_won) == (pair(tournament, "P7").pk, 3, 4)


def test_a_later_stage_can_be_given_too():
    tournament = league({UIXO: 3, ALCASSER: 3}, GIVEN)
    play_ready(tournament)
    groups.move_pairs(tournament, [1, 4], "Títol", "owner")
    groups.move_pairs(tournament, [2, 5], "Plata", "owner")
    draws.advance(tournament, "owner")
    assert drawn_groups(tournament, 2) == {"Títol": ["P1", "P4"], "Plata": ["P2", "P5"]}
    assert list(drawn_groups(tournament)) == [UIXO, ALCASSER]


def test_the_halls_screen_shows_every_pair_of_a_large_group_beside_small_ones():
    hall = Hall(league({UIXO: 26, ALCASSER: 2, ALCUDIA: 2}))
    shown = [hall.content(stop.slide)["groups"] for stop in hall.turn if stop.slide.stage]
    assert all(shown)
    assert sum(len(piece.rows) for pieces in shown for piece in pieces) == 30


def test_a_group_that_has_ended_is_not_printed_as_resting():
    resting = [name for each in paper_rounds(stage(league())) for name in each.resting]
    assert sorted(resting) == AS_NAMED[ALCUDIA]


def test_the_export_and_next_years_copy_keep_groups_and_homes(api, owner):
    tournament = league()
    api("patch", "/tournaments/lliga/entrants/1", {"venue": "Bar Àngel", "home_day": 0, "home_hour": "21:30"})
    api(
        "post",
        "/tournaments/lliga/stages/1/adjustments",
        {"entrant": 1, "figure": "wins", "amount": -1, "reason": "Tard"},
    )
    api("post", "/tournaments/lliga/entrants/2/withdraw", {"annul": True})
    imported = import_tournament(export_tournament(tournament)).tournament
    copy = copy_tournament(tournament, "Lliga 2028", owner, with_pairs=True)
    draws.advance(copy, "owner")
    for each, discipline in ((imported, (1, 1)), (copy, (0, 0))):
        first, table = pair(each, "P1"), Progress(each).standings(stage(each))
        assert (drawn_groups(each), first.venue, first.home_day, first.home_hour) == (AS_NAMED, "Bar Àngel", 0, "21:30")
        assert (len(table.adjustments), len(table.annulled)) == discipline
