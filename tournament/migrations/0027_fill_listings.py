from typing import Any

from django.db import migrations

from tournament.rosters.search import searchable

LIVE, UPCOMING, FINISHED = range(3)


def fill(apps: Any, editor: Any) -> None:
    tournaments = apps.get_model("tournament", "Tournament").objects.using(editor.connection.alias)
    for each in tournaments.all():
        published = each.stages.filter(status="published")
        has_a_stage_left = each.stages.filter(role="main").exclude(status="published").exists()
        has_more = has_a_stage_left or each.matches.filter(state__in=("waiting", "ready", "live")).exists()
        phase = (LIVE if has_more else FINISHED) if published.exists() else UPCOMING
        tournaments.filter(pk=each.pk).update(phase=phase, search_text=searchable(each.name, each.venue, each.game))


class Migration(migrations.Migration):
    dependencies = [("tournament", "0026_open_site")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
