"""Makes a tournament, and changes its settings."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rules_engine.errors import Code, Refusal
from rules_engine.games import game_named
from tournament.accounts.services.quotas import NEW_TOURNAMENTS, check_rate, check_room
from tournament.core.errors import Conflict, Forbidden
from tournament.core.selectors.slugs import first_free
from tournament.core.services.audit import audit, audit_settings
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.core.services.venues import public_venue
from tournament.core.staleness import Confirmed
from tournament.entrants.services.entrants import add_pairs
from tournament.hall.services.tables import leave_tables, set_table_count
from tournament.matches.moves import noting_moves
from tournament.models import Stage, Tournament
from tournament.models.settings import settings_of
from tournament.models.tournament import DATETIME_SETTINGS
from tournament.rosters.roster import Pair
from tournament.setup.services.time_zones import carry_dates, carry_own_dates, check_clock_times
from tournament.stages.services.options import checked_layers
from tournament.stages.services.outcomes import guarding_outcome
from tournament.stages.services.stages import save_stage


def create_tournament(
    tournament: Tournament,
    owner: User,
    *,
    tables: int = 0,
    pairs: Sequence[Pair] = (),
    stages: Sequence[Stage] = (),
    allow_namesakes: bool = True,
) -> Tournament:
    """Stores an unsaved tournament. Without a slug it gets one from its name, and without stages a knockout."""
    actor = owner.get_username()
    tournament.preset = tournament.preset or game_named(tournament.game).default_preset
    tournament.players_keep_score |= tournament.scored_by == Tournament.ScoredBy.PLAYERS
    _check_rules(tournament)
    with write_lock():
        check_room(owner, tournaments=1, pairs=len(pairs))
        check_rate(owner, NEW_TOURNAMENTS)
        tournament.slug = tournament.slug or free_slug(tournament.name)
        try:
            tournament.save()
        except IntegrityError as error:
            raise _slug_taken(tournament.slug) from error
        tournament.owners.add(owner)
        _sift_venue(tournament)
        audit(tournament, actor, "created")
        set_table_count(tournament, tables)
        add_pairs(tournament, pairs, actor, allow_namesakes=allow_namesakes)
        for stage in stages or [Stage()]:
            save_stage(tournament, stage, actor)
    return tournament


def save_settings(
    tournament: Tournament,
    actor: str,
    *,
    tables: int | None = None,
    fields: Sequence[str] = tuple(settings_of(Tournament)),
    confirmed: Confirmed = False,
    keeps_clock_times: bool = False,
) -> None:
    """Stores changed settings.

    A sheet with an entry keeps the rules that it began with. Other rules can raise `WouldChangeOutcome`.
    In another time zone, a date with an hour is the same instant unless it `keeps_clock_times`. If that moves a clock
    time, it must be `confirmed` too.
    """
    alters_rules = not {"preset", "options"}.isdisjoint(fields)
    with guarding_outcome(tournament, actor, confirmed=confirmed) if alters_rules else tournament_lock(tournament):
        _check_rules(tournament)
        for stage in tournament.stages.all():
            checked_layers(tournament, stage)
        stored = Tournament.objects.get(pk=tournament.pk)
        if stored.is_suspended and tournament.is_public and "is_public" in fields:
            message = _("The site's owner has suspended this tournament, so it cannot be public.")
            raise Forbidden("site_suspended", message)
        fields = [*fields, *_follow_who_scores(tournament, stored, fields), *_follow_signup(tournament, stored, fields)]
        moves_matches = "time_zone" not in fields and not {"starts_at", "venue"}.isdisjoint(fields)
        with noting_moves(tournament, tournament.matches.all()) if moves_matches else nullcontext():
            tournament.save(update_fields=fields)
            if "venue" in fields:
                _sift_venue(tournament)
        audit_settings(tournament, actor, stored, tournament, fields)
        if "time_zone" in fields and stored.time_zone != tournament.time_zone:
            kept = [
                name
                for name in DATETIME_SETTINGS
                if name not in fields or getattr(stored, name) == getattr(tournament, name)
            ]
            if not keeps_clock_times:
                check_clock_times(tournament, stored, kept, confirmed)
            carry_dates(tournament, stored.zone, keeps_clock_times=keeps_clock_times)
            carry_own_dates(tournament, stored, kept, keeps_clock_times=keeps_clock_times)
        if "starts_at" in fields and stored.starts_at != tournament.starts_at:
            leave_tables(tournament, Q())
        set_table_count(tournament, tournament.tables.filter(in_use=True).count() if tables is None else tables)
        audit(tournament, actor, "settings_changed")


def _follow_signup(tournament: Tournament, stored: Tournament, fields: Sequence[str]) -> list[str]:
    """Records when sign-up is closed by hand, for the public page to say so, and forgets that if it is reopened."""
    closing, now = stored.signup_closes_at, timezone.now()
    has_own_closing = "signup_closes_at" in fields and tournament.signup_closes_at != closing
    if "signup_is_open" not in fields or tournament.signup_is_open == stored.signup_is_open or has_own_closing:
        return []
    if tournament.signup_is_open:
        tournament.signup_closes_at = closing if closing and closing > now else None
    else:
        tournament.signup_closes_at = closing or now.replace(second=0, microsecond=0)
    return [] if "signup_closes_at" in fields else ["signup_closes_at"]


def _follow_who_scores(tournament: Tournament, stored: Tournament, fields: Sequence[str]) -> list[str]:
    """Keeps the answer and the pairs' links in step, where only one of them is changed. Returns what it has set."""
    players = Tournament.ScoredBy.PLAYERS
    if "players_keep_score" in fields:
        if "scored_by" not in fields and stored.scored_by == players and not tournament.players_keep_score:
            tournament.scored_by = ""
            return ["scored_by"]
    elif "scored_by" in fields and tournament.scored_by not in ("", stored.scored_by):
        tournament.players_keep_score = tournament.scored_by == players
        return ["players_keep_score"]
    return []


def set_archived(tournament: Tournament, archived: bool, actor: str) -> None:
    with tournament_lock(tournament, even_archived=True):
        tournament.is_archived = archived
        tournament.save(update_fields=["is_archived"])
        audit(tournament, actor, "archived" if archived else "reopened")


def free_slug(name: str) -> str:
    return first_free(slugify(name)[:50].strip("-") or "torneo", Tournament.objects.all())


def check_slug_is_free(slug: str) -> None:
    if Tournament.objects.filter(slug=slug).exists():
        raise _slug_taken(slug)


def _slug_taken(slug: str) -> Conflict:
    return Conflict("slug_taken", _("There is already a tournament at “%(slug)s”.") % {"slug": slug})


def _sift_venue(tournament: Tournament) -> None:
    tournament.venue = public_venue(tournament, tournament.venue)
    tournament.save(update_fields=["venue"])


def _check_rules(tournament: Tournament) -> None:
    game = game_named(tournament.game)
    tournament.options = {name: game.value(name, value) for name, value in tournament.options.items()}
    game.rules(tournament.preset, tournament.options)
    for name in tournament.open_options:
        if not game.option(name).agreeable:
            agreeable = ", ".join(option.name for option in game.options if option.agreeable)
            raise Refusal(Code.BAD_OPTION, case="value", name="open_options", value=name, allowed=agreeable or "–")
