"""Judges and viewers, doing on the wire what their pages do."""

import asyncio
import gzip
import re
import time
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.benchmarks.play import match_lines
from tests.benchmarks.wire import connect, header_lines
from tests.faults.clients import FORM, new_tap_id

BOARD_POLL_SECONDS = 4
_BOARD = re.compile(r'id="board" data-revision="([^"]*)" data-position="\d+" data-head="([^"]*)"')


class WrongAnswer(Exception):
    pass


@dataclass
class Record:
    errors: Counter = field(default_factory=Counter)
    entries: list = field(default_factory=list)  # when it was due, how long it took, the tournament's revision after
    polls: int = 0
    behind: int = 0  # polls that were asked to come less often
    matches_ended: int = 0


async def every(seconds, action, first_at, until, record):
    """Keeps to the timetable however slow the answers are, and gives `action` the moment at which it was due."""
    due = first_at
    while due < until:
        await asyncio.sleep(due - time.monotonic())
        try:
            await action(due)
        except (WrongAnswer, ConnectionError) as error:
            record.errors[str(error)] += 1
        due += seconds


def expect(answer, *statuses):
    if answer.status not in statuses:
        raise WrongAnswer(f"status {answer.status}")
    return answer


class Judge:
    """Scores one match after another at a table. The first is cut short, so that they do not all end together."""

    def __init__(self, tablet, table, game, chance, current_revision):
        self.tablet, self.table, self.game, self.chance = tablet, table, game, chance
        self.current_revision = current_revision
        self.sheet = tablet.open(self.table_page)
        self.headers = header_lines(tablet.headers | {"Content-Type": FORM})
        self.lines = match_lines(game, chance, most=chance.randint(1, 100))
        self.next_matches = [match_lines(game, chance) for _ in range(3)]
        self.head = self.revision = ""

    @property
    def table_page(self):
        return f"{self.tablet.matches_page}table/{self.table}/"

    async def work(self, start, until, record):
        self.record = record
        self.taps, self.polls = [await connect(self.tablet.site.port) for _ in range(2)]
        await asyncio.gather(
            every(1, self._tap, start + self.chance.random(), until, record),
            every(BOARD_POLL_SECONDS, self._poll, start + self.chance.uniform(0, BOARD_POLL_SECONDS), until, record),
        )
        self.taps.transport.close()
        self.polls.transport.close()

    async def _tap(self, due):
        body = urlencode({"id": new_tap_id(), "line": self.lines[0], "after": self.head})
        answer = expect(await self.taps.post(f"{self.sheet}taps/", self.headers, body), 200)
        self.record.entries.append((due, time.monotonic() - due, self.current_revision()))
        self._show(answer)
        del self.lines[0]
        if not self.lines:
            await self._open_next_match()

    async def _open_next_match(self):
        self.record.matches_ended += 1
        self.sheet = expect(await self.taps.get(self.table_page, self.headers), 302).header("location")
        self._show(expect(await self.taps.get(self.sheet, self.headers), 200))
        self.lines = self.next_matches.pop()

    async def _poll(self, due):
        expect(await self.polls.get(f"{self.sheet}board/?rev={self.revision}", self.headers), 200, 204)

    def _show(self, answer):
        self.revision, self.head = _BOARD.search(gzip.decompress(answer.body).decode()).groups()


class Viewer:
    """A phone on the tournament's page, which polls the running scores every 2 seconds and the draw every 4."""

    def __init__(self, slug, chance):
        self.scores, self.draw = f"/t/{slug}/now/", f"/t/{slug}/"
        self.revisions = {self.scores: 0, self.draw: 0}
        self.shown = []  # each revision of the scores, with the moment at which it arrived
        self.turn = chance.randrange(2)

    async def watch(self, connection, first_at, until, record):
        self.connection, self.record = connection, record
        await every(2, self._poll, first_at, until, record)
        connection.transport.close()

    def seconds_to_show(self, revision, since):
        place = bisect_left(self.shown, (revision,))
        return self.shown[place][1] - since if place < len(self.shown) else float("inf")

    async def _poll(self, due):
        if await self._has_changed(self.scores):
            self.shown.append((self.revisions[self.scores], time.monotonic()))
        self.turn += 1
        if self.turn % 2:
            await self._has_changed(self.draw)

    async def _has_changed(self, path):
        answer = expect(await self.connection.get(f"{path}?lang=es&rev={self.revisions[path]}"), 200, 204)
        self.record.polls += 1
        if answer.status == 200:
            self.revisions[path] = int(answer.header("x-revision"))
        return answer.status == 200
