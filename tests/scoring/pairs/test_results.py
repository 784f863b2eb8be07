"""Two pairs report, confirm and dispute a result, and the secretary has the last word."""

import pytest

from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import enter, match_of
from tests.forms import press
from tests.reading import text
from tests.scoring.pairs.conftest import ALOS, MERCE, NANOS, PILAR
from tests.tablets import TabletClient
from tournament.entrants.services.withdrawals import withdraw
from tournament.models import Tournament

CONFIRM = "That is right: confirm it"


def standing(league):
    match = match_of(league, PILAR, ALOS)
    return "counts" if match.state == "done" else "awaits" if match.awaits_confirmation else "open"


def games(league):
    match = match_of(league, PILAR, ALOS)
    return match.games_a, match.games_b


def week(api, league):
    found = api("get", f"/tournaments/{league.slug}/week").json()
    match = match_of(league, PILAR, ALOS).pk
    return {name: each for name, listed in found.items() for each in listed if each["id"] == match}


@pytest.fixture
def two_suffice(league):
    Tournament.objects.update(two_pairs_suffice=True)


def test_both_pairs_word_waits_for_the_secretary(league, phones, desk):
    phones[PILAR].report(ALOS, "2-1")
    assert "Waiting for your answer" in text(phones[ALOS].client, phones[ALOS].home)
    assert "Waiting for your answer" not in text(phones[PILAR].client, phones[PILAR].home)
    assert "Both pairs agree" in phones[ALOS].press(PILAR, CONFIRM).text
    assert standing(league) == "awaits"
    press(desk, desk.get(f"/o/{league.slug}/week/"), "Confirm 2-1")
    assert (standing(league), games(league)) == ("counts", (2, 1))


def test_both_pairs_word_may_be_enough(league, phones, two_suffice):
    phones[PILAR].report(ALOS, "2-1")
    page = phones[ALOS].open(PILAR)
    assert standing(league) == "awaits"
    for _twice in range(2):
        assert "notice error" not in press(phones[ALOS].client, page, CONFIRM).text
    assert standing(league) == "counts"


def test_a_pair_cannot_confirm_its_own_report(league, phones, two_suffice):
    assert CONFIRM not in phones[PILAR].report(ALOS, "2-0").text
    phones[PILAR].client.post(phones[PILAR].address(ALOS), {"action": "confirm"})
    assert standing(league) == "awaits"


def test_a_confirmation_is_of_the_result_that_was_seen(league, phones, two_suffice):
    phones[PILAR].report(ALOS, "1-2")
    old_page = phones[ALOS].open(PILAR)
    phones[PILAR].report(ALOS, "2-1")
    assert "has changed since" in press(phones[ALOS].client, old_page, CONFIRM).text
    assert standing(league) == "awaits"


def test_a_changed_result_has_to_be_confirmed_again(league, phones, api):
    phones[PILAR].report(ALOS, "1-2")
    phones[ALOS].press(PILAR, CONFIRM)
    phones[PILAR].report(ALOS, "2-1")
    assert len(week(api, league)["awaiting"]["yet_to_answer"]) == 1


def test_when_both_report_at_once_the_second_is_shown_the_first(league, phones):
    page = phones[ALOS].open(PILAR)
    phones[PILAR].report(ALOS, "2-0")
    answer = press(phones[ALOS].client, page, "Send", typed="0-2").text
    assert games(league) == (2, 0)
    assert "“0-2”" in answer
    assert CONFIRM in answer


def test_a_dispute_stays_until_its_result_is_put_right(league, phones, api, two_suffice):
    phones[PILAR].report(ALOS, "2-0")
    phones[ALOS].press(PILAR, "Dispute it", reason="Vam guanyar una cama")
    assert week(api, league)["disputed"]["dispute"] == f"{ALOS}: Vam guanyar una cama"
    phones[PILAR].report(ALOS, "2-1")
    assert week(api, league)["awaiting"]["dispute"] == ""
    phones[ALOS].press(PILAR, CONFIRM)
    assert (standing(league), list(week(api, league))) == ("counts", ["played"])


def test_the_secretary_overrules(league, phones, desk):
    phones[PILAR].report(ALOS, "2-0")
    phones[ALOS].press(PILAR, "Dispute it", reason="Va ser al revés")
    old_page = phones[PILAR].open(ALOS)
    press(
        desk, desk.get(f"/o/{league.slug}/week/"), "Overrule", **{f"result-{match_of(league, PILAR, ALOS).pk}": "0-2"}
    )
    press(phones[PILAR].client, old_page, "Send", typed="2-1")
    assert (standing(league), games(league)) == ("counts", (0, 2))


def test_a_bad_result_keeps_what_was_typed(league, phones):
    assert 'value="24-24"' in phones[PILAR].report(ALOS, "24-24").text
    assert standing(league) == "open"


def test_a_report_outlasts_a_withdrawal_but_none_follows_one(league, phones, two_suffice):
    phones[PILAR].report(ALOS, "2-1")
    old_page = phones[NANOS].open(PILAR)
    withdraw(phones[PILAR].entrant, "owner")
    phones[ALOS].press(PILAR, CONFIRM)
    assert (standing(league), games(league)) == ("counts", (2, 1))
    assert "has withdrawn" in press(phones[NANOS].client, old_page, "Send", typed="2-1").text


def test_a_match_scored_on_the_tablet_goes_to_the_rival(league, phones, two_suffice):
    tablet = TabletClient(phones[PILAR].client, f"{phones[PILAR].address(ALOS)}score/")
    tablet.tap("gana A", "resultado 2-0")
    assert (standing(league), tablet.copy["awaits_confirmation"]) == ("awaits", True)
    assert phones[PILAR].client.get(tablet.copy["list_page"]).url == phones[PILAR].home
    assert tablet.post(tablet.copy["neighbours"], {"held": {}, "engine": "ready"}).json()["sheets"] == []
    phones[ALOS].press(PILAR, CONFIRM)
    assert standing(league) == "counts"
    assert tablet.tap("deshacer")["refusal"]["code"] == "confirmed"


def test_a_link_reaches_only_its_own_matches(league, phones):
    pilar, other = phones[PILAR], match_of(league, NANOS, MERCE)
    sheet = enter(other, "gana A").sheet.get_absolute_url()
    tablet = TabletClient(pilar.client, f"{pilar.address(ALOS)}score/")
    assert pilar.client.get(f"{pilar.home}{other.pk}/").status_code == 404
    assert pilar.client.get(f"{pilar.home}{other.pk}/score/").status_code == 404
    assert tablet.post(f"{sheet}sync/", {"held": {}, "taps": []}).status_code == 403
    assert pilar.client.get(f"{sheet}log/").status_code == 403
    assert pilar.client.post(f"/judge/{league.slug}/{other.pk}/result/", {"typed": "2-0"}).status_code == 403


def test_one_phone_scores_for_each_pair_whose_link_it_has(league, phones):
    client = phones[PILAR].client
    first = TabletClient(client, f"{phones[PILAR].address(ALOS)}score/")
    TabletClient(client, f"{phones[NANOS].address(MERCE)}score/")
    first.tap("gana A")
    assert match_of(league, PILAR, ALOS).sheets.get().log.get().author == PILAR


@pytest.mark.parametrize("action", ["revoke", "renew", "switch off"])
def test_a_link_that_has_ended_lets_nobody_in(league, phones, api, action):
    pilar = phones[PILAR]
    tablet = TabletClient(pilar.client, f"{pilar.address(ALOS)}score/")
    if action == "switch off":
        Tournament.objects.update(players_keep_score=False)
    else:
        link = api("post", f"/tournaments/{league.slug}/pair-links/{pilar.entrant.number}/{action}").json()[0]["link"]
        assert pilar.client.get(link).status_code == 200 if action == "renew" else link is None
    assert pilar.client.get(pilar.home).status_code == 403
    assert tablet.tap("gana A")["code"] == "no_access"


def test_an_export_keeps_a_dispute_and_no_link(league, phones, api, owner):
    phones[PILAR].report(ALOS, "2-0")
    phones[ALOS].press(PILAR, "Dispute it", reason="Va ser 2-1")
    exported = export_tournament(league)
    copy = import_tournament(exported, owner).tournament
    assert week(api, copy)["disputed"] | {"id": 0} == week(api, league)["disputed"] | {"id": 0}
    assert phones[PILAR].entrant.links.get().generation not in str(exported)


def test_a_pair_names_its_own_players_until_the_result_counts(league, phones):
    match = match_of(league, PILAR, ALOS)
    boxes = {f"player_{side}{place}": f"Núria {side}{place}" for side in "AB" for place in (1, 2)}
    old_page = phones[PILAR].press(ALOS, "Save who played", **boxes)
    recorded = {slot.entrant.name: slot.lineup for slot in match.slots.all()}
    assert (len(recorded[PILAR]["players"]), recorded[ALOS]) == (2, None)
    enter(match, "resultado 2-0")
    assert "counts already" in press(phones[PILAR].client, old_page, "Save who played").text


def test_a_substitute_goes_with_the_result_or_its_confirmation(league, phones, two_suffice):
    sides = {slot.entrant.name: slot.side for slot in match_of(league, PILAR, ALOS).slots.all()}
    boxes = {
        name: {f"player_{side}{place}": f"Suplent {side}{place}" for place in (1, 2)} for name, side in sides.items()
    }
    assert "Suplent" in phones[PILAR].press(ALOS, "Send", typed="3-3", **boxes[PILAR]).text
    assert not match_of(league, PILAR, ALOS).slots.filter(lineup__isnull=False).exists()
    phones[PILAR].press(ALOS, "Send", typed="2-1", **boxes[PILAR])
    phones[ALOS].press(PILAR, CONFIRM, **boxes[ALOS])
    assert (standing(league), match_of(league, PILAR, ALOS).slots.filter(lineup__isnull=False).count()) == ("counts", 2)


def test_a_report_over_play_can_be_put_right_and_the_rivals_tablet_cannot_undo_it(league, phones):
    tablet = TabletClient(phones[PILAR].client, f"{phones[PILAR].address(ALOS)}score/")
    tablet.tap("gana A")
    assert "Put your result right" in phones[ALOS].report(PILAR, "0-2").text
    phones[ALOS].report(PILAR, "1-2")
    tablet.sync()
    assert (tablet.copy["lock"], tablet.tap("deshacer")["refusal"]["code"]) == ("confirmed", "reported")
    assert games(league) == (1, 2)


@pytest.mark.parametrize(("page", "button"), [("", "Confirm"), ("matches/{}/", "Confirm"), ("week/", "Confirm 2-0")])
def test_no_dispute_is_confirmed_unseen(league, phones, desk, page, button):
    phones[PILAR].report(ALOS, "2-0")
    address = f"/o/{league.slug}/{page.format(match_of(league, PILAR, ALOS).pk)}"
    old_page = desk.get(address)
    phones[ALOS].press(PILAR, "Dispute it", reason="El bar estava tancat")
    press(desk, old_page, button)
    assert (standing(league), "El bar estava tancat" in text(desk, address)) == ("awaits", True)
    press(desk, desk.get(address), button)
    assert standing(league) == "counts"
