"""Reads Django's database sessions by a prepared query, since every tap has one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tournament.core.selectors.prepared import first, prepared


class SessionStore(db.SessionStore):
    """Stores sessions in the database.

    The class's name salts what is stored, so another name would end every session.
    """

    def _get_session_from_db(self) -> Session | None:
        session = first(_sessions_with_key(self.session_key or ""))
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


@prepared
def _sessions_with_key(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
