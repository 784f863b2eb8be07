"""The database itself refuses to change or delete a log's rows, or the audit trail's.

SQLite drops a table's triggers when a migration rebuilds it; such a migration must make them again.
"""

from typing import Any

from django.db import migrations

TABLES = ("scoring_logentry", "tournament_auditevent")
REFUSE = "CREATE FUNCTION tanteo_refuse() RETURNS trigger AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'append-only'; END $$ LANGUAGE plpgsql"


def add_triggers(apps: Any, schema_editor: Any) -> None:
    is_sqlite = schema_editor.connection.vendor == "sqlite"
    if not is_sqlite:
        schema_editor.execute(REFUSE)
    body = "BEGIN SELECT RAISE(ABORT, 'append-only'); END" if is_sqlite else "EXECUTE FUNCTION tanteo_refuse()"
    for table in TABLES:
        for event in ("UPDATE", "DELETE"):
            schema_editor.execute(
                f"CREATE TRIGGER {table}_no_{event.lower()} BEFORE {event} ON {table} FOR EACH ROW {body}"
            )


class Migration(migrations.Migration):
    dependencies = [("scoring", "0001_initial"), ("tournament", "0001_initial")]
    operations = [migrations.RunPython(add_triggers)]
