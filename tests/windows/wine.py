"""Simulates a Windows user's laptop with Wine. `.ci/wine` prepares what this needs."""

import os
import shutil
import subprocess
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.servers import Site

ROOT = Path(os.environ["TANTEO_WINE_ROOT"])
USER = 1000  # not root, as a volunteer is no administrator
HOME = Path("/home/núria")
DRIVE = ROOT / HOME.relative_to("/") / ".wine/drive_c"
FOLDER = "Festes de Sant Josep/Campeonato de María (2027)"
SECONDS = 120
FOOT, BUTTON = 36, 45  # pixels, to the middle of the last button and between two


def until(condition, seconds=SECONDS):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Never true: line {condition.__code__.co_firstlineno}"
        time.sleep(0.2)
    return found


class Laptop:
    def __init__(self, display):
        self.display = display
        home = ROOT / HOME.relative_to("/")
        (home / "bin").mkdir(parents=True)
        # Wine hands an address to this, as Windows would to the browser.
        (home / "bin/xdg-open").write_text(f'#!/bin/sh\necho "$1" >>{HOME}/opened\n')
        (home / "bin/xdg-open").chmod(0o755)
        os.chown(home, USER, USER)
        self._opened = home / "opened"
        subprocess.run(self.command("wineboot", "--init"), check=True, stderr=subprocess.DEVNULL)
        [user] = (each for each in (DRIVE / "users").iterdir() if each.name != "Public")
        self.data = user / "AppData/Local/tanteo"
        self.unzip(FOLDER)
        self.site = Site(self.data, self.command("cmd", "/c", "Tanteo.cmd", folder=FOLDER))
        self.site.port = 8000

    def command(self, *arguments, folder="", **variables):
        environment = {
            **{"PATH": f"{HOME}/bin:/usr/bin", "HOME": HOME, "LANG": "C.UTF-8", "DISPLAY": self.display},
            # numpy needs functions that Wine's own C library lacks. The other two would ask to download themselves.
            **{"WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=", "WINEDEBUG": "-all", "TANTEO_HOST": "127.0.0.1"},
            **variables,
        }
        inside = ["env", "-i", "-C", str(HOME / ".wine/drive_c" / folder if folder else HOME)]
        inside += [f"{name}={value}" for name, value in environment.items()]
        return ["chroot", f"--userspec={USER}:{USER}", str(ROOT), *inside, "wine", *arguments]

    def unzip(self, folder):
        """Unzips the bundle. Its files stay root's, so the user cannot write there."""
        zipfile.ZipFile(os.environ["TANTEO_BUNDLE"]).extractall(DRIVE / folder)

    def python(self, *arguments, **variables):
        return self.command("program/python.exe", *arguments, folder=FOLDER, **variables)

    def double_click(self, folder=FOLDER, **variables):
        file = HOME / ".wine/drive_c" / folder / "Tanteo.cmd"
        subprocess.Popen(self.command("start", "/unix", str(file), **variables), stdout=subprocess.DEVNULL)

    def opened(self):
        """Waits for the next address that the browser is given, and returns it."""
        address = until(lambda: self._opened.exists() and self._opened.read_text().strip())
        self._opened.unlink()
        return address

    def programs(self, part="python"):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.uids().real == USER and part in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def memory_of(self, part):
        with suppress(psutil.Error):
            yield from (each.memory_info().rss for each in self.programs(part))

    def answers(self):
        with suppress(OSError):
            return self.site.request("GET", "/healthz")[0] == 200
        return False

    def put_data(self, database):
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir()
        (self.data / "tanteo.sqlite3").write_bytes(database)
        for each in (self.data, self.data / "tanteo.sqlite3"):
            os.chown(each, USER, USER)

    def xdotool(self, *arguments):
        environment = {"DISPLAY": self.display, "PATH": os.environ["PATH"]}
        return subprocess.run(["xdotool", *map(str, arguments)], env=environment, capture_output=True, text=True).stdout

    def windows(self, name="^Tanteo$"):
        return self.xdotool("search", "--onlyvisible", "--name", name).split()

    def click(self, window, from_the_foot):
        """Clicks one of the launcher's buttons, where 0 is the last."""
        size = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        height = int(size["HEIGHT"]) - FOOT - BUTTON * from_the_foot
        self.xdotool("mousemove", "--window", window, int(size["WIDTH"]) // 2, height, "sleep", 0.3, "click", 1)

    def press(self, window, *keys):
        self.xdotool("windowfocus", "--sync", window, "sleep", 0.5, "key", "--delay", 200, *keys)

    def picture(self, name):
        if folder := os.environ.get("TANTEO_SCREENSHOTS"):
            subprocess.run(["xwd", "-display", self.display, "-root", "-silent", "-out", f"{folder}/{name}.xwd"])
