"""Gives matches and stages the facts that 0.2.0 left on sheets and in the audit trail."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

from tournament.migrations._seasons import seasons_by_stage

Rows = Callable[[str, str], Any]  # all of a model's, by its app and its name


def move_facts(apps: Any, schema_editor: Any) -> None:
    for step in (date_play, move_disputes, end_annulled_matches, store_seasons):
        step(lambda app, model: apps.get_model(app, model).objects.using(schema_editor.connection.alias))


def date_play(rows: Rows) -> None:
    matches = rows("tournament", "Match")
    log = rows("scoring", "LogEntry").filter(sheet__match=OuterRef("pk"))
    matches.filter(has_play=True).update(scored_at=Subquery(log.order_by("-created_at").values("created_at")[:1]))
    matches.filter(awaits_confirmation=False).exclude(ending="").update(ended_at=F("scored_at"))


def move_disputes(rows: Rows) -> None:
    sheets = rows("scoring", "Sheet").filter(match__awaits_confirmation=True)
    for sheet in sheets.exclude(dispute=""):
        a, b = sheet.match.slots.order_by("side").values_list("entrant__number", flat=True)
        if sheet.seating == f"{a}-{b}-{sheet.match.voidings}":
            rows("tournament", "Match").filter(pk=sheet.match_id).update(dispute=sheet.dispute)


def end_annulled_matches(rows: Rows) -> None:
    annulled = rows("tournament", "Seed").filter(is_annulled=True)
    for match in rows("tournament", "Match").filter(state="live", awaits_confirmation=True):
        gone = annulled.filter(stage=match.stage_id).values("entrant")
        if match.slots.filter(entrant__in=gone).update(forfeit="undoable"):
            match.state, match.winner = "done", "".join(match.slots.filter(forfeit="").values_list("side", flat=True))
            match.save(update_fields=["state", "winner"])


def store_seasons(rows: Rows) -> None:
    events = rows("tournament", "AuditEvent").filter(action="season_generated").order_by("pk")
    dated = rows("tournament", "Round").exclude(starts_at=None)
    for tournament in rows("tournament", "Tournament").filter(pk__in=events.values("tournament")):
        days = defaultdict(list)
        for number, starts_at in dated.filter(stage__tournament=tournament).values_list("stage__number", "starts_at"):
            days[number].append(starts_at.astimezone(ZoneInfo(tournament.time_zone)).date())
        details = events.filter(tournament=tournament).values_list("details", flat=True)
        for number, season in seasons_by_stage(details, days).items():
            tournament.stages.filter(number=number).update(season=season)


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0005_leagues"),
        ("tournament", "0012_match_status"),
    ]

    operations = [
        migrations.RunPython(move_facts),
        migrations.RemoveField(model_name="sheet", name="dispute"),
    ]
