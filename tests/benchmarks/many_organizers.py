"""Fills an empty PostgreSQL site: `python -m tests.benchmarks.many_organizers TOURNAMENTS`.

Ten tournaments are played by the services, and copied by SQL. One in a hundred is then made to be played live. It
prints, as JSON, what their organizers need.
"""

import json
import os
import random
import sys
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from scoring.pairs.services.links import make_missing_links  # noqa: E402
from scoring.transfer.exports.layout import PARTS  # noqa: E402
from tests.factories import enter, summaries  # noqa: E402
from tournament.accounts.services.accounts import create_token, ensure_site_owner  # noqa: E402
from tournament.models import PairLink, Series, Tournament  # noqa: E402
from tournament.rosters.roster import Pair  # noqa: E402
from tournament.rosters.search import searchable  # noqa: E402
from tournament.setup.services.tournaments import create_tournament  # noqa: E402
from tournament.stages.services.draws import advance  # noqa: E402

TOWNS = ("Alaquàs", "Quito", "Torrent", "Cuenca", "Xàtiva", "Ambato", "Sueca", "Loja", "Alzira", "Ibarra", "Gandia")
# Of ten, eight have ended, one was left after its first round, and one was never drawn.
ROUNDS_PLAYED = (*[4] * 8, 1, None)
TABLES = 4


def new_tournament(owner, slug, pairs, game="cuarenta", is_drawn=True, **settings):
    tournament = Tournament(slug=slug, name=f"Copa de {TOWNS[owner.pk % len(TOWNS)]}", game=game, **settings)
    names = [Pair(f"Ana {number} / Pep {number}", (f"Ana {number}", f"Pep {number}")) for number in range(pairs)]
    create_tournament(tournament, owner, tables=TABLES, pairs=names)
    if is_drawn:
        advance(tournament, owner.username)
    return tournament


def play_the_originals(owner):
    for number, rounds in enumerate(ROUNDS_PLAYED):
        tournament = new_tournament(owner, f"t{number}", 12, ("truc", "cuarenta")[number % 2], rounds is not None)
        for _round in range(rounds or 0):
            for match in summaries(tournament, state="ready"):
                enter(match, "resultado 2-1")
        tournament.owners.clear()


def copy_everything(times):
    """Adds copies of every row. Each copy's ids are those of the original, plus a multiple of the highest."""
    models = [part.model for part in PARTS]
    steps = {model: model.objects.order_by("-pk").values_list("pk", flat=True).first() or 0 for model in models}

    def value(field):
        column = connection.ops.quote_name(field.column)
        if step := steps.get(field.model if field.primary_key else field.related_model):
            return f"{column} + copy * {step}"
        if field.get_internal_type() == "UUIDField":
            return "gen_random_uuid()"
        return f"{column} || '-' || copy" if field.unique else column

    with transaction.atomic(), connection.cursor() as cursor:
        for model in filter(steps.get, models):
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
            copies = f"SELECT {', '.join(map(value, fields))} FROM generate_series(1, {times}) AS copy, {table}"
            cursor.execute(f"INSERT INTO {table} ({columns}) {copies}")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def share_out(organizers):
    """Gives each organizer five tournaments, and one in five a series. One tournament in five is unlisted."""
    chance, tournaments = random.Random(1), list(Tournament.objects.order_by("pk"))
    series = Series.objects.bulk_create(
        Series(slug=f"s{each.pk}", name=f"Circuito {each.pk}") for each in organizers[::5]
    )
    Series.owners.through.objects.bulk_create(
        Series.owners.through(series=each, user=user) for each, user in zip(series, organizers[::5], strict=True)
    )
    for place, each in enumerate(tournaments):
        each.name, each.venue = f"Torneo de fiestas {place}", f"Casal de {chance.choice(TOWNS)}"
        each.search_text, each.is_listed = searchable(each.name, each.venue, each.game), chance.random() < 0.8
        each.series = series[place // 25] if place % 25 in (0, 2, 4) else None
        each.created_at = timezone.now() - timedelta(days=chance.uniform(1, 700))
    changed = ["name", "venue", "search_text", "is_listed", "series", "created_at"]
    Tournament.objects.bulk_create(tournaments, update_conflicts=True, unique_fields=["pk"], update_fields=changed)
    Tournament.owners.through.objects.bulk_create(
        Tournament.owners.through(tournament=each, user=organizers[place // 5])
        for place, each in enumerate(tournaments)
    )


def live_event(organizer):
    tournament, browser = new_tournament(organizer, f"live-{organizer.pk}", 4 * TABLES), Client()
    browser.force_login(organizer, "django.contrib.auth.backends.ModelBackend")
    return {
        "slug": tournament.slug,
        "token": create_token(organizer, "benchmark"),
        "session": browser.cookies["sessionid"].value,
        "matches": [match.id for match in summaries(tournament, state="ready")],
    }


def pairs_that_play_tomorrow(organizer):
    """Returns their addresses. Every worker finds, at each start, that they are due a mail."""
    tomorrow = timezone.now() + timedelta(days=1)
    tournament = new_tournament(organizer, "tomorrow", 16, starts_at=tomorrow, players_keep_score=True)
    make_missing_links(tournament)
    for link in PairLink.objects.all():
        PairLink.objects.filter(pk=link.pk).update(email=f"pair{link.pk}@example.org", is_email_confirmed=True)
    return list(PairLink.objects.values_list("email", flat=True))


def fill(count):
    call_command("migrate", verbosity=0)
    owner = ensure_site_owner()
    organizers = User.objects.bulk_create(
        User(username=f"o{number}", email=f"o{number}@example.org", password="!") for number in range(count // 5)
    )
    live = organizers[::20]
    play_the_originals(owner)
    copy_everything((count - len(live)) // len(ROUNDS_PLAYED) - 1)
    share_out(organizers)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return {"events": [live_event(each) for each in live], "pairs": pairs_that_play_tomorrow(owner)}


if __name__ == "__main__":
    print(json.dumps(fill(int(sys.argv[1]))))
