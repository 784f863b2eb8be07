"""What a published copy holds."""

import re
from functools import partial
from posixpath import dirname

import pytest
from django.http import HttpResponse
from django.urls import path

from scoring.pairs.services.links import make_missing_links
from tests.circuits import MARIA, PEP, circuit, edition, player
from tests.factories import TournamentFactory, enter, judge_client, play_ready, summaries
from tests.leagues import league, paste
from tests.pictures import picture_file
from tests.published_copies import links_of, pages_of, published_copy, words_of
from tests.refusals import refused
from tournament.core.selectors.published import needs_a_server
from tournament.event.services import set_picture
from tournament.models import PairLink, Tournament
from tournament.pages.publishing.selectors.contents import Contents
from tournament.pages.publishing.selectors.links import with_relative_links
from tournament.pages.publishing.selectors.names import file_name, tidy_address
from tournament.pages.publishing.selectors.publication import publication_of
from tournament.pages.publishing.services import pages
from tournament.project.urls import urlpatterns
from tournament.rosters.roster import Pair
from tournament.series.services.identities import set_hidden
from tournament.stages.services import drafts, draws

pytestmark = pytest.mark.django_db

PHONE, DOCUMENT, CONTACT = "0991234567", "1712345678", "Amparo, 600 111 222"
NAMES = ["María Fernanda Guamán / José Luis Andrade", "Els Col·legues", '<i>"Ñoños" & href="/o/"', "Zoe d'Alòs"]
NOT_FOUND = "There is no such page"


def championship(**settings):
    """Returns a tournament whose groups are played, and whose final has begun."""
    pairs = [Pair(name, phone=PHONE, document=DOCUMENT) for name in NAMES]
    stages = [{"format": "groups", "advance": 2}, {}]
    tournament = TournamentFactory(pairs=pairs, tables=2, stages=stages, contact=CONTACT, **settings)
    set_picture(tournament, "logo", "Falla", picture_file(), "owner")
    play_ready(tournament)
    draws.advance(tournament, "owner")
    enter(summaries(tournament, state="ready")[0], "gana A")
    return tournament


def dated_league():
    tournament = league()
    paste(tournament, "1;15/01/2027 21:30;Casal;P1;P2")
    play_ready(tournament, round__number=2)
    return tournament


def played(pairs, **stage):
    tournament = TournamentFactory(game="cuarenta", pairs=pairs, stages=[stage])
    play_ready(tournament)
    return tournament


def series_of_two():
    series = circuit()
    edition(series, slug="falles", season="2026")
    edition(series, slug="sant-joan", result=None)
    return series


EVENTS = {
    "championship": championship,
    "league": dated_league,
    "double elimination": lambda: played(19, format="double_elimination"),
    "swiss": lambda: played(7, format="swiss"),
    "no draw": lambda: TournamentFactory(drawn=False, signup_is_open=True),
    "series": series_of_two,
    "empty series": circuit,
}


@pytest.mark.parametrize("kind", EVENTS)
def test_every_link_leads_to_a_file_and_nothing_needs_a_server(kind, visitor):
    files = published_copy(EVENTS[kind]())
    reached = {"index.html"}
    assert NOT_FOUND in visitor.get("/t/nowhere/").text
    for name, page in pages_of(files).items():
        reached |= links_of(name, page)
        assert not re.search(rf"<form| hx-|htmx|live\.js|testserver|127\.0\.0\.1|<i>\"|{NOT_FOUND}", page), name
        assert "It does not update" in page, name
    assert reached == set(files)
    assert [name for name in files if not re.fullmatch(r"[a-z0-9_/-]{1,120}\.[a-z0-9]+", name)] == []
    sheets = {name: content.decode() for name, content in files.items() if name.endswith(".css")}
    fonts = [f"{dirname(name)}/{url}" for name, css in sheets.items() for url in re.findall(r'url\("([^":]*)"', css)]
    assert [files[name][:4] for name in fonts] == [b"wOF2"] * 3


def test_it_has_every_pair_match_and_acta(visitor):
    tournament = championship()
    files = published_copy(tournament)
    assert all(NAMES[number - 1] in words_of(files[f"pairs/{number}.html"]) for number in range(1, 5))
    for match in summaries(tournament):
        assert match.a.name in words_of(files[f"matches/{match.id}.html"])
        acta = visitor.get(f"/t/{tournament.slug}/matches/{match.id}/acta.txt")
        assert files[f"matches/{match.id}_acta.txt"] == acta.content
    for name in ("standings.csv", "results.csv"):
        assert files[name] == visitor.get(f"/t/{tournament.slug}/{name}").content
    assert {"share/event.png", "share/stage-2.png", "share/table-1.png"} <= set(files)
    assert picture_file()[:4] in [content[:4] for name, content in files.items() if name.startswith("pictures/")]


def test_it_says_that_a_match_was_unfinished_and_never_that_it_is_live():
    tournament = championship()
    before = words_of(published_copy(tournament)["index.html"])
    assert set(re.findall("had not finished|Unfinished|Live", before)) == {"had not finished", "Unfinished"}
    enter(summaries(tournament, state="live")[0], "resultado 2-0")
    after = words_of(published_copy(tournament)["index.html"])
    assert ("had not finished" in after, f"Champions {NAMES[0]}" in after) == (False, True)


def test_nothing_private_is_in_it_and_a_private_tournament_gives_the_same_files(time_machine):
    time_machine.move_to("2027-03-19 20:00", tick=False)
    tournament = championship(announcement="La clave del wifi es paella")
    make_missing_links(tournament)
    links = [judge_client(tournament).link, *PairLink.objects.all()]
    secrets = [PHONE, DOCUMENT, CONTACT, "paella", *(link.get_absolute_url().strip("/") for link in links)]
    secrets += [str(key) for key in tournament.sheets.values_list("key", flat=True)]
    public = published_copy(tournament)
    assert [each for each in secrets for content in public.values() if each.encode() in content] == []
    Tournament.objects.update(is_public=False)
    private = published_copy(tournament)
    unlisted = b'<meta name="robots" content="noindex">'
    assert {name: content.replace(unlisted, b"") for name, content in private.items()} == public


def test_a_draft_is_not_in_it():
    tournament = TournamentFactory(drawn=False)
    drafts.draft(tournament.stages.get(), "owner")
    files = published_copy(tournament)
    assert "The draw had not been made." in words_of(files["index.html"])
    assert [name for name in files if name.startswith(("matches/", "stages/"))] == []


def test_a_series_leaves_out_private_tournaments_and_hidden_players():
    series = series_of_two()
    edition(series, [("Secreta Una", "Secreta Dos"), (MARIA, PEP)], slug="privat", name="Privat", is_public=False)
    set_hidden(player(series, PEP), True)
    files = published_copy(series)
    assert {"t/falles.html", "t/sant-joan.html", f"players/{player(series, MARIA).pk}.html"} <= set(files)
    assert [name for name, content in files.items() if b"Secreta" in content or b"Privat" in content] == []
    assert [name for name, page in pages_of(files).items() if PEP in page and not name.startswith("t/")] == []


def test_it_is_in_the_tournaments_language_unless_another_is_asked_for():
    tournament = TournamentFactory(language="ca")
    for asked, language in (("", "ca"), ("es", "es")):
        assert all(f'<html lang="{language}"' in page for page in pages_of(published_copy(tournament, asked)).values())
    with refused("unknown_language", 422):
        publication_of(tournament, "fr")


def test_told_its_address_each_page_has_a_preview_that_is_one_of_its_files():
    tournament = championship()
    assert not any("og:image" in page for page in pages_of(published_copy(tournament)).values())
    files = published_copy(tournament, address=" https://example.org/festes/índex/index.html ")
    top = "https://example.org/festes/%C3%ADndex/"
    previews = {link for page in pages_of(files).values() for link in re.findall(r'og:image" content="([^"]*)', page)}
    assert len(previews) > 3
    assert {link.removeprefix(top) for link in previews} <= set(files)
    assert f'content="{top}pairs/2.html"' in files["pairs/2.html"].decode()


@pytest.mark.parametrize(
    "address", ["example.org", "ftp://example.org/", "https://a:b@example.org/", "https://a.org/?x"]
)
def test_an_address_must_be_that_of_a_folder(address):
    with refused("bad_address", 422):
        publication_of(TournamentFactory(drawn=False), address=address)


def test_progress_only_rises():
    shares = []
    published_copy(championship(), on_progress=shares.append)
    assert (shares == sorted(shares), shares[0] < 0.1, shares[-1] > 0.9) == (True, True, True)


def test_a_series_that_never_holds_still_is_refused(monkeypatch):
    monkeypatch.setattr(pages, "_stamp", lambda event: object())
    with refused("never_still", 503):
        published_copy(circuit())


def test_names_stay_apart_and_valid_on_windows():
    addresses = ["t/Copa/", "t/copa/", "t/con/", "t/aux/pairs/", "ranking/?season=2026/27", "ranking/?season=2026-27"]
    addresses += [f"t/{'a' * 50}/", f"t/{'a' * 49}b/", "ranking/?season=Ñ:*", "ranking/?season=.."]
    names = [file_name(tidy_address(address)) for address in addresses]
    assert len(set(names)) == len(addresses)
    assert all(re.fullmatch(r"[a-z0-9_/-]{1,60}\.html", name) for name in names)
    assert not any(re.search(r"/(con|aux)[/.]", name) for name in names)
    assert tidy_address("/x/?round=2&lang=ca&page=1&part=a") == "/x/?part=a&round=2"


def test_a_new_public_page_is_in_it_unless_it_needs_a_server(settings):
    def view(request, slug):
        return HttpResponse()

    new = [path("t/<slug>/new/", view), path("t/<slug>/chat/", needs_a_server(partial(view)))]
    settings.ROOT_URLCONF = (*new, *urlpatterns)
    contents = Contents(TournamentFactory(slug="cup"))
    found = [contents.name_of(f"/t/cup/{page}/") for page in ("new", "chat", "hall", "signup", "nowhere")]
    assert found == ["new.html", None, None, None, None]


def test_links_are_found_however_they_are_written_and_text_is_left_alone():
    page = """<p>href="/a/"</p><a HREF='/a/?x=1&amp;y=2'>A</a><a href=/b/>B</a>"""
    page += """<a id="c" class="small button" href="/b/">C</a>"""
    rewritten = with_relative_links(page, "/", "in/index.html", {"/a/?x=1&y=2": "a.html"}.get)
    assert '<body><p>href="/a/"</p><a href="../a.html">A</a><a>B</a></body>' in rewritten
