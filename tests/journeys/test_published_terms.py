"""Three events that follow their own terms, by their pages alone."""

import re

from tests.factories import summaries
from tests.forms import forms_in, press
from tests.reading import text
from tournament.models import Tournament


def create(desk, game, name):
    press(desk, desk.get(f"/new/?game={game}"), "Create, and add the pairs", name=name)
    return Tournament.objects.get()


def paste(desk, tournament, lines, **ticks):
    page = desk.get(f"/o/{tournament.slug}/pairs/list/")
    preview = press(desk, page, "See the preview", text="\n".join(lines), **ticks)
    *_with_the_draw, button = (
        name for form in forms_in(preview) for name, given in form.buttons.items() if given.get("name") == "store"
    )
    return press(desk, preview, button)


def set_stage(desk, tournament, number=None, **typed):
    address = f"/o/{tournament.slug}/stages/{f'{number}/edit' if number else 'new'}/"
    assert "Saved." in press(desk, desk.get(address), "Save", **typed).text


def type_results(desk, tournament, result):
    """Types the results of every match that is ready, a page of Matches at a time."""
    while ready := {f"result-{each.id}": each for each in summaries(tournament, state="ready")}:
        [form] = (
            each
            for each in forms_in(desk.get(f"/o/{tournament.slug}/matches/"))
            if "Save the typed results" in each.buttons
        )
        typed = {name: result(ready[name]) for name in form.values if name in ready}
        assert "field-error" not in form.send(desk, "Save the typed results", **typed).text
        assert typed


def play_stage(desk, tournament, number, result):
    """Draws and plays a stage, and returns how many matches each of its rounds had."""
    address = f"/o/{tournament.slug}/stages/{number}/"
    page = press(desk, desk.get(address), "Make the draw")
    while True:
        press(desk, page, "Publish the draw")
        type_results(desk, tournament, result)
        if "Pair the next round" not in (page := desk.get(address)).text:
            break
        page = press(desk, page, "Pair the next round")
    played = [each.round for each in summaries(tournament, stage__number=number)]
    return [played.count(each) for each in sorted(set(played))]


def lower_number_wins(summary):
    games = summary.rules.games_to_win
    return f"{games}-0" if summary.a.number < summary.b.number else f"0-{games}"


def test_the_mundial_de_40(desk, visitor):
    mundial = create(desk, "cuarenta", "Mundial")
    paste(desk, mundial, [f"Pareja {number}" for number in range(1, 97)])
    set_stage(desk, mundial, 1, format="lives", lives="1", advance="36")
    set_stage(desk, mundial, format="groups", group_count="9", advance="1")
    set_stage(desk, mundial, format="lives", lives="1", advance="3", role="repechaje")
    set_stage(desk, mundial, format="knockout", closing_games_to_win="3", late_from="1")

    assert play_stage(desk, mundial, 1, lower_number_wins) == [48, 12]
    assert play_stage(desk, mundial, 2, lower_number_wins) == [18, 18, 18]
    assert play_stage(desk, mundial, 3, lower_number_wins) == [13, 7, 3, 1]
    assert play_stage(desk, mundial, 4, lower_number_wins) == [4, 4, 2, 1]
    assert [stage.seeds.count() for stage in mundial.stages.all()] == [96, 36, 27, 12]
    assert [max(each.games) for each in summaries(mundial, stage__number=4)] == [2] * 8 + [3] * 3
    assert re.search(r"Champions Pareja 1\b", text(visitor, "/t/mundial/standings/"))


def test_70_singles_in_three_hours_against_the_clock(desk, visitor):
    night = create(desk, "cuarenta", "Fiestas")
    paste(desk, night, [f"Vecina {chr(65 + n // 10)}{chr(97 + n % 10)}z" for n in range(70)], singles="on")
    press(desk, desk.get("/o/fiestas/singles/"), "Draw the partners")
    advice = press(desk, desk.get("/o/fiestas/stages/adviser/"), "Work it out", tables="17", hours="3")
    assert advice.text.count("Longer than your time") == len(advice.context["rows"]) - 1
    button = re.search(r'name="shape" value="(cut_\w+)"', advice.text)[1]
    press(desk, advice, "Work it out", shape=button)
    stage = night.stages.get()
    assert (stage.format, stage.swiss_rounds, stage.minutes, stage.rules().games_to_win) == ("swiss", 6, 20, 1)

    def stopped_by_the_clock(summary):
        return "26-18 tiempo" if summary.a.number < summary.b.number else "18-26 tiempo"

    assert play_stage(desk, night, 1, stopped_by_the_clock) == [17] * 6
    first = visitor.get("/api/v1/tournaments/fiestas/standings").json()[0]["rows"][0]
    assert (first["number"], first["wins"], first["points_for"], first["points_against"]) == (1, 6, 156, 108)


def test_a_league_of_3_1_and_0_with_a_late_pair(desk, visitor):
    league = create(desk, "truc", "Lliga")
    paste(desk, league, ["Alcúdia", "Búger", "Calvià", "Deià"])
    points = {"points_win": "3", "points_loss": "1", "points_absent": "0", "walkover_won": "24", "walkover_lost": "12"}
    set_stage(desk, league, 1, format="groups", **points)
    press(desk, press(desk, desk.get("/o/lliga/stages/1/"), "Make the draw"), "Publish the draw")
    paste(desk, league, ["Llubí"])
    press(desk, desk.get("/o/lliga/stages/1/"), "Put it in the draw")

    def result(summary):
        names = summary.a.name, summary.b.name
        return f"ausente {'AB'[names.index('Deià')]}" if "Deià" in names else lower_number_wins(summary)

    type_results(desk, league, result)
    sanction = {"entrant": "1", "sign": "-1", "amount": "3", "reason": "Acta fora de termini"}
    asked = press(desk, desk.get("/o/lliga/stages/1/adjustments/"), "Save", **sanction)
    assert "Champions: Búger, in place of Alcúdia" in asked.text
    next(form for form in forms_in(asked) if "confirm" in str(form.values) + str(form.buttons)).send(desk)
    rows = visitor.get("/api/v1/tournaments/lliga/standings").json()[0]["rows"]
    assert [(row["name"], row["league_points"]) for row in rows] == [
        *(("Búger", 10), ("Alcúdia", 9), ("Calvià", 8), ("Llubí", 6), ("Deià", 0))
    ]
    assert (rows[-1]["points_for"], rows[-1]["points_against"]) == (96, 192)
    assert "\N{MINUS SIGN}3 league points (Acta fora de termini)" in text(visitor, "/t/lliga/standings/")
