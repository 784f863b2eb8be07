"""A sheet replays under the rules that it began with, so only those with no entry take the new ones."""

from typing import Any

from django.db import migrations, models


def renew_blank_sheets(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("scoring", "Sheet").objects.using(schema_editor.connection.alias)
    sheets.filter(length=0).update(rules_version=2)


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_append_only"),
    ]

    operations = [
        migrations.AlterField(
            model_name="sheet",
            name="rules_version",
            field=models.PositiveIntegerField(default=2),
        ),
        migrations.RunPython(renew_blank_sheets),
    ]
