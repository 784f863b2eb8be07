"""Each page's picture and text, the chronicle, and diplomas."""

import html
import io
import re
from dataclasses import replace

import pytest
from django.utils import translation
from PIL import Image

from scoring.sheets.services import log
from tests.factories import ORGANIZER, TournamentFactory, enter, match_of, play_ready, summaries
from tests.reading import source, text
from tournament.accounts.selectors import Scorer
from tournament.pages.sharing import views
from tournament.pages.sharing.drawing.canvas import BOLD, LEADING, fitted, thumbnail, width_of
from tournament.pages.sharing.drawing.rendering import as_png
from tournament.pages.sharing.selectors.subjects import subject_of
from tournament.rosters.roster import Pair

LONG = "María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio"
PAIRS = [
    Pair("Ñoños & <Cía> 🃏", ("Zoe d'Alòs", "Marcel·lí")),
    LONG,
    "Falla Plaça del Pilar A",
    "Falla Plaça del Pilar B",
]


@pytest.fixture
def event(db):
    return TournamentFactory(game="cuarenta", pairs=PAIRS, stages=[{"format": "groups", "advance": 2}, {}])


def picture_of(client, page):
    address = html.unescape(re.search(r'og:image" content="http://[^/]+([^"]+)', source(client, page))[1])
    return address, client.get(address).content


def drawn(tournament, key):
    tournament.refresh_from_db()
    translation.activate("es")
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", subject_of(tournament, key).scene.svg)).split())


def test_each_page_has_a_picture_of_its_own(event, visitor, api):
    play_ready(event)
    api("post", f"/tournaments/{event.slug}/advance")
    play_ready(event)
    pages = ["", "standings/?table=1", "stages/2/", "stages/1/?round=2", f"matches/{summaries(event)[0].id}/"]
    pictures = {picture_of(visitor, f"/t/{event.slug}/{page}")[1] for page in pages}
    assert len(pictures) == len(pages)
    for picture in pictures:
        image = Image.open(io.BytesIO(picture))
        assert (image.format, image.size, len(picture) < 300_000) == ("PNG", (1200, 630), True)
        assert image.convert("L").crop((60, 140, 1140, 570)).getextrema()[0] < 40  # there is ink on it
    assert "Ñoños & <Cía> Zoe d'Alòs · Marcel·lí" in drawn(event, "event")
    assert all(name in drawn(event, "table-1") for name in PAIRS[1:])


def test_a_picture_follows_a_correction_and_is_not_drawn_again_for_another_match(event, visitor, monkeypatch):
    match, other = summaries(event)[:2]
    page = f"/t/{event.slug}/matches/{match.id}/"
    enter(match, "parcial 40-22", "caida A")
    assert "Live" in source(visitor, f"/t/{event.slug}/share/match-{match.id}/")
    enter(match, "parcial 40-30")
    before = picture_of(visitor, page)
    enter(match, "deshacer", "parcial 40-32")
    after = picture_of(visitor, page)
    assert (before[0] != after[0], before[1] != after[1]) == (True, True)
    assert "40-22 · 40-32" in drawn(event, f"match-{match.id}")
    enter(other, "resultado 2-0")
    monkeypatch.setattr(views, "as_png", None)
    assert picture_of(visitor, page) == after


@pytest.mark.parametrize("key", ["match-0", "round-1-9", "table-1-2", "bracket-2", "stage-x", "nothing"])
def test_what_is_not_there_has_none(event, visitor, key):
    assert [visitor.get(f"/t/{event.slug}/share/{key}{end}").status_code for end in ("/", ".png")] == [404, 404]


@pytest.mark.parametrize("name", [LONG, "W" * 170, "a " * 80])
def test_a_name_is_fitted_whole(name):
    size, lines = fitted(name.strip(), 240, 50, 30, BOLD)
    assert " ".join(lines) == name.strip()
    assert len(lines) * size * LEADING <= 50
    assert max(width_of(line, BOLD) for line in lines) * size <= 240


def test_the_chronicle_has_the_facts_in_each_language(db, visitor):
    event = TournamentFactory(game="cuarenta", pairs=PAIRS)
    assert "begins with the first result" in text(visitor, f"/t/{event.slug}/share/")
    enter(match_of(event, PAIRS[0].name), "caida A", "parcial 40-4")
    enter(match_of(event, LONG), "marcador 4-30", "caida A", "parcial 40-36", "parcial 38-40", "parcial 40-38")
    enter(match_of(event, LONG, PAIRS[0].name), "resultado 2-1")
    page = text(visitor, f"/t/{event.slug}/share/")
    for fact in (
        "The title goes to Ñoños & <Cía> 🃏 (Zoe d'Alòs, Marcel·lí).",
        f"Final, 2-1 against {LONG}.",
        f"The closest match: {LONG} 2-1 Falla Plaça del Pilar A (Semifinal, 118-114 in points).",
        f"The largest comeback within a chica: {LONG}, from 26 behind",
        "Zapaterías given: Ñoños & <Cía> 🃏, 1.",
        "Those figures are of the 2 matches scored play by play.",
    ):
        assert fact in page
    assert "La partida más reñida" in text(visitor, f"/t/{event.slug}/share/?lang=es")
    assert "La partida més renyida" in text(visitor, f"/t/{event.slug}/share/?lang=ca")


def test_diplomas_say_only_what_is_final(db, desk):
    event = TournamentFactory(pairs=[*PAIRS, "Quinta"])
    address = f"/o/{event.slug}/print/diplomas/"
    assert "no podium yet" in text(desk, address)
    assert "For taking part Ñoños & <Cía> 🃏 Zoe d'Alòs Marcel·lí" in text(desk, f"{address}?pair=1")
    play_ready(event)
    assert re.findall('honour">([^<]+)', source(desk, address)) == [
        "Champions",
        "Runners-up",
        "Third place",
        "Third place",
    ]
    assert "Place 5 Quinta" in text(desk, f"{address}?pair=5")


def test_a_picture_says_what_is_no_plain_result(db, visitor, desk):
    event = TournamentFactory(game="cuarenta", pairs=PAIRS, stages=[{"third_place": True}])
    enter(match_of(event, PAIRS[0].name), "parcial 40-8")
    enter(match_of(event, LONG), "ausente B")
    final = match_of(event, LONG, PAIRS[0].name)
    enter(final, "resultado 2-0", scorer=Scorer("Mesa 1", is_player=True))
    assert all(note in drawn(event, "stage-1") for note in ("zapatería", "incomparecencia", "Por confirmar"))
    assert "Tercer puesto" in drawn(event, "round-1-2")
    assert re.search("og:description[^>]*To be confirmed", source(visitor, final.get_absolute_url()))
    assert "(by zapatería)" in text(visitor, f"/t/{event.slug}/share/")


def test_before_the_draw_the_events_picture_is_an_invitation(db, desk):
    details = {"venue": "Casa barrial de La Tola", "signup_is_open": True, "is_public": False}
    event = TournamentFactory(drawn=False, **details)
    page = text(desk, f"/t/{event.slug}/share/event/")
    assert all(
        each in page for each in ("Where: Casa barrial de La Tola Sign up your pair", "This tournament is private")
    )
    assert "La Tola" in drawn(event, "event")


def test_a_shared_swiss_round_names_its_bye(db, visitor):
    event = TournamentFactory(pairs=5, stages=[{"format": "swiss"}])
    assert "Resting this round: P5" in text(visitor, f"/t/{event.slug}/share/round-1-1/")
    assert "P5" in drawn(event, "round-1-1")


@pytest.mark.parametrize("pairs", [2, 4, 12])
def test_a_shared_double_elimination_goes_on_to_its_grand_final(db, visitor, pairs):
    event = TournamentFactory(pairs=pairs, stages=[{"format": "double_elimination"}])
    assert "Gran final" not in drawn(event, "stage-1")
    play_ready(event)
    assert "Gran final" in drawn(event, "stage-1")
    translation.activate("en")
    assert subject_of(event, "stage-1").lines[-1] == "Grand final: P1 2-0 P2"


def test_the_chronicle_follows_a_correction_that_leaves_the_score(db, visitor):
    event = TournamentFactory(game="cuarenta", pairs=2)
    sheet = enter(match_of(event, "P1"), "marcador 4-30", "caida A", "parcial 40-36", "parcial 40-20").sheet
    assert "from 26 behind" in text(visitor, f"/t/{event.slug}/share/")
    log.correct(sheet, log.Correction("mended", "amend", 1, "marcador 14-30"), ORGANIZER)
    assert "from 16 behind" in text(visitor, f"/t/{event.slug}/share/")


def test_a_name_that_the_fonts_cannot_write_is_drawn_as_its_pairs_number(db):
    names = ["李明 / 王芳", "🔥🔥", "محمد y Ana", "Los 🔥 Ñaños", "Jose\u0301 Łukasz"]
    event = TournamentFactory(pairs=names, stages=[{"format": "swiss"}])
    play_ready(event)
    for key in ("standings", "round-1-1"):
        picture = drawn(event, key)
        assert sorted(re.findall(r"Pareja (\d)", picture)) == ["1", "2", "3"], key
        assert ("Los Ñaños" in picture, "José Łukasz" in picture) == (True, True)
        assert not set(picture) & set("李🔥م")
        assert names[0] in subject_of(event, key).text("")


def test_champions_in_another_script_are_drawn_as_their_number(db):
    event = TournamentFactory(pairs=[Pair("龍", ("李明", "Ana")), "虎"])
    play_ready(event)
    assert "Pareja 1 Ana Subcampeones: Pareja 2" in drawn(event, "event")


def test_a_white_logo_shows_in_a_picture(event):
    logo = Image.new("RGBA", (96, 96))
    logo.paste("white", (24, 24, 72, 72))
    logo.save(file := io.BytesIO(), "PNG")
    scene = replace(subject_of(event, "event").scene, logo=thumbnail(file.getvalue()))
    tile = Image.open(io.BytesIO(as_png(scene.svg))).convert("L").crop((1062, 26, 1142, 106))
    assert (tile.getextrema()[0] < 200, tile.getpixel((40, 40))) == (True, 255)
