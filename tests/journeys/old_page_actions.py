"""Gives the state machine pages that an organizer opens, and sends after any number of other changes."""

import re
from html import unescape

from django.utils import translation

from scoring.sheets.services.paper_results import add_points, enter_result, undo_result
from tests.factories import ORGANIZER, summaries
from tests.forms import forms_in
from tournament.models import Match, Tournament
from tournament.setup.services.tournaments import save_settings
from tournament.stages.services import draw_edits

OLD_PAGE_ACTIONS = {"leave_a_page_open": 5, "send_an_old_page": 6, "type_over_a_new_seating": 5, "save_old_settings": 2}
OLD_PAGE_ACTIONS |= {"tap_and_think_again": 4, "change_who_scores": 1}
MAX_OPEN = 6


class OldPageActions:
    open_forms = ()  # each with the text of its page

    def visit(self, page):
        return self.organizers_browser().get(f"/o/{self.tournament.slug}/{page}")

    def keep_open(self, response):
        forms = [form for form in forms_in(response) if form.buttons and form.address.startswith("/o/")]
        kept = [(form, unescape(response.text)) for form in self.chance.sample(forms, min(2, len(forms)))]
        self.open_forms = [*self.open_forms, *kept][-MAX_OPEN:]

    def leave_a_page_open(self):
        stage, match = self.any_stage().number, self.any_summary()
        pages = ["", "week/", "stages/", f"stages/{stage}/", f"stages/{stage}/", f"stages/{stage}/edit/"]
        response = self.visit(self.chance.choice([*pages, *([f"matches/{match.id}/"] if match else [])]))
        if response.status_code == 200:
            self.keep_open(response)

    def send_an_old_page(self):
        """Presses any button of an old page.

        It may void only what it named, and a question that it leads to is left open in turn.
        """
        if not self.open_forms:
            self.leave_a_page_open()
        if not self.open_forms:
            return
        form, page = self.chance.choice(self.open_forms)
        with translation.override("en"):
            named = [each.id for each in summaries(self.tournament) if "confirmed" in form.values and str(each) in page]

        named += [int(pk) for pk in re.findall(r"/matches/(\d+)/(?:result|undo)/", form.address)]

        def send(_consent):
            response = form.send(self.organizers_browser(), self.chance.choice(list(form.buttons)), follow=False)
            assert response.status_code in (200, 302, 404, 409)
            if response.status_code == 200:
                self.keep_open(response)

        self.attempt(send, named, walkovers_in=list(self.tournament.stages.values_list("pk", flat=True)))

    def tap_and_think_again(self):
        """Taps a result, and then adds its points or undoes it."""
        if not (summary := self.any_summary(state="ready", has_play=False)):
            return
        match, browser = Match.objects.get(pk=summary.id), self.organizers_browser()
        key = self.chance.choice(["resultado 2-0", "resultado 1-2", "ausente B"])
        address = f"/o/{self.tournament.slug}/matches/{match.pk}/result/"
        self.attempt(lambda _consent: browser.post(address, {f"tap-{match.pk}": key}), [match.pk])
        target = summary.rules.target
        second_thought = self.chance.choice(
            [
                lambda consent: undo_result(match, None, ORGANIZER, consent),
                lambda _consent: add_points(match, [(target, 2), (target, 4)], None, ORGANIZER),
            ]
        )
        self.attempt(second_thought, [match.pk])

    def change_who_scores(self):
        tournament = Tournament.objects.get(pk=self.tournament.pk)
        tournament.scored_by = self.chance.choice(Tournament.ScoredBy.values)
        self.attempt(lambda _consent: save_settings(tournament, "owner", fields=["scored_by"]))

    def type_over_a_new_seating(self):
        """Types a result for the pairs that a page showed, after one of them has lost its seat."""
        seen = self.any_summary(state="ready", has_play=False)
        forms = [
            form for form in forms_in(self.visit("matches/?show=all")) if seen and f"result-{seen.id}" in form.values
        ]
        if not forms:
            return
        feeders = summaries(self.tournament, stage=seen.stage, number=seen.a.fed_by or 0, state="done", has_play=True)
        if feeders:
            feeder, turned = Match.objects.get(pk=feeders[0].id), "0-2" if feeders[0].winner == "A" else "2-0"
            self.attempt(
                lambda consent: enter_result(feeder, turned, None, ORGANIZER, again=True, consent=consent), [feeder.pk]
            )
        else:
            one = self.tournament.entrants.get(pk=seen.a.entrant_id)
            other = self.chance.choice(self.tournament.entrants.exclude(pk=one.pk))
            self.attempt(lambda _consent: draw_edits.swap(seen.stage, one, other, "owner"))
        self.attempt(lambda _consent: forms[0].send(self.organizers_browser(), **{f"result-{seen.id}": "2-0"}))
        for now in summaries(self.tournament, pk=seen.id, has_play=True):
            assert (now.a.number, now.b.number) == (seen.a.number, seen.b.number), "a result went to other pairs"

    def save_old_settings(self):
        """Saves the settings after another tab has changed one, which must not be changed back."""
        [form] = [form for form in forms_in(self.visit("settings/")) if "time_zone" in form.values]
        self.tournament.shows_chances = not self.tournament.shows_chances
        self.attempt(lambda _consent: save_settings(self.tournament, "owner", fields=["shows_chances"]), must_work=True)
        expected = self.tournament.shows_chances
        self.attempt(lambda _consent: form.send(self.organizers_browser(), name=f"Campionat {self.steps}"))
        assert Tournament.objects.get(pk=self.tournament.pk).shows_chances == expected
