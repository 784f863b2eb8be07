from scoring.demo.services import add_demo
from tests.reading import crawl, text
from tournament.models import Series


def test_every_link_of_the_demo_leads_to_a_page(owner, visitor, desk):
    truc, cuarenta, groups, league = (tournament for tournament, _link in add_demo(owner))
    assert "Vicenchu" in text(visitor, truc.get_absolute_url())
    assert "Se juega sin señas" in text(visitor, truc.matches.get(state="live").get_absolute_url())
    assert cuarenta.entrants.count() == 16
    assert "rest on 7 matches" in text(visitor, "/t/demo-cuarenta/statistics/")
    pages = crawl(visitor, groups)
    assert "Casal de Russafa" in pages["/t/demo-grups/calendar/"]
    assert "Best runners-up" in pages["/t/demo-grups/standings/"]
    assert "Ximo i Vicenteta" in pages["/t/demo-grups/standings/"]
    assert "goes to the foot of its table" in pages["/t/demo-grups/standings/"]
    assert "BEGIN:VEVENT" in pages["/t/demo-grups/pairs/1/calendar.ics"]
    assert "fora de termini" in crawl(visitor, league)[league.get_absolute_url()]
    assert "Disputed: 1 Awaiting confirmation: 1 Unfinished: 1 Overdue:" in " ".join(
        text(desk, "/o/demo-lliga/week/").split()
    )
    assert "Els Güelos" in text(visitor, "/t/demo-hivern/standings/")
    pages = crawl(visitor, Series.objects.get(slug="demo-circuito"))
    assert sum("/players/" in address and "Caídas" in page for address, page in pages.items()) >= 4
    assert "Segundo Guamán y Rosa Andrade" in pages["/s/demo-circuito/"]
    assert any("Hidden player" in page for page in pages.values())
    assert not any("Efraín" in page for page in pages.values())
    pair = ("demo-barrio/pairs/2/", "rosa@example.org")
    assert (pair[1] in desk.get(f"/o/{pair[0]}").text, pair[1] in visitor.get(f"/t/{pair[0]}").text) == (True, False)
    assert "Merge as “José García”" in text(desk, "/series/demo-circuito/who/")
    pages = crawl(visitor, Series.objects.get(name="Lliga de la Ribera"))
    assert "Segona" in pages["/s/lliga-de-la-ribera/"]
    assert "Pepe (2)" in pages["/s/lliga-de-la-ribera/ranking/"]
