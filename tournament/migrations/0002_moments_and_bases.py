"""Walkovers and line-ups go on record, and each draw remembers what it was drawn from."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Q


def record_the_past(apps: Any, schema_editor: Any) -> None:
    """Every stored result stays as it is."""
    slots, stages = (
        apps.get_model("tournament", name).objects.using(schema_editor.connection.alias) for name in ("Slot", "Stage")
    )
    walkovers = slots.filter(Q(match__ending="") | Q(match__awaits_confirmation=True), match__state="done")
    slots.filter(pk__in=walkovers.exclude(side=F("match__winner")).values("pk")).update(forfeit="undoable")
    for stage in stages.filter(status="published"):
        withdrawn = stage.tournament.entrants.filter(withdrawn=True).values_list("number", flat=True)
        stage.left_before = [number for number in withdrawn if number not in stage.proposed]
        neither_came = stage.matches.filter(state="done", winner="", awaits_confirmation=False).exclude(ending="")
        stage.spares_absentees = not neither_came.exists()
        stage.save(update_fields=["left_before", "spares_absentees"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="former_table",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="paired_from",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="slot",
            name="forfeit",
            field=models.CharField(blank=True, choices=[("undoable", "Undoable"), ("final", "Final")], max_length=8),
        ),
        migrations.AddField(
            model_name="slot",
            name="lineup",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="stage",
            name="is_kept",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="left_before",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="spares_absentees",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="stage",
            name="was_redrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(record_the_past),
    ]
