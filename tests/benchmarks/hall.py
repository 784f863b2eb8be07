"""Judges and viewers, doing on the wire what their pages do."""

import asyncio
import json
import time
from bisect import bisect_left
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from tests.benchmarks.play import match_lines
from tests.benchmarks.wire import connect, header_lines
from tests.faults.clients import JSON
from tests.faults.copies import POLL_SECONDS, ROUND_SECONDS, acknowledges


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

    def __init__(self, tablet, table, game, chance):
        self.port, self.chance = tablet.site.port, chance
        self.copies = tablet.show(f"{tablet.matches_page}table/{table}/").copies
        self.headers = header_lines(tablet.headers | JSON)
        self.lines = match_lines(game, chance, most=chance.randint(1, 100))
        self.next_matches = [match_lines(game, chance) for _ in range(3)]

    @asynccontextmanager
    async def connected(self):
        """As in the script, one sync is out at a time, and one round beside it."""
        self.syncs, self.rounds = [await connect(self.port) for _ in range(2)]
        self.syncing, self.going_round = asyncio.Lock(), asyncio.Lock()
        yield
        self.syncs.transport.close()
        self.rounds.transport.close()

    async def work(self, start, until, record, current_revision):
        self.copies.last_round = start - self.chance.uniform(0, ROUND_SECONDS)  # they did not all arrive together
        async with self.connected():
            await asyncio.gather(
                every(1, partial(self._score, record, current_revision), start + self.chance.random(), until, record),
                every(POLL_SECONDS, self._poll, start + self.chance.uniform(0, POLL_SECONDS), until, record),
            )

    async def tap(self, line):
        async with self.syncing:
            tap = self.copies.shown.tap(line)
            if not acknowledges(await self._sync(tap), tap):
                raise WrongAnswer("a tap was not taken")

    async def open_next_match(self):
        await self._go_round(at_once=True)
        if not self.copies.show_next():
            raise WrongAnswer("no next match")
        await self._poll()

    async def _score(self, record, current_revision, due):
        await self.tap(self.lines[0])
        record.entries.append((due, time.monotonic() - due, current_revision()))
        del self.lines[0]
        if self.lines:
            await self._go_round()
        else:
            record.matches_ended += 1
            self.lines = self.next_matches.pop()
            await self.open_next_match()

    async def _poll(self, _due=None):
        async with self.syncing:
            await self._sync()
        await self._go_round()

    async def _sync(self, *taps):
        copy = self.copies.shown
        answer = await self._say(self.syncs, f"{copy.page}sync/", copy.sync(*taps))
        copy.receive(answer)
        return answer

    async def _go_round(self, at_once=False):
        if at_once or self.copies.is_round_due:
            async with self.going_round:
                self.copies.receive_round(await self._say(self.rounds, *self.copies.round()))

    async def _say(self, connection, path, message):
        return expect(await connection.post(path, self.headers, json.dumps(message)), 200).json()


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
