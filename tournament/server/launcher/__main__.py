"""One launcher at a time looks after a data folder. Any other opens the site, and leaves."""

import threading
import time
import webbrowser
from tkinter import TclError

from filelock import FileLock, Timeout

from tournament.core import runs
from tournament.server.folders import data_dir
from tournament.server.launcher.keeper import LOOK_SECONDS, SiteController, knock_file
from tournament.server.launcher.site import Site, SiteState
from tournament.server.launcher.window import Window, agrees, tell_of_failure
from tournament.server.launcher.words import gettext as _

HANDOVER_SECONDS = 10
KNOCK_SECONDS = 3  # a window that shows a failure closes at a knock


def main() -> None:
    site = Site(data_dir())
    site.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    run = site.answering() if site.is_in_use() else None
    takes_over = bool(run and run.program != runs.PROGRAM and _may_replace_another())
    if takes_over:
        site.stop()
        while site.look() is not SiteState.STOPPED:
            time.sleep(LOOK_SECONDS)
        run = None
    if _look_after(site, HANDOVER_SECONDS if takes_over else 0):
        return
    knock_file(site).touch()
    if run:
        webbrowser.open(run.address + run.first_step)
    else:
        _look_after(site, KNOCK_SECONDS)


def _may_replace_another() -> bool:
    try:
        return agrees(
            _("Another copy of Tanteo is running. Stop it, and start this one?"),
            _("Your tournaments stay. The site pauses for up to a minute."),
        )
    except TclError:
        return False


def _look_after(site: Site, patience: float) -> bool:
    """Looks after the site until it stops. Returns false if another launcher goes on doing so."""
    try:
        with FileLock(site.folder / "launcher.lock", timeout=patience):
            _keep(site)
    except Timeout:
        return False
    return True


def _keep(site: Site) -> None:
    keeper = SiteController(site)
    keeper.start()
    threading.Thread(target=keeper.keep, daemon=True).start()
    try:
        Window(keeper).show()
    except TclError:  # there is no screen to show it on, and the site does without it
        while keeper.state not in (SiteState.STOPPED, SiteState.FAILED):
            time.sleep(LOOK_SECONDS)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:  # a double click has no terminal to print it in
        tell_of_failure(str(error))
