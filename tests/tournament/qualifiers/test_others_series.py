import pytest

from tests.circuits import PEP, circuit, edition, player
from tests.factories import TournamentFactory, UserFactory
from tournament.models import Series, Split
from tournament.qualifiers.selectors.asks import PlacesRequest
from tournament.qualifiers.selectors.places import FINAL_RANKING, Place
from tournament.qualifiers.services.bringing import bring_in
from tournament.series.services import identities


@pytest.mark.parametrize(("username", "written"), [("owner", 1), ("stranger", 0)])
def test_pulling_qualifiers_writes_in_a_series_only_for_its_organizer(owner, username, written):
    series = circuit()
    edition(series, season="2026")
    source = edition(series)
    identities.split(player(series, PEP), [each.pk for each in source.entrants.all() if PEP in each.players])
    user, before = UserFactory(username=username), (Split.objects.count(), Series.objects.get().revision)
    source.refresh_from_db()
    ask = PlacesRequest(source, places=[Place(FINAL_RANKING, place) for place in (1, 2, 3, 4)])
    bring_in(TournamentFactory(owner=user, pairs=0, drawn=False), [ask], user)
    assert (Split.objects.count() - before[0], Series.objects.get().revision != before[1]) == (written, bool(written))
