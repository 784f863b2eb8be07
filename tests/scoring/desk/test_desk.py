from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring.models import Sheet
from tests.factories import TournamentFactory, enter, judge_client, play_ready, summaries
from tests.tablets import TabletClient

pytestmark = pytest.mark.django_db


def type_results(desk, tournament, *results):
    typed = {f"result-{summary.id}": result for summary, result in zip(summaries(tournament), results, strict=False)}
    return desk.post(f"/o/{tournament.slug}/matches/", typed, follow=True)


def test_paper_results_that_are_right_are_saved_and_the_rest_kept_with_their_reason(desk):
    tournament = TournamentFactory(game="cuarenta", pairs=16)
    typed = ["40-22, 30-40 40 - 10", "1-2", "Ausente b", "6-40", "40-21 40-2", "40-22", "40 22", ""]
    response = type_results(desk, tournament, *typed)
    assert [(summary.games, summary.ending) for summary in summaries(tournament, state="done")] == [
        *(((2, 1), "points"), ((1, 2), "points"), ((2, 0), "walkover"), ((0, 2), "zapateria"))
    ]
    refused = [(row["typed"], row["error"][:22]) for row in response.context["rows"] if "error" in row]
    assert refused == [
        ("40-21 40-2", "Scores in Cuarenta are"),
        ("40-22", "That does not finish t"),
        ("40 22", "Type each chica's scor"),
    ]
    assert summaries(tournament, state="live") == []


def test_a_paper_result_continues_the_games_that_a_tablet_has(desk):
    tournament = TournamentFactory()
    enter(summaries(tournament)[0], "parcial 24-3", "gana B")
    assert "begin with them: 24-3" in type_results(desk, tournament, "24-10").text
    type_results(desk, tournament, "24-3 24-10")
    assert summaries(tournament)[0].points == (48, 13)


def test_the_desk_shows_each_table_and_a_tablet_that_has_gone_silent(desk):
    tournament = TournamentFactory(pairs=8, tables=2)
    TabletClient(judge_client(tournament, name="Empar"), f"/judge/{tournament.slug}/table/2/")
    page = desk.get(f"/o/{tournament.slug}/")
    assert [(table.number, table.summary.a.name, table.is_silent) for table in page.context["tables"]] == [
        (1, "P1", False),
        (2, "P4", False),
    ]
    assert ("Empar: heard from" in page.text, [summary.a.name for summary in page.context["queue"]]) == (
        True,
        ["P2", "P3"],
    )
    Sheet.objects.update(last_contact=timezone.now() - timedelta(minutes=2))
    assert "Nothing from Empar since" in desk.get(f"/o/{tournament.slug}/").text


def test_the_desk_always_names_one_next_step(desk):
    tournament = TournamentFactory(pairs=0, drawn=False)
    address, steps = f"/o/{tournament.slug}/", []
    for action in (
        lambda: [desk.post(f"{address}pairs/new/", {"name": name}) for name in "AB"],
        lambda: desk.post(f"{address}stages/1/", {"draw": "random", "entrant": [1, 2]}),
        lambda: desk.post(f"{address}stages/1/publish/"),
        lambda: play_ready(tournament),
        list,
    ):
        steps.append(desk.get(address).context["prompts"][0].title)
        action()
    assert steps == [
        *("Add the pairs", "Draw “Knockout”", "Check the draw and publish it"),
        *("Give the judges their code, and play", "The tournament has ended"),
    ]


def test_players_keep_score_from_their_tables_code_and_the_desk_confirms(desk):
    tournament = TournamentFactory(tables=2, players_keep_score=True)
    desk.get(f"/o/{tournament.slug}/print/cards/")
    player = Client()
    player.get(tournament.judge_links.get(tables=[1]).get_absolute_url())
    assert player.get(f"/judge/{tournament.slug}/{summaries(tournament)[1].id}/").status_code == 403
    TabletClient(player, f"/judge/{tournament.slug}/table/1/").tap("resultado 2-1")
    assert (summaries(tournament)[-1].a.name, "The players' result" in desk.get(f"/o/{tournament.slug}/").text) == (
        None,
        True,
    )
    desk.post(f"/o/{tournament.slug}/matches/{summaries(tournament)[0].id}/do/confirm/", {"position": 1})
    assert summaries(tournament)[-1].a.name == "P1"


def test_a_judge_is_sent_to_the_organizer_who_sees_what_a_new_winner_voids(desk):
    tournament = TournamentFactory()
    play_ready(tournament)
    judge = judge_client(tournament)
    tablet = TabletClient(judge, f"/judge/{tournament.slug}/{summaries(tournament)[0].id}/")
    sheet, refusal = tablet.page, tablet.tap("deshacer")["refusal"]
    assert (refusal["code"], "Only the organizer" in refusal["message"]) == ("next_match_begun", True)

    change = {
        "line": "resultado 0-2",
        "previewed": "resultado 0-2",
        "confirm": "",
        "position": 1,
        "void": summaries(tournament)[-1].id,
    }
    assert "Only the organizer" in judge.post(f"{sheet}log/1/amend/", change).text
    preview = desk.post(f"{sheet}log/1/amend/", change | {"void": ""})
    assert preview.context["items"] == ["Final: P1 – P2"]
    desk.post(f"{sheet}log/1/amend/", dict(preview.context["resend"]))
    assert (summaries(tournament)[-1].a.name, summaries(tournament)[-1].state) == ("P4", "ready")


@pytest.mark.parametrize(
    ("address", "said", "unsaid"),
    [
        ("/rules/cuarenta/", "is worth 2 in all", "From 30 points on"),
        ("/rules/cuarenta/?caida_y_limpia=4&carton_barred_from=30", "From 30 points on", "is worth 2 in all"),
        ("/rules/truc/", "until it has 13", "2 of oros"),
        ("/rules/truc/?deck=26&piedras=18&buenas_from=half", "until it has 9", "has 22 cards"),
    ],
)
def test_the_rules_page_follows_the_options(desk, address, said, unsaid):
    page = desk.get(address).text
    assert (said in page, unsaid in page) == (True, False)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("cuarenta", "acta 1 1a 1b 2 3b 4 4a 5a 5b 5c 6a 6b 7 8 10 10f 10g 10h"),
        ("truc", "acta 2 3 4 cartas envido pardas truc"),
    ],
)
def test_every_rule_that_a_refusal_cites_is_on_the_page(client, game, rules):
    page = client.get(f"/rules/{game}/").text
    assert [rule for rule in rules.split() if f'id="rule-{rule}"' not in page] == []


def test_a_paper_result_is_typed_again_without_disturbing_the_next_match(desk):
    tournament = TournamentFactory()
    assert "over before the last of those games" in type_results(desk, tournament, "24-1 24-2 24-3").text
    play_ready(tournament)
    address = f"/o/{tournament.slug}/matches/{summaries(tournament)[0].id}/"
    desk.post(address, {"result": "24-1 3-24 24-9"})
    assert (summaries(tournament)[0].games, summaries(tournament)[-1].state) == ((2, 1), "done")
    assert desk.post(address, {"result": "0-2"}).context["items"] == ["Final: P1 – P2"]


def test_bare_figures_amend_an_entry_that_has_figures(desk):
    tournament = TournamentFactory(game="cuarenta")
    sheet = enter(summaries(tournament)[0], "carton 20 17", "parcial 40-12").sheet.get_absolute_url()
    previews = [
        desk.post(f"{sheet}log/{target}/amend/", {"line": line}).context
        for target, line in ((1, "17-21"), (2, "12 - 40"))
    ]
    assert [preview["lines"] for preview in previews] == [["carton 17 21"], ["parcial 12-40"]]
    assert previews[1]["after"] == "Chica 1: 12-40 · Chica 2: 0-0"


def test_a_stage_that_cannot_be_drawn_is_not_offered_as_the_next_step(desk):
    tournament = TournamentFactory(stages=[{"format": "groups", "advance": 2}, {"format": "swiss", "swiss_rounds": 30}])
    enter(summaries(tournament)[0], "gana A")
    assert "the standings follow by themselves" in desk.get(f"/o/{tournament.slug}/").text
    enter(summaries(tournament)[0], "resultado 2-0")
    play_ready(tournament)
    [prompt] = desk.get(f"/o/{tournament.slug}/").context["prompts"]
    assert (prompt.title, prompt.remark) == (
        "“2. Swiss system” cannot be drawn as it is set up",
        "With 2 pairs, at most 1 Swiss round can be paired without a rematch.",
    )
