"""Lets the state machine check that every page agrees on a match's status, and that no cache or poll hides a change."""

import re
from datetime import timedelta
from html import unescape

from django.test import Client
from django.utils import timezone, translation

from scoring.models import LogEntry
from scoring.pairs.selectors.week import week_of
from tests.factories import summaries
from tournament.core.cache import caches_off
from tournament.matches.selectors.matches import matches_being_played

CARD = re.compile(r'class="match is-(\w+)" id="\w*-(\d+)"')
DESK_ROW = re.compile(r'id="match-(\d+)">.*?<small>(.*?)</small>', re.DOTALL)
SECTIONS = {
    "disputed": "disputed",
    "reported": "awaiting",
    "stalled": "stalled",
    "overdue": "overdue",
    "live": "coming",
}
WORDS = {
    "live": {"Live"},
    "stalled": {"Unfinished", "Suspended"},
    "reported": {"To be confirmed"},
    "disputed": {"Disputed"},
    "postponed": {"Postponed"},
    "overdue": {"Overdue"},
}


def content_of(response):
    assert response.status_code == 200, response.request["PATH_INFO"]
    return re.sub(r'data-revision="\d+"', "", response.text)


class PageChecks:
    polled = None  # each fragment's last revision and content

    def check_the_pages(self):
        visitor = Client(headers={"Accept-Language": "en"})
        with translation.override("en"):
            listed = visitor.get(f"/api/v1/tournaments/{self.tournament.slug}/matches").json()
            statuses = {match["id"]: match["status"] for match in listed}
            fragments = self.check_polls(visitor, statuses)
            self.check_caches(visitor, fragments)
            self.check_statuses(statuses, fragments)

    def check_polls(self, visitor, statuses):
        """Checks that a fragment that has changed has another revision, or an open page would never hear of it."""
        pages = ["", "now/", "standings/", "pairs/1/", *(f"matches/{pk}/" for pk in list(statuses)[:1])]
        pages += [f"stages/{each.number}/" for each in self.tournament.stages.filter(status="published")[:2]]
        before, self.polled = self.polled or {}, {}
        for address in (f"/t/{self.tournament.slug}/{page}?lang=en&rev=0" for page in pages):
            response = visitor.get(address)
            revision, content = self.polled[address] = response["X-Revision"], content_of(response)
            if address in before and before[address][0] == revision:
                assert content == before[address][1], f"{address} changed, and kept its revision"
        return {address: content for address, (_revision, content) in self.polled.items()}

    def check_caches(self, visitor, fragments):
        whole = ["/", f"/t/{self.tournament.slug}/share/", f"/t/{self.tournament.slug}/standings.csv"]
        whole += [f"/s/{self.series.slug}/ranking.csv"] if self.series else []
        pages = fragments | {address: content_of(visitor.get(address)) for address in whole}
        with caches_off():
            for address, content in pages.items():
                afresh = content_of(visitor.get(address))
                assert without_forms(content) == without_forms(afresh), f"{address} differs from itself afresh"

    def check_statuses(self, statuses, fragments):
        for address, content in fragments.items():
            shown = {int(pk): status for status, pk in CARD.findall(content) if int(pk) in statuses}
            assert shown.items() <= statuses.items(), address
        desk = self.organizers_browser().get(f"/o/{self.tournament.slug}/matches/?show=all").text
        for pk, remarks in DESK_ROW.findall(desk):
            said = set(unescape(remarks).split(" · ")) & set().union(*WORDS.values())
            assert said <= WORDS.get(statuses[int(pk)], set()), f"the desk says {said} of match {pk}"
            assert said or statuses[int(pk)] not in WORDS, f"the desk says nothing of match {pk}"
        self.tournament.refresh_from_db()
        week = week_of(self.tournament)
        for pk, status in statuses.items():
            if status in SECTIONS:
                assert pk in [each.summary.id for each in getattr(week, SECTIONS[status])], f"the week lacks match {pk}"
        playing = set(matches_being_played(self.tournament).values_list("pk", flat=True))
        assert playing == {pk for pk, status in statuses.items() if status in ("live", "called")}
        recent = LogEntry.objects.filter(created_at__gt=timezone.now() - timedelta(hours=3, minutes=1))
        live = {pk for pk, status in statuses.items() if status == "live"}
        assert live <= set(recent.values_list("sheet__match", flat=True)), "a match that nobody scores is live"
        for each in summaries(self.tournament):
            assert not each.dispute or each.awaits_confirmation, "a dispute has outlived its result"
            assert each.is_done or not each.is_annulled, "an annulled match is still open"

    def organizers_browser(self):
        browser = Client(headers={"Accept-Language": "en"})
        browser.force_login(self.owner, "django.contrib.auth.backends.ModelBackend")
        return browser


def without_forms(content):
    return re.sub(r'<input type="hidden"[^>]*>', "", content)
