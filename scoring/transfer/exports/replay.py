"""Works out again all that follows from the logs and the draws, and names where the stored values differ."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import Action, LaterEntryRefused, Ledger, steps_of
from rules_engine.match import State, start
from rules_engine.sides import Side
from rules_engine.tallies import tallies_of
from scoring.sheets.selectors.sheets import seating_key
from scoring.transfer.exports.layout import Contents, Row, by_id, grouped
from tournament.core.words.games import later_entry_message, refusal_message
from tournament.formats.plan import Origin, Source
from tournament.formats.resolve import Gap, MemoryBracket, Node, Seat, resolve
from tournament.models import Match, Stage
from tournament.stages.selectors.seating import play_of
from tournament.stages.services.seating import Report

Reports = Mapping[int, Report]  # by the sheet's id


class BrokenLog(Exception):
    def __init__(self, position: int, reason: str) -> None:
        super().__init__(_("row %(position)s of its log: %(reason)s") % {"position": position, "reason": reason})


def differences(contents: Contents) -> list[str]:
    reports, found = replay_logs(contents["sheets"], contents["log"])
    draws = _Draws(contents, reports)
    return found + [text for stage in contents["stages"] for text in draws.differences(stage)]


def replay_logs(sheets: list[Row], log: list[Row]) -> tuple[Reports, list[str]]:
    """Returns how each log that can be replayed ends, and where the sheets differ from their logs."""
    logs = grouped(sorted(log, key=lambda row: row["position"]), "sheet")
    reports, found = {}, []
    for sheet in sheets:
        subject, rows = _("Sheet “%(name_a)s – %(name_b)s”") % sheet, logs.get(sheet["id"], [])
        try:
            state = _replayed(sheet, rows)
        except BrokenLog as error:
            found.append(f"{subject}, {error}")
            continue
        reports[sheet["id"]] = Report.of(state, unconfirmed=sheet["kept_by_players"])
        tallies = {side: dict(counts) for side, counts in tallies_of(state).items()} if state.is_over else None
        found += _compared(subject, sheet, {"length": len(rows), "tallies": tallies})
    return reports, found


class _Draws:
    def __init__(self, contents: Contents, reports: Reports) -> None:
        self.entrants = by_id(contents["entrants"])
        self.seeds = grouped(contents["seeds"], "stage")
        self.matches = grouped(contents["matches"], "stage")
        self.slots = grouped(sorted(contents["slots"], key=lambda slot: slot["side"]), "match")
        self.reports = {(sheet["match"], sheet["seating"]): reports.get(sheet["id"]) for sheet in contents["sheets"]}

    def differences(self, stage: Row) -> Iterator[str]:
        seeds, matches = self.seeds.get(stage["id"], []), self.matches.get(stage["id"], [])
        shape = Stage(format=stage["format"], spares_absentees=stage["spares_absentees"])
        bracket = MemoryBracket(
            (self._node(match, shape) for match in matches),
            {seed["number"]: seed["entrant"] for seed in seeds},
            {seed["entrant"] for seed in seeds if seed["withdrawn"]},
        )
        nodes = bracket.nodes | resolve(bracket, bracket.nodes)
        for match in matches:
            node = nodes[match["number"]]
            subject = _("Stage %(stage)s, match %(match)s") % {"stage": stage["number"], "match": match["number"]}
            outcome = {"state": node.state.value, "winner": str(node.winner or "")}
            yield from _compared(subject, match, asdict(self._report(match)) | outcome)
            yield from _compared(subject, self._named(self._seats(match)), self._named(node.seats))

    def _seats(self, match: Row) -> tuple[Seat, Seat]:
        a, b = (Gap(slot["gap"]) if slot["gap"] else slot["entrant"] for slot in self.slots[match["id"]])
        return a, b

    def _named(self, seats: tuple[Seat, Seat]) -> dict[str, str]:
        names = (
            seat.value if isinstance(seat, Gap) else "{name} #{number}".format(**self.entrants[seat]) for seat in seats
        )
        return dict(zip(Side, names, strict=True))

    def _report(self, match: Row) -> Report:
        """Returns the score that a match should hold, from the sheet of the pairs that are seated now.

        A broken log has been reported already, so for it the stored score is taken.
        """
        a, b = (None if isinstance(seat, Gap) else self.entrants[seat]["number"] for seat in self._seats(match))
        report = self.reports.get((match["id"], seating_key(a, b, match["voidings"])), Report())
        return report or Report(**{name: match[name] for name in Report.__slots__})

    def _node(self, match: Row, stage: Stage) -> Node:
        slots = self.slots[match["id"]]
        a, b = (Source(Origin(slot["origin"]), slot["source_number"]) for slot in slots)
        return Node(
            match["number"],
            (a, b),
            play_of(Match(**asdict(self._report(match)))),
            self._seats(match),
            forfeits=frozenset(Side(slot["side"]) for slot in slots if slot["forfeit"]),
            is_winners_side=stage.is_winners_side(match["section"]),
        )


def _replayed(sheet: Row, log: list[Row]) -> State:
    ledger = Ledger(start(GAMES[sheet["game"]].rules(options=sheet["options"], version=sheet["rules_version"])))
    for position, row in enumerate(log, 1):
        if row["position"] != position:
            raise BrokenLog(position, _("It is missing."))
    for step in steps_of((row["action"], row["target"], row["line"], row["client_id"]) for row in log):
        position, in_force = ledger.length + 1, set(ledger.origins)
        for action, target, _line, _id in step:
            if action != Action.ENTER and target not in in_force:
                raise BrokenLog(position, _("That entry is no longer in force."))
            in_force -= {target} if action != Action.INSERT else set()
        try:
            ledger = ledger.following(step)
        except Refusal as refusal:
            raise BrokenLog(position, refusal_message(refusal)) from refusal
        except LaterEntryRefused as error:
            raise BrokenLog(position, later_entry_message(error)) from error
    return ledger.state


def _compared(subject: str, stored: Mapping[str, Any], replayed: Mapping[str, Any]) -> Iterator[str]:
    message = _("%(subject)s: %(field)s is stored as “%(stored)s”, but replaying gives “%(replayed)s”.")
    for field, value in replayed.items():
        if stored[field] != value:
            yield message % {"subject": subject, "field": field, "stored": stored[field], "replayed": value}
