"""Draws the launcher's window."""

import tkinter
import webbrowser
from collections.abc import Callable
from tkinter import filedialog, messagebox, ttk

from tournament.server.launcher.keeper import SiteController
from tournament.server.launcher.site import SiteState
from tournament.server.launcher.words import gettext as _

FELT, ON_FELT, PAPER, INK = "#12402c", "#fbf5e6", "#f6efdd", "#26211a"
TEXT_WIDTH = "10c"
PAINT_MS = 200


def agrees(question: str, detail: str) -> bool:
    """Asks a question of yes or no, before there is a window."""
    root = tkinter.Tk()
    root.withdraw()
    try:
        return messagebox.askyesno("Tanteo", question, detail=detail)
    finally:
        root.destroy()


def tell_of_failure(reason: str) -> None:
    tkinter.Tk().withdraw()
    messagebox.showerror("Tanteo", _("Tanteo is not running."), detail=reason)


class Window:
    def __init__(self, keeper: SiteController) -> None:
        self.keeper = keeper
        self.shown: tuple[SiteState, str] | None = None
        self.knocks = 0
        self.root = root = tkinter.Tk()
        root.title("Tanteo")
        root.configure(background=PAPER)
        root.resizable(False, False)
        root.protocol("WM_DELETE_WINDOW", self.close)
        ttk.Style().configure("TButton", font=("Segoe UI", 12), padding=6, background=PAPER)
        heading = tkinter.Label(root, text="Tanteo", font=("Georgia", 22, "bold"), bg=FELT, fg=ON_FELT, pady=10)
        heading.pack(fill="x")
        self.body = tkinter.Frame(root, bg=PAPER, padx=20, pady=14)
        self.body.pack(fill="both")

    def show(self) -> None:
        self.paint()
        self.root.mainloop()

    def paint(self) -> None:
        keeper = self.keeper
        if keeper.state is SiteState.STOPPED:
            self.root.destroy()
            return
        if self.shown != (now := (keeper.state, keeper.reason)):
            self.shown = now
            self._fill(*now)
        if self.knocks != keeper.knocks:
            self.knocks = keeper.knocks
            self.root.deiconify()
        self.root.after(PAINT_MS, self.paint)

    def close(self) -> None:
        if self.keeper.state in (SiteState.FAILED, SiteState.WAITING, SiteState.STOPPING):
            self.root.destroy()
            return
        detail = _("Everything is saved. Nobody can open the site until it is started again on its own computer.")
        if messagebox.askyesno("Tanteo", _("Stop Tanteo?"), detail=detail, default="no", icon="warning"):
            self.keeper.stop()

    def restore(self) -> None:
        backups = self.keeper.site.folder / "backups"
        file = filedialog.askopenfilename(initialdir=backups, filetypes=[(_("Backups"), "*.zip")])
        detail = _("Everything becomes as it was then, passwords too. Tanteo first keeps a copy of what is here now.")
        if file and messagebox.askyesno("Tanteo", _("Go back to this backup?"), detail=f"{file}\n\n{detail}"):
            self.keeper.restore(file)

    def _fill(self, state: SiteState, reason: str) -> None:
        for part in self.body.winfo_children():
            part.destroy()
        keeper, run = self.keeper, self.keeper.site.run
        if state is SiteState.RUNNING and run:
            self._say(_("Tanteo is running, in your browser."), 14)
            self._say(_("Leave this window open, or minimize it, while you use Tanteo.") + f"\n{run.address}/")
            self._offer(_("Open Tanteo"), keeper.open).focus_set()
            self._offer(_("I forgot my password"), lambda: keeper.open("password/"))
            self._offer(_("Show the data folder"), self._show_folder)
            self._offer(_("Stop Tanteo"), self.close)
        elif state is SiteState.FAILED:
            self._say(_("Tanteo is not running."), 14)
            self._say(reason)
            self._offer(_("Try again"), keeper.start).focus_set()
            self._offer(_("Restore a backup"), self.restore)
            self._offer(_("Show the data folder"), self._show_folder)
        else:
            self._say(_waiting_for(state), 14)
            bar = ttk.Progressbar(self.body, mode="indeterminate", length=TEXT_WIDTH)
            bar.pack(fill="x", pady=10)
            bar.start(30)

    def _say(self, text: str, size: int = 10) -> None:
        label = tkinter.Label(self.body, text=text, font=("Segoe UI", size), bg=PAPER, fg=INK, wraplength=TEXT_WIDTH)
        label.pack(pady=(0, 8))

    def _offer(self, label: str, action: Callable[[], object]) -> ttk.Button:
        button = ttk.Button(self.body, text=label, command=action, width=34)
        button.bind("<Return>", lambda _event: button.invoke())
        button.pack(fill="x", pady=3)
        return button

    def _show_folder(self) -> None:
        webbrowser.open(str(self.keeper.site.folder))


def _waiting_for(state: SiteState) -> str:
    return {
        SiteState.WAITING: _("Waiting for another Tanteo, which is using this data."),
        SiteState.STOPPING: _("Tanteo is stopping"),
        SiteState.RESTORING: _("Restoring the backup…"),
    }.get(state, _("Starting. The browser opens by itself, within a minute."))
