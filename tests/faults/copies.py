"""Mimics what a tablet's script keeps and says once its engine is ready, whatever carries the messages."""

import math
import time
import uuid

from rules_engine.ledger import Ledger
from rules_engine.match import start
from rules_engine.queued import QueuedTap, game_of, score_text
from rules_engine.screen.copies import Log, rules_in

POLL_SECONDS = 4
ROUND_SECONDS = 15
HURRIED_ROUND_SECONDS = 3  # between matches


class SheetCopy:
    """Holds one sheet's facts and log."""

    def __init__(self, key):
        self.page = f"/sheet/{key}/"
        self.facts = self.log = None

    @property
    def held(self):
        if not self.facts:
            return {}
        return {"length": len(self.log.rows), "head": self.log.ledger.head, "stamp": self.facts["stamp"]}

    def tap(self, line, tap_id=None):
        tap_id, game = tap_id or new_tap_id(), game_of(self.log.state)
        seen = score_text(self.log.with_tap(QueuedTap(tap_id, line), game).state)
        made = {"id": tap_id, "line": line, "game": game, "seen": seen, "label": line}
        return made | {"after": self.log.ledger.head, "terms": self.facts["terms"], "waited": 5}

    def sync(self, *taps):
        return {"held": self.held, "taps": taps, "takes_over": False, "wants_view": False}

    def receive(self, update):
        self.facts, rows = update.get("facts", self.facts), update["rows"]
        if not update["kept"] or update["kept"] != len(self.log.rows):
            rows = [*(self.log.rows[: update["kept"]] if self.log else ()), *rows]
            self.log = Log(Ledger(start(rules_in(self.facts))))
        self.log = self.log.with_rows(rows)


class SheetCopies:
    """Holds the sheet on show, and those at hand."""

    def __init__(self, page):
        self.shown = SheetCopy(page.split("/")[2])
        self.at_hand = {}
        self.last_round = -math.inf

    @property
    def is_round_due(self):
        return time.monotonic() - self.last_round > (
            HURRIED_ROUND_SECONDS if self.shown.log.state.is_over else ROUND_SECONDS
        )

    def round(self):
        """Returns the address and the message that ask for the other sheets."""
        self.last_round, facts = time.monotonic(), self.shown.facts
        held = {key: copy.held for key, copy in self.at_hand.items()}
        return facts["neighbours"], {"held": held, "table": facts["table"], "engine": "ready"}

    def receive_round(self, answer):
        known, self.at_hand = self.at_hand | {self.shown.facts["key"]: self.shown}, {}
        for update in answer["sheets"]:
            copy = self.at_hand[update["key"]] = known.get(update["key"]) or SheetCopy(update["key"])
            if copy is not self.shown:
                copy.receive(update)

    def show_next(self):
        """Switches to the match that is at its table now, and says whether there is one."""
        others = (copy for copy in self.at_hand.values() if copy is not self.shown)
        following = next((copy for copy in others if copy.facts["table"] == self.shown.facts["table"]), None)
        if following:
            self.shown, self.last_round = following, -math.inf
        return bool(following)


def acknowledges(answer, tap):
    return "refused" not in answer and any(row[3] == tap["id"] for row in answer["rows"])


def new_tap_id():
    return f"tap-{uuid.uuid4().hex[:24]}"
