"""Says whose each sheet is. One that players did not write on last is a judge's."""

from typing import Any

from django.db import migrations, models


def mark_judges_sheets(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("scoring", "Sheet").objects.using(schema_editor.connection.alias)
    sheets.filter(length__gt=0, kept_by_players=False).update(keeper="judge")


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0006_facts_on_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="keeper",
            field=models.CharField(blank=True, choices=[("judge", "Judge"), ("taken", "Taken")], max_length=5),
        ),
        migrations.RunPython(mark_judges_sheets, migrations.RunPython.noop),
    ]
