"""Finds out who someone is, and what they may touch."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from tournament.core.selectors.prepared import first, prepared
from tournament.core.selectors.slugs import unguessable
from tournament.models import (
    ApiToken,
    Entrant,
    Group,
    Invitation,
    JudgeLink,
    Match,
    PairLink,
    Registration,
    Revocation,
    Series,
    SiteSettings,
    Stage,
    Tournament,
)
from tournament.models.access import link_secret
from tournament.models.revocation import deletion, digest_of
from tournament.rosters.groups import group_letter
from tournament.rosters.names import search_key

SESSION_LINKS = "judge_links"  # each link's generation, by its id, in the order opened
SESSION_HANDOVERS = "judge_handovers"  # for each link that gave way to another: its id, and the timestamp
SESSION_PAIR_LINKS = "pair_links"  # as `SESSION_LINKS`
INVITATION_LIFE = timedelta(days=14)
REGISTRATION_LIFE = timedelta(days=2)
NOT_INDEXED = "tanteo.not_indexed"  # in a request's META
TYPED_AT_LOGIN = "tanteo.typed_at_login"  # likewise


@dataclass(frozen=True, slots=True)
class Scorer:
    """Describes someone who may write on a tournament's score sheets."""

    name: str
    is_organizer: bool = False
    tables: frozenset[int] | None = None  # none for every match
    is_player: bool = False
    pair: int | None = None  # the number of the pair whose private link it is
    groups: frozenset[int] | None = None  # a delegate's, by id

    def covers(self, match: Match | None) -> bool:
        is_at_their_table = self.tables is None or (match is not None and match.judges_table in self.tables)
        return is_at_their_table and (self.groups is None or (match is not None and match.group_id in self.groups))


def site_owner() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("pk").first()


def user_with_email(email: str) -> User | None:
    return User.objects.filter(email=email.lower()).first() if email else None


def login_key(typed: str) -> str:
    """Returns a key that is equal for all the ways of typing one name, or one address."""
    return typed.lower() if "@" in typed else search_key(typed)


def user_called(typed: str) -> User | None:
    """Returns the user with that e-mail address, or that name in any letter case and with or without its accents."""
    key = login_key(typed)
    # Every name is read first, or the time taken would tell which addresses have accounts.
    alike = [pk for pk, name in User.objects.values_list("pk", "username") if login_key(name) == key]
    if found := user_with_email(typed) or User.objects.filter(username=typed).first():
        return found
    return User.objects.get(pk=alike[0]) if len(alike) == 1 else None


def lockout_key(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Returns what wrong passwords are counted under: what was typed, and never the account that it leads to.

    A count that a name shared with an address would tell a stranger that they are one account's.
    """
    return login_key(request.META.get(TYPED_AT_LOGIN) or (credentials or {}).get("username", ""))


def deleted_accounts() -> list[User]:
    """Returns those whose deletion was cut short, or that a restore has brought back."""
    shut = {digest_of(deletion(each)): each for each in User.objects.filter(is_active=False)}
    return [shut[digest] for digest in Revocation.objects.filter(digest__in=shut).values_list("digest", flat=True)]


def open_registrations() -> QuerySet[Registration]:
    return Registration.objects.filter(created_at__gt=timezone.now() - REGISTRATION_LIFE)


def registration_with(secret: str) -> Registration | None:
    registration = open_registrations().filter(pk=id_in(secret)).first()
    return registration if registration and constant_time_compare(registration.secret, secret) else None


def lists_at_once(user: User) -> bool:
    """Returns whether this organizer's new tournaments are listed without their asking."""
    return user.is_superuser or not settings.IS_OPEN_SITE


def keeps_slugs(user: User) -> bool:
    """Returns whether this organizer gets the slugs that they ask for, and so may learn which are taken."""
    return user.is_superuser or not settings.IS_OPEN_SITE


def slug_for(user: User, asked: str) -> str:
    """Returns the slug that an organizer gets for the one that their program or their file asks for."""
    return asked if keeps_slugs(user) else unguessable(asked, chosen_by=user.pk)


def is_indexed(tournament: Tournament) -> bool:
    return tournament.is_on_lists and not (tournament.is_historical and settings.IS_OPEN_SITE)


def setup_secret(owner: User) -> str | None:
    """Returns the secret of the link at which the owner chooses a first password, or None once they have one.

    It is derived from the placeholder that stands for a password, so it dies when one is set.
    """
    return None if owner.has_usable_password() else link_secret("setup", owner.pk, owner.password)


def site_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings(pk=1)


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def user_with_token(token: str) -> User | None:
    return first(_users_with_digest(token_digest(token)))


@prepared
def _users_with_digest(digest: str) -> QuerySet[User]:
    return User.objects.filter(pk__in=ApiToken.objects.filter(digest=digest).values("user"), is_active=True)


def owns(user: User | AnonymousUser | None, tournament: Tournament) -> bool:
    return bool(user and user.pk and _ownership(tournament.pk, user.pk))


@prepared
def _ownership(tournament: int, user: int) -> QuerySet[Tournament, tuple[int]]:
    return _owned_by(user).filter(pk=tournament).values_list("pk")


def tournaments_of(user: User | AnonymousUser) -> QuerySet[Tournament]:
    """Returns the user's own tournaments, and those of their series."""
    if not user.pk:
        return Tournament.objects.none()
    # With `_owned_by`'s OR, the database would go through every tournament of the site.
    own = Tournament.owners.through.objects.filter(user=user.pk).values("tournament")
    return Tournament.objects.filter(pk__in=own.union(Tournament.objects.filter(series__owners=user.pk).values("pk")))


def left_without(user: User, others: QuerySet[User]) -> QuerySet[Tournament]:
    """Returns the user's tournaments that none of the others organizes, by itself or by its series."""
    others = others.exclude(pk=user.pk)
    return tournaments_of(user).exclude(owners__in=others).exclude(series__owners__in=others)


def series_left_without(user: User) -> QuerySet[Series]:
    return Series.objects.filter(owners=user).exclude(owners__in=User.objects.exclude(pk=user.pk))


def is_series_shown(series: Series) -> bool:
    """Returns whether a series is open to strangers: it has a public tournament, or an organizer who is trusted."""
    trusted = Q(is_superuser=True) if settings.IS_OPEN_SITE else Q(is_active=True)
    return series.owners.filter(trusted).exists() or series.tournaments.filter(is_public=True).exists()


def _owned_by(user: int) -> QuerySet[Tournament]:
    own = Tournament.owners.through.objects.filter(user=user).values("tournament")
    series = Series.owners.through.objects.filter(user=user).values("series")
    return Tournament.objects.filter(Q(pk__in=own) | Q(series__in=series))


def owns_series(user: User | AnonymousUser | None, series: Series) -> bool:
    return bool(user and user.pk and series.owners.filter(pk=user.pk).exists())


def may_delete(organizer: User, tournament: Tournament) -> bool:
    """Returns whether an organizer may delete a tournament.

    Where the site's owner is one of its organizers, nobody else may.
    """
    owner = site_owner()
    return organizer == owner or not owns(owner, tournament)


def judge_link_with(secret: str) -> JudgeLink | None:
    link = JudgeLink.objects.filter(pk=id_in(secret), is_revoked=False).select_related("tournament").first()
    return link if link and constant_time_compare(link.secret, secret) and not link.tournament.is_suspended else None


def invitation_with(secret: str) -> Invitation | None:
    invitation = open_invitations().filter(pk=id_in(secret)).first()
    return invitation if invitation and constant_time_compare(invitation.secret, secret) else None


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(created_at__gt=timezone.now() - INVITATION_LIFE, invited_by__is_active=True)


def links_held(session: SessionBase) -> list[JudgeLink]:
    """Returns the judge links that this browser has opened, and that still hold. The last one opened is last."""
    held: dict[str, str] = session.get(SESSION_LINKS, {})
    links = JudgeLink.objects.filter(is_revoked=False, tournament__is_suspended=False).in_bulk([int(pk) for pk in held])
    return [link for pk, generation in held.items() if (link := links.get(int(pk))) and link.generation == generation]


def scorer_in(tournament: Tournament, user: User | AnonymousUser, session: SessionBase) -> Scorer | None:
    """Returns who this browser scores as, by the last link opened that still holds.

    It is read at every request, so that revoking a link acts at once.
    """
    if owns(user, tournament):
        return Scorer(user.get_username(), is_organizer=True)
    for pk, generation in reversed(session.get(SESSION_LINKS, {}).items()):
        link = first(_links_in_force(int(pk), tournament.pk))
        if link and link.generation == generation and lets_in(link, tournament):
            return _scorer_by(link)
    return None


@prepared
def _links_in_force(link: int, tournament: int) -> QuerySet[JudgeLink]:
    return JudgeLink.objects.filter(pk=link, tournament=tournament, is_revoked=False)


def earlier_scorer(tournament: Tournament, session: SessionBase, seconds_ago: float) -> Scorer | None:
    """Returns whose link this browser held that long ago, if it has opened another since."""
    since = timezone.now().timestamp() - seconds_ago
    replaced = [pk for pk, until in session.get(SESSION_HANDOVERS, []) if until > since]
    links = tournament.judge_links.in_bulk(replaced) if replaced else {}
    return next((_scorer_by(links[pk]) for pk in replaced if pk in links), None)


def pair_links_held(tournament: Tournament, session: SessionBase) -> list[PairLink]:
    """Returns the pairs' links that this browser has scored by and that still hold, the latest first.

    A captain may have two.
    """
    held: dict[str, str] = session.get(SESSION_PAIR_LINKS, {}) if tournament.players_keep_score else {}
    if not held or tournament.is_suspended:
        return []
    in_force = PairLink.objects.filter(entrant__tournament=tournament, is_revoked=False).select_related("entrant")
    links = in_force.in_bulk([int(pk) for pk in held])
    return [link for pk in reversed(held) if (link := links.get(int(pk))) and link.generation == held[pk]]


def pair_as_scorer(entrant: Entrant) -> Scorer:
    return Scorer(entrant.name, tables=frozenset(), is_player=True, pair=entrant.number)


def lets_in(link: JudgeLink, tournament: Tournament) -> bool:
    return (tournament.players_keep_score or not link.for_players) and not tournament.is_suspended


def _scorer_by(link: JudgeLink) -> Scorer:
    groups = frozenset(each.pk for each in groups_of(link)) if link.group else None
    return Scorer(link.name, tables=frozenset(link.tables) or None, is_player=link.for_players, groups=groups)


def groups_of(link: JudgeLink) -> list[Group]:
    """Returns the drawn group that a delegate's link names, if there is one.

    The link holds a name, since it can be made before the draw, and a draw that is made again has new groups.
    """
    groups = Group.objects.filter(stage=stage_with_groups(link.tournament_id))
    return [each for each in groups if search_key(each.name or group_letter(each.number)) == search_key(link.group)]


def stage_with_groups(tournament: int) -> Stage | None:
    """Returns the first stage that has several groups."""
    return next((each for each in Stage.objects.filter(tournament=tournament) if each.has_several_groups), None)


def id_in(secret: str) -> int:
    digits = secret.partition("-")[0]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 18 else 0
