"""Words what a backup holds, and what restoring it would change."""

from collections.abc import Iterator
from datetime import datetime, tzinfo

from django.utils.translation import gettext as _

from tournament.backups.selectors import BackupFile, Held, TournamentPlay, present_stamps

MAX_NAMED = 5  # results of one tournament


def backup_time(made_at: datetime | str, zone: tzinfo) -> str:
    try:
        when = datetime.fromisoformat(made_at) if isinstance(made_at, str) else made_at
    except ValueError:  # a manifest that was edited
        return str(made_at)
    return when.astimezone(zone).strftime("%d/%m/%Y %H:%M:%S %Z")


def kept_label(kept: BackupFile, zone: tzinfo) -> str:
    occasions = {
        "auto-": _("automatic"),
        "before-upgrade-": _("before an upgrade"),
        "before-delete-": _("before a tournament was deleted"),
        "deleted-": _("before a tournament was deleted"),
        "before-restore-": _("before a restore"),
    }
    occasion = next((words for start, words in occasions.items() if kept.file.name.startswith(start)), kept.file.name)
    return f"{backup_time(kept.written_at, zone)} · {occasion}"


def changes(now: Held, then: Held) -> Iterator[str]:
    """Yields what a restore would do to each tournament, the losses first."""
    earlier = {new: old for old, new in present_stamps(now, then).items()}
    for key, play in now.items():
        if key in then:
            yield from _changes_within(play, then[key])
        elif key in earlier:
            message = _("“%(name)s” was brought back or imported after the backup, whose copy takes its place.")
            yield message % {"name": play["name"]}
            yield from _changes_within(_by_place(play), _by_place(then[earlier[key]]))
        else:
            message = _("“%(name)s” is not in the backup, and goes. Its results: %(now)s.")
            yield message % {"name": play["name"], "now": len(play["results"])}
    for key, play in then.items():
        if key not in earlier.values():
            message = _("“%(name)s” comes back. Its results: %(then)s.")
            yield message % {"name": play["name"], "then": len(play["results"])}


def _by_place(play: TournamentPlay) -> TournamentPlay:
    """Returns it with its matches under their places, since two copies of a tournament share no ids."""
    results = {play["places"][match]: result for match, result in play["results"].items()}
    scores = {play["places"][match]: score for match, score in play["scores"].items()}
    return {**play, "results": results, "scores": scores}


def _changes_within(now: TournamentPlay, then: TournamentPlay) -> Iterator[str]:
    def filled(message: str, **values: object) -> str:
        return message % {"name": now["name"], **values}

    results, earlier = now["results"], then["results"]
    if len(results) != len(earlier):
        yield filled(_("The results of “%(name)s” go from %(now)s to %(then)s."), now=len(results), then=len(earlier))
    differing = [match for match, result in results.items() if earlier.get(match) != result]
    for match in differing[-MAX_NAMED:]:
        if match in earlier:
            yield filled(
                _("In “%(name)s”, “%(now)s” goes back to “%(then)s”."), now=results[match], then=earlier[match]
            )
        else:
            yield filled(_("In “%(name)s”, “%(now)s” is lost."), now=results[match])
    if len(differing) > MAX_NAMED:
        yield filled(_("Other results of “%(name)s” that change: %(count)s."), count=len(differing) - MAX_NAMED)
    if count := sum(then["scores"].get(match) != score for match, score in now["scores"].items()):
        yield filled(_("Matches in play in “%(name)s” whose score changes: %(count)s."), count=count)
    if now["pairs"] != then["pairs"]:
        yield filled(_("The pairs of “%(name)s” go from %(now)s to %(then)s."), now=now["pairs"], then=then["pairs"])
