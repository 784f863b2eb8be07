"""An open site on PostgreSQL with two workers, beside one a tenth its size. docs/performance.md has the method."""

import asyncio
import json
import math
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.cluster import running_cluster
from tests.benchmarks.figures import Figure, ms, p95
from tests.benchmarks.hall import Record, Viewer, WrongAnswer, every, expect
from tests.benchmarks.play import match_lines
from tests.benchmarks.wire import connect, header_lines
from tests.faults.databases import connect_to_postgres
from tests.mail import MailServer
from tests.servers import ROOT, Site

TOURNAMENTS, SECONDS = 5000, 600
VIEWERS_AN_EVENT, TABLES = 40, 4
SECONDS_AN_ENTRY = 10  # at each table
MAX_QUIET_SECONDS = 60
SETTLING_SECONDS = 5
PATIENCE_SECONDS = 60
IDLE_LOOKS = 15


class Line:
    """A connection that is opened again when it has dropped, as a browser's is."""

    def __init__(self, port):
        self.port, self.connection = port, None

    @property
    def transport(self):
        return self.connection.transport

    async def get(self, path, headers=""):
        return await (await self._open()).get(path, headers)

    async def post(self, path, headers, body):
        return await (await self._open()).post(path, headers, body)

    async def _open(self):
        if self.connection is None or self.transport.is_closing():
            self.connection = await connect(self.port)
        return self.connection


class Table:
    """Scores by the API, and sends an entry again until it is acknowledged. Its first match is cut short."""

    def __init__(self, event, number, chance):
        first, second = event["matches"][number::TABLES]
        self.lines = [(first, line) for line in match_lines("cuarenta", chance, most=chance.randint(1, 60))]
        self.lines += [(second, line) for line in match_lines("cuarenta", chance)]
        self.headers = header_lines({"Authorization": f"Bearer {event['token']}", "Content-Type": "application/json"})
        self.acknowledged = []

    async def enter(self, line, record, due):
        if not self.lines:
            return
        (match, entry), key = self.lines.pop(0), uuid.uuid4().hex
        while time.monotonic() < due + PATIENCE_SECONDS:
            with suppress(ConnectionError):
                body = json.dumps({"id": key, "entry": entry})
                answer = await line.post(f"/api/v1/matches/{match}/entries", self.headers, body)
                if answer.status < 500:
                    expect(answer, 200, 201)
                    self.acknowledged.append(key)
                    record.entries.append((due, time.monotonic() - due))
                    return
            await asyncio.sleep(0.5)
        raise WrongAnswer("an entry was never taken")


class Run:
    def __init__(self, site, cluster, mail, seeded):
        self.site, self.cluster, self.mail, self.chance = site, cluster, mail, random.Random(1)
        self.events, self.addresses = seeded["events"], seeded["pairs"]
        self.tables = [Table(event, number, self.chance) for event in self.events for number in range(TABLES)]
        self.trouble, self.memory = (0, 0), []
        first = self.events[0]
        self.pages = {
            "The home page": ("/", ""),
            "A search": ("/?q=xativa&game=truc", ""),
            "A desk": (f"/o/{first['slug']}/", header_lines({"Cookie": f"sessionid={first['session']}"})),
        }

    def idle_pages(self):
        async def look():
            line, times = Line(self.site.port), {name: [] for name in self.pages}
            for _look in range(IDLE_LOOKS):
                await self._time_pages(line, times)
            line.transport.close()
            return {name: median(took for _at, took in each) for name, each in times.items()}

        return asyncio.run(look())

    def play(self, seconds, *, is_watched, has_faults=False):
        """Returns the record of entries, the viewers' and the pages' median times, all outside the trouble."""
        entries, polls, times = Record(), Record(), {name: [] for name in self.pages}

        async def look(line, until, _due):
            if time.monotonic() < until:  # a look that has fallen behind would find the crowd gone
                await self._time_pages(line, times)

        async def night():
            doors_open = time.monotonic() + 0.5
            start = doors_open + (SETTLING_SECONDS if is_watched else 0)
            work, lines = [], [Line(self.site.port) for _ in range(len(self.tables) + 1)]
            for table, line in zip(self.tables, lines[1:], strict=True):
                first_at = start + self.chance.uniform(0, SECONDS_AN_ENTRY)
                action = partial(table.enter, line, entries)
                work.append(every(SECONDS_AN_ENTRY, action, first_at, start + seconds, entries))
            for event in self.events * VIEWERS_AN_EVENT * is_watched:
                viewer, first_at = Viewer(event["slug"], self.chance), doors_open + self.chance.uniform(0, 2)
                work.append(viewer.watch(Line(self.site.port), first_at, start + seconds, polls))
            if is_watched:
                work.append(every(1, partial(look, lines[0], start + seconds), start, start + seconds, polls))
            if has_faults:
                work += [self._cause_faults(start, seconds), every(1, self._weigh, start, start + seconds, polls)]
            await asyncio.gather(*work)
            for line in lines:
                if line.connection:
                    line.transport.close()

        asyncio.run(asyncio.wait_for(night(), seconds + 2 * PATIENCE_SECONDS))
        return entries, polls, {name: median(self.calm(each) or [math.inf]) for name, each in times.items()}

    def calm(self, timed):
        return [took for at, took in timed if at + took < self.trouble[0] or at > self.trouble[1]]

    def queue_mails(self, seconds):
        """Has a mail fall due for each organizer, evenly over the run, so that the faults come among them."""
        with connect_to_postgres(self.cluster.url) as database:
            database.execute(
                "INSERT INTO tournament_mail (key, composer, arguments, language, created_at, due_at) "
                "SELECT id, 'tournament.accounts.services.letters.new_password', jsonb_build_array(id), 'es', now(), "
                "now() + %s * interval '1 second' * id / max(id) OVER () FROM auth_user WHERE email != ''",
                [seconds],
            )
            self.addresses += [email for (email,) in database.execute("SELECT email FROM auth_user WHERE email != ''")]

    def mails_received(self):
        """Waits for the queue to empty, and counts the mails by address."""
        with connect_to_postgres(self.cluster.url, autocommit=True) as database:
            for _second in range(PATIENCE_SECONDS):
                is_empty = not database.execute("SELECT 1 FROM tournament_mail WHERE due_at IS NOT NULL").fetchone()
                time.sleep(1)
                if is_empty:
                    break
        return Counter(mail["To"] for mail in self.mail.received)

    def stored_entries(self):
        with connect_to_postgres(self.cluster.url) as database:
            return Counter(key for (key,) in database.execute("SELECT client_id FROM scoring_logentry"))

    def workers(self):
        children = psutil.Process(self.site.process.pid).children()
        return [each for each in children if each.status() != psutil.STATUS_ZOMBIE and each.num_threads() > 1]

    async def _time_pages(self, line, times):
        for name, (path, headers) in self.pages.items():
            started = time.monotonic()
            expect(await line.get(path, headers), 200)
            times[name].append((started, time.monotonic() - started))

    async def _weigh(self, _due):
        with suppress(psutil.Error):
            self.memory.append({each.pid: each.memory_info().rss / 1e6 for each in self.workers()})

    async def _cause_faults(self, start, seconds):
        await asyncio.sleep(start + seconds / 2 - time.monotonic())
        began = time.monotonic()
        os.kill(self.workers()[0].pid, signal.SIGKILL)
        await asyncio.sleep(SETTLING_SECONDS)
        await asyncio.to_thread(self.cluster.stop)
        await asyncio.to_thread(self.cluster.start)
        self.trouble = began, time.monotonic() + SETTLING_SECONDS


@contextmanager
def running(tournaments):
    with ExitStack() as stack:
        cluster, mail = stack.enter_context(running_cluster()), MailServer().start()
        stack.callback(mail.stop)
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tanteo-benchmark-")), "data"))
        site.folder.mkdir(mode=0o700)
        for name in ("TANTEO_DEBUG", "PYTHONDONTWRITEBYTECODE"):
            site.environment.pop(name, None)
        site.environment |= {"DATABASE_URL": cluster.url, "TANTEO_URL": f"http://127.0.0.1:{site.port}"}
        site.environment |= {"TANTEO_EMAIL_URL": mail.url, "TANTEO_REGISTRATION": "open", "PYTHONPATH": str(ROOT)}
        filling = [sys.executable, "-m", "tests.benchmarks.many_organizers", str(tournaments)]
        seeded = json.loads(subprocess.check_output(filling, env=site.environment, cwd=ROOT))
        stack.callback(site.stop)
        run = Run(site.start("--workers", "2"), cluster, mail, seeded)
        run.play(SECONDS_AN_ENTRY, is_watched=False)  # a worker builds the API at its first call
        yield run


def measure(tournaments=TOURNAMENTS, seconds=SECONDS):
    quiet_seconds = min(seconds / 2, MAX_QUIET_SECONDS)
    with running(tournaments // 10) as small:
        small_busy, small_idle = small.play(quiet_seconds, is_watched=True)[2], small.idle_pages()
    with running(tournaments) as run:
        quiet, idle = run.play(quiet_seconds, is_watched=False)[0], run.idle_pages()
        run.queue_mails(seconds)
        entries, polls, busy = run.play(seconds, is_watched=True, has_faults=True)
        mails, stored = run.mails_received(), run.stored_entries()
    live = len(run.events)
    work = f"{tournaments:,} tournaments, {live} live with {live * VIEWERS_AN_EVENT:,} viewers, for {seconds} s"
    return [
        _entries_figure(work, run, quiet, entries, polls),
        *(_page_figure(f"{name}, with nobody else there", idle[name], small_idle[name]) for name in idle),
        *(_page_figure(f"{name}, among the viewers", busy[name], small_busy[name]) for name in busy),
        _memory_figure(run.memory),
        *_fault_figures(run, quiet.errors + entries.errors, stored, mails),
    ]


def _entries_figure(work, run, quiet, entries, polls):
    alone, watched = p95(run.calm(quiet.entries)), p95(run.calm(entries.entries))
    measured = f"{watched / alone:.2f}×: {ms(watched)} against {ms(alone)}, beside {polls.polls:,} polls"
    return Figure(work, "Entry p95 at most 2× quiet", measured, watched <= 2 * alone)


def _page_figure(work, took, tenth):
    measured = f"{ms(took)}; {took / tenth:.2f}× {ms(tenth)}"
    return Figure(
        work, "Under 100 ms, and at most 1.5× a site a tenth the size", measured, took < min(0.1, 1.5 * tenth)
    )


def _memory_figure(samples):
    """Compares the run's second fifth with its last, for the worker that is not killed."""
    fifth = len(samples) // 5
    [survivor] = samples[0].keys() & samples[-1].keys()
    early, late = (median(each[survivor] for each in part) for part in (samples[fifth : 2 * fifth], samples[-fifth:]))
    measured = f"{late / early:.2f}×: from {early:.0f} to {late:.0f} MB; both end at {sum(samples[-1].values()):.0f} MB"
    return Figure("A worker's memory", "Flat: at most 1.1×", measured, late <= 1.1 * early)


def _fault_figures(run, errors, stored, mails):
    acknowledged = [key for table in run.tables for key in table.acknowledged]
    wrong = sum(stored[key] != 1 for key in acknowledged)
    entries = f"{wrong} of {len(acknowledged):,} lost or doubled; errors: {dict(errors) or 0}"
    twice, unsent = sum(count > 1 for count in mails.values()), len(set(run.addresses) - mails.keys())
    sent = f"{twice} of {len(mails):,} went twice, and {unsent} never"
    return [
        Figure("A worker is killed, and PostgreSQL restarted", "No entry is lost", entries, not (wrong or errors)),
        Figure("", "No mail goes twice", sent, bool(mails) and not twice),
    ]
