"""Rewrites a name in a tournament's free text: the only way in which a row of a log or an audit trail ever changes."""

from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db.models import F, Model, Q, QuerySet

from rules_engine.entries import COMMON_SYNTAX
from rules_engine.match import parse
from scoring.models import LogEntry, Sheet
from scoring.transfer.services.erasing import without_trigger
from tournament.models import Adjustment, AuditEvent, Tournament
from tournament.rosters.scrubbing import Scrubber

# What the program wrote there, and reads again.
_NOT_TYPED = ("setting", "option", "method")


class Rewriting:
    def __init__(self, tournament: Tournament, scrub: Scrubber) -> None:
        self.tournament, self.scrub = tournament, scrub
        self.changes: dict[type[Model], dict[int, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
        log = LogEntry.objects.filter(sheet__tournament=tournament)
        authors = log.order_by().values_list("author", flat=True).distinct()
        self._look_in(log.filter(author__in=[author for author in authors if scrub(author) != author]), "author")
        self._look_in_notes(log)
        self._look_in(tournament.sheets.all(), "name_a", "name_b", "agreed_text", "agreed_before", "holder_name")
        self._look_in(tournament.matches.exclude(dispute=""), "dispute")
        self._look_in(tournament.events.all(), "actor", "details")
        self._look_in(tournament.stages.all(), "tie_decisions")
        self._look_in(tournament.judge_links.all(), "name")
        self._look_in(tournament.tablets.all(), "judge")
        self._look_in(Adjustment.objects.filter(stage__tournament=tournament), "reason")
        self._look_in(Tournament.objects.filter(pk=tournament.pk), "announcement", "description", "prizes", "contact")

    def __bool__(self) -> bool:
        return bool(self.changes)

    def store(self) -> None:
        """Call it under the tournament's lock."""
        with ExitStack() as stack:
            for model in (LogEntry, AuditEvent):
                stack.enter_context(without_trigger(model._meta.db_table, "update"))
            for changed, rows in self.changes.items():
                for pk, values in rows.items():
                    changed._default_manager.filter(pk=pk).update(**values)
            # A process checks the log that it remembers by its last row's time.
            noted = [pk for pk, values in self.changes.get(LogEntry, {}).items() if "line" in values]
            sheets = list(Sheet.objects.filter(log__in=noted).values_list("pk", flat=True))
            LogEntry.objects.filter(sheet__in=sheets).update(created_at=F("created_at") + timedelta(microseconds=1))

    def _look_in(self, rows: QuerySet[Any], *fields: str) -> None:
        for pk, *values in rows.values_list("pk", *fields):
            for field, value in zip(fields, values, strict=True):
                if (new := self._scrubbed(value)) != value:
                    longest = rows.model._meta.get_field(field).max_length
                    self.changes[rows.model][pk][field] = new[:longest] if longest else new

    def _look_in_notes(self, log: QuerySet[LogEntry]) -> None:
        rules, with_text = self.tournament.rules, Q(pk__in=[])
        for verb, syntax in {**COMMON_SYNTAX, **self.tournament.engine.syntax}.items():
            with_text |= Q(line__startswith=f"{verb} ") if syntax.takes_text else Q()
        for pk, line in log.filter(with_text).values_list("pk", "line"):
            entry = parse(rules, line)
            if (text := self.scrub(entry.text)) != entry.text:
                self.changes[LogEntry][pk]["line"] = str(replace(entry, text=text))

    def _scrubbed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: each if name in _NOT_TYPED else self._scrubbed(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._scrubbed(each) for each in value]
        return self.scrub(value) if isinstance(value, str) else value
