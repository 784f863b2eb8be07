"""Backups in words."""

from collections.abc import Iterator
from datetime import datetime, tzinfo

from django.utils.translation import gettext as _

from tournament.backups.selectors import Held, Kept


def moment(made_at: datetime | str, zone: tzinfo) -> str:
    try:
        when = datetime.fromisoformat(made_at) if isinstance(made_at, str) else made_at
    except ValueError:  # a manifest that was edited
        return str(made_at)
    return when.astimezone(zone).strftime("%d/%m/%Y %H:%M:%S %Z")


def kept_label(kept: Kept, zone: tzinfo) -> str:
    occasions = {
        "auto-": _("automatic"),
        "before-upgrade-": _("before an upgrade"),
        "before-delete-": _("before a tournament was deleted"),
        "before-restore-": _("before a restore"),
    }
    occasion = next((words for start, words in occasions.items() if kept.file.name.startswith(start)), kept.file.name)
    return f"{moment(kept.written_at, zone)} · {occasion}"


def changes(now: Held, then: Held) -> Iterator[str]:
    """What a restore would do to each tournament, the losses first."""
    for key, (name, results) in now.items():
        figures = {"name": name, "now": results}
        if key not in then:
            yield _("“%(name)s” is not in the backup, and goes. Its results: %(now)s.") % figures
        elif then[key][1] != results:
            yield _("The results of “%(name)s” go from %(now)s to %(then)s.") % (figures | {"then": then[key][1]})
    for key, (name, results) in then.items():
        if key not in now:
            yield _("“%(name)s” comes back. Its results: %(then)s.") % {"name": name, "then": results}
