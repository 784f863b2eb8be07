"""Pictures, from a program."""

import pytest

from tests.factories import TournamentFactory
from tests.pictures import picture_body
from tournament.models import Picture, Tournament

PICTURES = "/tournaments/copa/pictures"


@pytest.fixture(autouse=True)
def copa(owner):
    return TournamentFactory(slug="copa", pairs=2, drawn=False)


def test_a_picture_is_set_replaced_and_removed(api, visitor):
    first = api("put", PICTURES, picture_body("crest", "Falla Plaça del Pilar")).json()
    assert api("put", PICTURES, picture_body("crest", "Falla Plaça del Pilar")).json() == first
    assert visitor.get(first["url"])["Content-Type"] == "image/png"
    second = api("put", PICTURES, picture_body("crest", "falla placa del pilar", "blue")).json()
    assert visitor.get(f"/api/v1{PICTURES}").json() == [second]
    address = f"{PICTURES}/{second['id']}"
    for seen in (first["digest"], "%00"):
        assert api("delete", f"{address}?seen={seen}").json()["code"] == "stale"
    assert [api("delete", address).status_code for _time in range(2)] == [204, 404]
    assert api("get", PICTURES).json() == []


def test_a_sponsor_may_have_only_its_name(api, visitor):
    assert api("put", PICTURES, {"kind": "sponsor", "name": "Bar Àngel"}).json()["url"] is None
    assert "Bar Àngel" in visitor.get("/t/copa/").text


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"kind": "logo"}, "invalid"),
        (picture_body("crest", " "), "invalid"),
        (picture_body("logo", "A second logo"), "invalid"),
        ({"kind": "logo", "data": "abcde"}, "invalid"),
        ({"kind": "logo", "data": "año"}, "invalid"),
        ({"kind": "logo", "data": ""}, "not_a_picture"),
        ({"kind": "logo", "data": "PHN2Zy8+"}, "not_a_picture"),
    ],
)
def test_a_slip_is_refused_and_stores_nothing(api, body, code):
    reply = api("put", PICTURES, body)
    assert (reply.status_code, reply.json()["code"], Picture.objects.count()) == (422, code, 0)


def test_a_refusal_names_its_fields(api):
    assert list(api("put", PICTURES, {"kind": "crest"}).json()["fields"]) == ["name", "data"]


def test_pictures_are_as_private_as_their_tournament_and_belong_to_it(api, visitor):
    logo = api("put", PICTURES, picture_body("logo")).json()
    assert visitor.put(f"/api/v1{PICTURES}", picture_body("logo"), "application/json").status_code == 401
    assert api("delete", f"/tournaments/{TournamentFactory().slug}/pictures/{logo['id']}").status_code == 404
    Tournament.objects.update(is_public=False)
    assert (visitor.get(f"/api/v1{PICTURES}").status_code, api("get", PICTURES).json()) == (404, [logo])
