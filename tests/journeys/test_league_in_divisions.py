"""A league of two divisions, from its list to its next season, by its pages alone."""

import re

import pytest

from tests.factories import summaries
from tests.forms import press
from tests.reading import text
from tournament.models import Tournament

LIST = """Parella;Jugador 1;Jugador 2;Divisió
Alcúdia;Ximo Peris;Àngels Bellver;Primera
Artà;Lluïsa Català;Voro Escrivà;Primera
Búger;Neus Llopis;Andreu Marí;Primera
Binissalem;Roser Añó;Blai Gregori;Primera
Calvià;Carme Tur;Vicent Úbeda;Segona
Deià;Marcel·lí Ferrer;Zoe d'Alòs;Segona
Llubí;Iñaki Muñoz;Núria Peñalver;Segona
Muro;Pep Soler;Empar Sanchis;Segona"""
NAMES = [line.partition(";")[0] for line in LIST.splitlines()[1:]]
THIS, NEXT, SERIES = "/o/lliga-2026/", "/o/lliga-2027/", "/s/lliga/"


def draw(desk, home):
    press(desk, press(desk, desk.get(f"{home}stages/1/"), "Make the draw"), "Publish the draw")


def record(desk, slug, winner, loser):
    """Types a result at the desk, or types it again."""
    tournament = Tournament.objects.get(slug=slug)
    [match] = [each for each in summaries(tournament) if {each.a.name, each.b.name} == {winner, loser}]
    result = "2-0" if match.a.name == winner else "0-2"
    if match.is_done:
        press(desk, desk.get(f"/o/{slug}/matches/{match.id}/"), "Save", result=result)
    else:
        press(desk, desk.get(f"/o/{slug}/matches/"), "Save the typed results", **{f"result-{match.id}": result})


def play(desk, slug):
    for match in summaries(Tournament.objects.get(slug=slug)):
        record(desk, slug, *sorted((match.a.name, match.b.name), key=NAMES.index))


def qualifiers(desk):
    return desk.get(f"{NEXT}pairs/qualifiers/")


def divisions(desk, is_drawn):
    """Returns the divisions as the Groups page has them and, once they are drawn, as the public standings do too."""
    listed = [
        {name for name in NAMES if name in card}
        for card in re.findall("<legend>(?:Primera|Segona).*?</fieldset>", desk.get(f"{NEXT}pairs/groups/").text, re.S)
    ]
    if is_drawn:
        tables = re.findall("<table.*?</table>", desk.get("/t/lliga-2027/standings/").text, re.S)
        assert [{name for name in NAMES if name in table} for table in tables] == listed
    return listed


def with_promoted(name):
    return [{"Alcúdia", "Artà", "Búger", name}, {"Binissalem", "Calvià", "Deià", "Llubí", "Muro"} - {name}]


@pytest.mark.parametrize("is_drawn", [False, True], ids=["before the draw", "after the draw"])
def test_two_divisions_into_their_next_season(desk, visitor, is_drawn):
    press(desk, desk.get("/new/?game=truc"), "Create, and add the pairs", name="Lliga 2026")
    press(desk, press(desk, desk.get(f"{THIS}pairs/list/"), "See the preview", text=LIST), "Add these pairs")
    draw(desk, THIS)
    play(desk, "lliga-2026")

    assert "Champions: Alcúdia The tournament has ended" in text(desk, THIS).replace(" Next step", "")
    standings = text(visitor, "/t/lliga-2026/standings/")
    assert re.search("Champions Alcúdia .* Second place Artà .* Third place Búger", standings)
    assert "4 Binissalem Primera 5 Calvià Segona" in standings
    assert re.search("Calvià .{0,60}Place 5|Place 5 .{0,60}Calvià", text(desk, f"{THIS}print/diplomas/?pair=5"))
    shared = text(visitor, "/t/lliga-2026/share/")
    assert ("The title goes to Alcúdia" in shared, "First in Segona: Calvià." in shared) == (True, True)

    press(desk, desk.get(f"{THIS}settings/copy/"), "Make the copy", with_pairs="on", starts_a_series="on")
    assert re.search("Roll of honour .* Primera Alcúdia .* Segona Calvià", text(visitor, SERIES))
    points = visitor.get(f"{SERIES}ranking.csv?by=pair").content.decode("utf-8-sig").splitlines()[1:]
    assert [re.split("[;,]", line)[1:3] for line in points[:5]] == [
        ["Alcúdia", "100"],
        ["Artà", "70"],
        ["Búger", "50"],
        ["Binissalem", "40"],
        ["Calvià", "25"],
    ]

    for group, end, into in (("Segona", "top", "Primera"), ("Primera", "foot", "Segona")):
        asked = {"sources": ["lliga-2026"], "places": "1", "end": end, "group": group, "into": into}
        press(desk, press(desk, qualifiers(desk), "See who they are", **asked), "Save")
    if is_drawn:
        draw(desk, NEXT)
    assert divisions(desk, is_drawn) == with_promoted("Calvià")

    preview = press(desk, qualifiers(desk), "Declines")
    assert "returns to its own group" in preview.text
    press(desk, preview, "Save")
    assert divisions(desk, is_drawn) == with_promoted("Deià")
    press(desk, press(desk, qualifiers(desk), "Comes after all"), "Save")
    assert divisions(desk, is_drawn) == with_promoted("Calvià")

    record(desk, "lliga-2026", "Deià", "Calvià")
    assert "Now with a place: Deià" in text(desk, NEXT)
    press(desk, press(desk, qualifiers(desk), "Follow the correction"), "Save")
    assert divisions(desk, is_drawn) == with_promoted("Deià")

    if not is_drawn:
        draw(desk, NEXT)
    assert divisions(desk, is_drawn=True) == with_promoted("Deià")
    play(desk, "lliga-2027")
    assert "4 Deià Primera 5 Binissalem Segona" in text(visitor, "/t/lliga-2027/standings/")
    assert re.search("2027 .* Segona Binissalem .* 2026 .* Segona Deià", text(visitor, SERIES))
