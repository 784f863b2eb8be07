"""The desk on a phone: a result by one tap, who keeps score, and few taps to a published draw."""

import re
from datetime import timedelta
from html import unescape
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.factories import TournamentFactory, UserFactory, enter, judge_client, match_of, play_ready, summaries
from tests.forms import forms_in, press
from tests.reading import text
from tournament.core.selectors import site
from tournament.matches.selectors.matches import summary_of
from tournament.models import Tournament

NAMES = "\n".join(f"{number}. Els Col·legues {number}" for number in range(1, 13))


def copa(**settings):
    return TournamentFactory(**{"slug": "copa", "scored_by": "desk", **settings})


def keys(page, match):
    return re.findall(rf'name="tap-{match.id}" value="([^"]+)"', page.text)


def tap(client, page, match, key, **typed):
    assert key in keys(page, match)
    form = next(each for each in forms_in(page) if f"position-{match.id}" in each.values)
    return client.post(form.address, form.values | {f"tap-{match.id}": key} | typed, follow=True)


def title(page):
    return page.context["prompts"][0].title


def test_twelve_names_reach_a_published_draw_and_its_link_in_six_taps(desk):
    """Each link or button is a tap, and so is the box that the names are pasted in. Only the name is typed."""
    taps = []

    def follow(page, words):
        taps.append(words)
        links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
        address = unescape(next(address for address, inside in links if words in inside))
        return desk.get(page.request["PATH_INFO"] + address if address[0] == "?" else address)

    def main_button(page, **typed):
        form = next(
            each for each in forms_in(page) if any("primary" in b.get("class", "") for b in each.buttons.values())
        )
        [words] = [words for words, button in form.buttons.items() if "primary" in button.get("class", "")]
        taps.append(words)
        return form.send(desk, words, **typed)

    page = follow(follow(desk.get("/"), "New tournament"), "Truc")
    assert re.search(r'name="name"[^>]* autofocus', page.text)
    taps.append("the box for the pairs")
    page = main_button(page, name="Copa", text=NAMES)
    while "whatsapp://" not in page.text and len(taps) < 10:
        page = main_button(page)
    assert len(taps) <= 6, taps
    assert len(summaries(Tournament.objects.get())) == 11
    assert re.search(r'href="whatsapp://send\?text=[^"]*/t/copa/"', page.text)


def test_a_second_tap_on_create_loses_no_pasted_name(desk):
    page = desk.get("/new/?game=truc")
    for _tap in range(2):
        assert (
            "12 pairs, not stored yet" in press(desk, page, "Create, and add the pairs", name="Copa", text=NAMES).text
        )
    assert Tournament.objects.count() == 1


def test_a_private_tournament_offers_no_link(desk):
    copa(is_public=False)
    assert "whatsapp://" not in desk.get("/o/copa/").text


@pytest.mark.parametrize(
    ("games", "offered"), [("1", "1-0 0-1"), ("2", "2-0 2-1 0-2 1-2"), ("3", "3-0 3-1 3-2 0-3 1-3 2-3")]
)
def test_the_buttons_fit_the_match_s_length(desk, games, offered):
    match = summaries(copa(pairs=2, stages=[{"final_options": {"games_to_win": games}}]))[0]
    for page in ("", "matches/"):
        found = keys(desk.get(f"/o/copa/{page}"), match)
        assert [key.split()[1] for key in found if key.startswith("resultado")] == offered.split()
        assert (
            re.findall(r'value="resultado [^"]+">([^<]+)', desk.get(f"/o/copa/{page}").text)
            == 2 * offered.split()[: int(games)]
        )
        assert {"ausente A", "ausente B"} < set(found)


def test_games_already_played_narrow_the_buttons_and_outlast_an_undo(desk):
    match = match_of(copa(), "P1")
    enter(match, "parcial 24-10")
    page = desk.get("/o/copa/matches/")
    assert keys(page, match) == ["resultado 2-0", "resultado 2-1", "resultado 1-2"]
    press(desk, tap(desk, page, match, "resultado 1-2"), "Undo")
    assert (summary_of(match).games, summary_of(match).is_done) == ((1, 0), False)


@pytest.mark.parametrize("tables", [0, 1])
@pytest.mark.parametrize(("key", "winner"), [("resultado 1-2", "P4"), ("ausente A", "P4"), ("ausente B", "P1")])
def test_one_tap_is_a_result_and_one_more_undoes_it(desk, tables, key, winner):
    tournament = copa(tables=tables)
    match = match_of(tournament, "P1")
    page = tap(desk, desk.get("/o/copa/"), match, key)
    assert summaries(tournament)[-1].a.name == winner
    assert f"Won by {winner}" in page.text
    page = press(desk, page, "Undo")
    assert (summaries(tournament)[-1].a.name, summary_of(match).has_play) == (None, False)
    assert key in keys(page, match)


def test_an_old_page_neither_overwrites_a_result_nor_undoes_a_later_one(desk):
    match = match_of(copa(), "P1")
    old = desk.get("/o/copa/")
    saved = tap(desk, old, match, "resultado 2-0")
    assert "P1 2-0 P4: That match has a result already" in tap(desk, old, match, "resultado 0-2").text
    enter(match, "deshacer", "resultado 2-1")
    assert "Someone else has written" in press(desk, saved, "Undo").text
    assert summary_of(match).games == (2, 1)


def test_a_tap_says_who_goes_to_the_freed_table(desk):
    match = match_of(copa(tables=1), "P1")
    assert "Now to table 1: P2 – P3" in tap(desk, desk.get("/o/copa/"), match, "resultado 2-0").text


def test_added_points_lead_back_to_the_desk_and_are_not_undone_unasked(desk):
    match = match_of(copa(game="cuarenta"), "P1")
    saved = tap(desk, desk.get("/o/copa/"), match, "resultado 2-0")
    [link] = re.findall(r'href="([^"]+)#points"', saved.text)
    page = press(desk, desk.get(link), "Save the points", points=[40, 22, 40, 30])
    assert page.request["PATH_INFO"] == "/o/copa/"
    asking = press(desk, page, "Undo")
    assert ("40-22 · 40-30" in asking.text, summary_of(match).is_done) == (True, True)
    press(desk, asking, "Yes, go ahead")
    assert not summary_of(match).has_play


def test_a_late_pair_s_losses_are_named_and_undone_one_at_a_time(desk):
    match = match_of(copa(game="cuarenta", tables=1, grace_minutes=0), "P1")
    page = press(desk, desk.get("/o/copa/"), "Loses Chica 1")
    assert "P4 loses Chica 1" in page.text
    press(desk, page, "Undo")
    assert not summary_of(match).has_play
    page = press(desk, press(desk, desk.get("/o/copa/"), "Loses Chica 1"), "Loses the match")
    assert "Won by P1" in page.text
    press(desk, page, "Undo")
    assert (summary_of(match).games, summary_of(match).is_done) == ((1, 0), False)


@pytest.mark.parametrize("tables", [0, 1])
def test_a_game_lost_by_a_sanction_leaves_the_buttons(desk, tables):
    match = match_of(copa(tables=tables), "P1")
    enter(match, "sancion A Tarde")
    page = desk.get("/o/copa/")
    assert keys(page, match) == ["resultado 2-1", "resultado 0-2", "resultado 1-2"]
    assert "No table" not in page.text


def test_a_match_is_found_by_the_number_that_it_shows(desk):
    tournament = copa(pairs=8, stages=[{}, {"role": "consolation"}])
    play_ready(tournament)
    press(desk, press(desk, desk.get("/o/copa/stages/2/"), "Make the draw"), "Publish the draw")

    def found(query):
        return [row["summary"].label for row in desk.get("/o/copa/matches/", {"q": query}).context["rows"]]

    assert [found(each) for each in ("c1", "N.º C2", "Núm. 7", "No. 5")] == [["C1"], ["C2"], ["7"], ["5"]]
    assert "7" in found("7")


def test_the_week_takes_a_result_by_one_tap(desk):
    match = match_of(tournament := copa(), "P1")
    tournament.matches.update(starts_at=timezone.now() - timedelta(days=2))
    assert "resultado 1-2" in keys(desk.get("/o/copa/week/"), match)
    page = desk.post(
        f"/o/copa/matches/{match.id}/result/",
        {f"tap-{match.id}": "resultado 1-2", "next": "/o/copa/week/"},
        follow=True,
    )
    assert (page.request["PATH_INFO"], summary_of(match).games) == ("/o/copa/week/", (1, 2))
    page = press(desk, page, "Undo")
    assert not summary_of(match).has_play
    tap(desk, page, match, "resultado 2-1")  # as it is sent before the page's script has come
    assert summary_of(match).games == (2, 1)


def test_cancelling_a_second_tournament_of_one_name_keeps_the_names(desk):
    copa(name="Copa")
    asking = press(desk, desk.get("/new/?game=truc"), "Create, and add the pairs", name="Copa", text=NAMES)
    page = press(desk, asking, "Cancel")
    assert ("Els Col·legues 12" in page.text, Tournament.objects.count()) == (True, 1)
    assert "12 pairs, not stored yet" in press(desk, page, "Create, and add the pairs", name="Copa 2").text


def test_an_undo_asks_before_it_voids_later_play(desk):
    tournament = copa()
    saved = tap(desk, desk.get("/o/copa/"), match_of(tournament, "P1"), "resultado 2-0")
    play_ready(tournament)
    asking = press(desk, saved, "Undo")
    assert "Void these matches?" in asking.text
    assert summaries(tournament)[-1].is_done
    press(desk, asking, "Yes, go ahead")
    assert summaries(tournament)[-1].is_waiting


def test_a_tap_also_saves_what_was_typed_for_other_matches(desk):
    one, other, _final = summaries(tournament := copa())
    page = desk.get("/o/copa/matches/")
    refused = tap(desk, page, one, "resultado 2-0", **{f"result-{one.id}": "0-2"})
    assert 'value="0-2"' in refused.text
    tap(desk, refused, one, "resultado 2-0", **{f"result-{one.id}": "", f"result-{other.id}": "1-2"})
    assert [each.games for each in summaries(tournament)[:2]] == [(2, 0), (1, 2)]


def test_points_can_be_added_and_must_come_to_the_same_result(desk):
    match = match_of(copa(game="cuarenta"), "P1")
    assert "Add the points" in tap(desk, desk.get("/o/copa/"), match, "resultado 2-1").text
    page = desk.get(f"/o/copa/matches/{match.pk}/")
    for wrong in ([22, 40, 40, 30, 14, 40], [40, 22, 30, 40, "x", 14], [4, 2, 2, 4, 4, 2]):
        refused = press(desk, page, "Save the points", points=wrong)
        assert refused.context["error"]
        assert f'value="{wrong[0]}"' in refused.text
    press(desk, page, "Save the points", points=[40, 22, 30, 40, 40, 14])
    assert (summary_of(match).games, summary_of(match).points) == ((2, 1), (110, 76))


@pytest.mark.parametrize(
    ("answer", "step", "shown"),
    [
        ("I do, from paper", "When a match ends, tap its result", "Did not come"),
        ("The players, on their phones", "Send each pair its link, and play", "Pairs' private links"),
        ("Judges, with a tablet or a phone", "Give the judges their code, and play", "No tablet yet"),
    ],
)
def test_the_next_step_and_the_tables_follow_who_keeps_score(desk, answer, step, shown):
    copa(scored_by="", tables=2)
    asking = desk.get("/o/copa/")
    assert title(asking) == "Who keeps score?"
    assert title(press(desk, asking, answer)) == step
    page = text(desk, "/o/copa/")
    assert [each for each in ("Did not come", "Pairs' private links", "No tablet yet") if each in page] == [shown]
    assert Tournament.objects.get().players_keep_score == ("players" in answer)
    other = "I do, from paper" if "players" in answer else "The players, on their phones"
    assert title(press(desk, asking, other)) == step


def test_a_tournament_that_was_under_way_is_not_asked(desk):
    tournament = copa(scored_by="", tables=2)
    enter(summaries(tournament)[0], "resultado 2-0")
    assert title(desk.get("/o/copa/")) == "When a match ends, tap its result"
    tournament.tablets.create(device="x")
    assert "No tablet yet" in text(desk, "/o/copa/")
    assert judge_client(tournament).get("/judge/copa/").status_code == 200


def test_another_answer_in_the_settings_switches_the_pairs_links(desk):
    copa(scored_by="players")
    press(desk, desk.get("/o/copa/settings/"), "Save", scored_by="desk")
    assert not Tournament.objects.get().players_keep_score


def test_the_draw_is_made_by_one_press_unless_there_is_something_to_choose(desk):
    tournament = copa(drawn=False)
    old = desk.get("/o/copa/")
    tournament.entrants.filter(number=1).update(checked_in=True)
    assert "Make the draw" not in text(desk, "/o/copa/")
    tournament.entrants.update(checked_in=True)
    assert "Publish the draw" in press(desk, old, "Make the draw").text


def test_another_format_can_be_chosen_over_a_draft(desk):
    tournament = copa(drawn=False, pairs=8)
    press(desk, desk.get("/o/copa/"), "Make the draw")
    page = desk.get("/o/copa/stages/adviser/")
    assert page.text.count('class="format-picture"') == len(page.context["rows"]) >= 7
    assert "your list gives. Each pair plays at least 7 matches" in text(desk, "/o/copa/stages/adviser/")
    press(desk, page, "Work it out", shape="league")
    assert tournament.stages.get().system.has_groups


def test_it_has_not_ended_while_a_consolation_waits(desk):
    tournament = copa(pairs=8, stages=[{}, {"role": "consolation"}])
    play_ready(tournament)
    assert title(desk.get("/o/copa/")) == "“Consolation” is still to be played"
    assert "“Consolation” is still to be played" in text(desk, "/t/copa/")
    press(desk, press(desk, desk.get("/o/copa/stages/2/"), "Make the draw"), "Publish the draw")
    assert "“Consolation” is still to be played" in text(desk, "/t/copa/")
    play_ready(tournament)
    assert "still to be played" not in text(desk, "/t/copa/")
    assert title(desk.get("/o/copa/")) == "The tournament has ended"
    assert "Copy for next year" in text(desk, "/o/copa/")


@pytest.mark.parametrize(("has_window", "key"), [(True, "key"), (False, "key"), (False, "")])
def test_no_page_names_a_command_on_windows(visitor, client, settings, monkeypatch, has_window, key):
    monkeypatch.setattr(site, "sys", SimpleNamespace(platform="win32"))
    settings.HAS_WINDOW, settings.RUN_KEY = has_window, key
    owner = UserFactory(is_superuser=True, password=None)
    pages = [text(visitor, page) for page in ("/", "/login/", "/guide/organizer/")]
    client.force_login(owner)
    assert re.findall("tanteo (?:serve|password|restore)", " ".join([*pages, text(client, "/backup/")])) == []
    assert ("open the link for that" in pages[1]) == bool(key and not has_window)


def test_cancelling_a_second_league_of_one_name_keeps_its_sheet(desk):
    copa(name="Copa")
    sheet = "Jornada;Local;Visitante;Resultado\n1;Cantonet;La Traca;2-1"
    preview = press(desk, desk.get("/new/sheet/?game=truc"), "See the preview", name="Copa", text=sheet)
    page = press(desk, press(desk, preview, "Create this league"), "Cancel")
    assert (sheet in page.text, "Cancelled" in page.text, Tournament.objects.count()) == (True, True, 1)
    assert "Make another" in press(desk, page, "Create this league").text
