"""The append-only triggers give way to a transaction that holds an exemption. Dropping one held up every judge."""

from typing import Any

from django.db import migrations, models

TABLES = ("scoring_logentry", "tournament_auditevent")
REFUSE = """
CREATE OR REPLACE FUNCTION tanteo_refuse() RETURNS trigger AS $$ BEGIN
    IF NOT EXISTS (SELECT 1 FROM scoring_exemption WHERE "trigger" = TG_NAME) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'append-only';
    END IF;
    RETURN CASE WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$ LANGUAGE plpgsql
"""


def heed_exemptions(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor != "sqlite":
        schema_editor.execute(REFUSE)
        return
    for table in TABLES:
        for event in ("UPDATE", "DELETE"):
            name = f"{table}_no_{event.lower()}"
            schema_editor.execute(f"DROP TRIGGER {name}")
            schema_editor.execute(
                f"CREATE TRIGGER {name} BEFORE {event} ON {table} FOR EACH ROW "
                f"WHEN NOT EXISTS (SELECT 1 FROM scoring_exemption WHERE \"trigger\" = '{name}') "
                "BEGIN SELECT RAISE(ABORT, 'append-only'); END"
            )


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0007_sheet_keeper"),
    ]

    operations = [
        migrations.CreateModel(
            name="Exemption",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("trigger", models.CharField(max_length=60)),
            ],
        ),
        migrations.AlterField(
            model_name="tablet",
            name="engine",
            field=models.CharField(
                choices=[
                    ("ready", "Ready"),
                    ("fragile", "Fragile"),
                    ("loading", "Loading"),
                    ("none", "None"),
                    ("stopped", "Stopped"),
                ],
                default="loading",
                max_length=7,
            ),
        ),
        migrations.RunPython(heed_exemptions),
    ]
