import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from scoring.actas.services import upload_acta
from scoring.models import Sheet
from tests.factories import TournamentFactory, match_of, summaries
from tests.servers import ROOT

ACTA = "game: cuarenta\nA: p1\nB: P4\nagreed: sin señas\n\nCaída A = 2\nparcial 40-22\nparcial 40-30\n"


@pytest.fixture
def match(db):
    return match_of(TournamentFactory(game="cuarenta"), "P1", "P4")


def upload(desk, match, **fields):
    return desk.post(reverse("upload_acta", args=[match.tournament.slug, match.pk]), fields, follow=True)


def test_a_windows_file_ends_the_match_and_downloads_again(desk, match):
    page = upload(desk, match, file=SimpleUploadedFile("a.acta", ACTA.replace("\n", "\r\n").encode("cp1252")))
    assert "Match to P1, 2-0" in page.text
    assert "Check that it is" not in page.text
    assert match_of(match.tournament, "P1").is_final
    assert match.tournament.events.last().action == "acta_uploaded"
    text = desk.get(reverse("download_acta", args=[match.tournament.slug, match.pk])).text
    assert text.endswith("agreed: sin señas\n\ncaida A = 2\nparcial 40-22\nparcial 40-30\n")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("\n" + ACTA.replace("= 2", "= 4"), "Line 7: Caída is worth 2, not 4"),
        ("game: truc\nresultado 2-0", "That acta is of Truc, and this match is of Cuarenta"),
        ("game: cuarenta\nronda: 4\nronda A", "with “ronda: 4”, and this match with “ronda: 2”"),
        ("game: cuarenta\nA: P4\nB: P1\nresultado 2-0", "the other way round"),
        ("game: cuarenta", "has no entries"),
        (ACTA + "nota " + "x" * 600, "at most 500 characters"),
    ],
    ids=["refusal", "game", "rules", "sides", "empty", "long"],
)
def test_a_refused_acta_enters_nothing_and_stays_in_the_box(desk, match, text, says):
    page = upload(desk, match, text=text)
    assert says in page.text
    assert f">\n{text}</textarea>" in page.text
    assert not Sheet.objects.exists()


def test_a_refused_file_is_put_in_the_box(desk, match):
    page = upload(desk, match, file=SimpleUploadedFile("a.acta", b"game: cuarenta\nbaile A"))
    assert "Line 2" in page.text
    assert "baile A</textarea>" in page.text


def test_other_names_are_taken_with_a_warning(desk, match):
    assert "It names Los Chullas." in upload(desk, match, text=ACTA.replace("p1", "Los Chullas")).text


def test_a_match_without_its_pairs_takes_none(desk, match):
    final = match.tournament.matches.get(is_final=True)
    address = reverse("upload_acta", args=[match.tournament.slug, final.pk])
    for page in (desk.get(address), upload(desk, final, text=ACTA)):
        assert "until both of its pairs are known" in page.text
    assert not Sheet.objects.exists()


def test_nothing_sent(desk, match):
    assert "Choose a file, or paste" in upload(desk, match, text=" ").text


def test_the_data_page_offers_the_unplayed_matches(desk, match):
    slug = match.tournament.slug
    assert reverse("upload_acta", args=[slug, match.pk]) in desk.get(reverse("data", args=[slug])).text


def test_an_acta_keeps_its_version_of_the_rules(db):
    tournament = TournamentFactory(game="cuarenta", preset="casera")
    for summary, version in zip(summaries(tournament, state="ready"), (1, 2), strict=True):
        text = f"game: cuarenta\npreset: casera\nrules_version: {version}\ndoble-ronda A"
        upload_acta(tournament.matches.get(pk=summary.id), text, "owner")
    assert [summary.games for summary in summaries(tournament)[:2]] == [(2, 0), (1, 0)]


def test_a_file_that_is_not_text_is_refused_in_words(desk):
    match = match_of(TournamentFactory(game="cuarenta"), "P1", "P4")
    picture = SimpleUploadedFile("a.acta", (ROOT / "docs/images/tanteo.png").read_bytes()[:4000])
    assert "That is not a text file." in upload(desk, match, file=picture).text
