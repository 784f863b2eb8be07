"""Makes what git does not hold, whenever the package is built or installed, so that nobody needs gettext or Node.js."""

import sys
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, when the project is not installed, or another copy of it is.
sys.path.insert(0, str(Path(__file__).parents[2]))

from tournament.project import npm_packages, web_fonts


def compile_catalogs(root: Path) -> None:
    for source in root.glob("tournament/locale/*/LC_MESSAGES/*.po"):
        polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))


def prepare(root: Path) -> None:
    compile_catalogs(root)
    web_fonts.provide(root)
    try:
        npm_packages.provide(root)
    except npm_packages.FetchError as error:
        sys.exit(str(error))  # a traceback would bury the reason


class Prepare(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return npm_packages.requirements(Path(self.root))

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        prepare(Path(self.root))
