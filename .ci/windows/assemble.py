"""Makes the bundle's zip from Python for Windows and the packages: `assemble.py PYTHON PACKAGES WORK FILE.zip`.

Windows unzips slowly, and no path past 260 characters, so what Tanteo never loads is left out.
"""

import compileall
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from py_compile import PycInvalidationMode
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).parent
MAX_BYTES = 100_000_000
MAX_PATH = 130  # which leaves as much for the folder that it is unzipped in
LANGUAGES = ("ca", "en", "es")
NAME = f"python{sys.version_info.major}{sys.version_info.minor}"

UNUSED_IN_PYTHON = ("test", "idlelib", "ensurepip", "lib2to3", "turtledemo", "pydoc_data", "venv", "site-packages")
UNUSED_IN_PACKAGES = (
    *("bin", ".lock", "**/__pycache__", "**/*.pyi", "**/*.lib", "**/*.h", "**/*.pxd", "*.dist-info/direct_url.json"),
    *("numpy/**/tests", "icalendar/tests", "icalendar/fuzzing", "django/contrib/gis", "django/contrib/admindocs"),
)
NOT_SHIPPED = ("pip", "setuptools", "wheel", "packaging", "tzdata", "ca-certificates")  # of conda-forge's packages
LICENCE_FILES = ("*licen[cs]e*", "*copying*", "*notice*", "ofl*")


def main(python: Path, packages: Path, bundle: Path, file: Path) -> None:
    runtime = bundle / "program"
    copy_python(python, runtime)
    shutil.move(packages, runtime / "packages")
    trim(runtime / "packages")
    write_licences(python, runtime / "packages", bundle / "licences")
    compile_all(runtime / "packages")
    for name in ("Tanteo.cmd", "LEEME - LLIG-ME - README.txt"):
        (bundle / name).write_text((HERE / name).read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    pack(bundle, file)


def copy_python(python: Path, runtime: Path) -> None:
    """Every library goes beside python.exe, where Windows looks without any PATH."""
    shutil.copytree(python / "DLLs", runtime, ignore=shutil.ignore_patterns("*.pdb", "*.ico", "*_test*", "xx*"))
    for each in (*python.glob("python*.exe"), *python.glob("*.dll"), *python.glob("Library/bin/*.dll")):
        if not each.name.startswith("api-ms-"):  # Windows 10 has them
            shutil.copy(each, runtime)
    for each in python.glob("Library/lib/t[ck]*.*/"):
        if (each / "tclIndex").exists():
            shutil.copytree(each, runtime / "tcl" / each.name, ignore=shutil.ignore_patterns("demos", "tzdata"))
    shutil.copytree(python / "Library/lib/tcl8", runtime / "tcl/tcl8")
    library = python / "Lib"
    remove(each for name in (*UNUSED_IN_PYTHON, "**/__pycache__") for each in library.glob(name))
    compile_all(library, beside_the_source=True)
    with ZipFile(runtime / f"{NAME}.zip", "w") as archive:
        for each in sorted(library.rglob("*.pyc")):
            archive.write(each, each.relative_to(library))
    # With this file Python reads no variable and no registry key, so one that is installed cannot get in its way.
    (runtime / f"{NAME}._pth").write_text(f"{NAME}.zip\n.\npackages\nimport site\n")


def trim(packages: Path) -> None:
    remove(each for pattern in UNUSED_IN_PACKAGES for each in packages.glob(pattern))
    remove(each for each in packages.glob("**/locale/*/") if each.name not in LANGUAGES)


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)


def compile_all(folder: Path, *, beside_the_source: bool = False) -> None:
    """Unchecked, since unzipping changes the dates by which Python would trust it."""
    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        folder, quiet=1, workers=0, legacy=beside_the_source, invalidation_mode=mode, stripdir=str(folder)
    ):
        sys.exit(f"Something in {folder.name} does not compile.")


def write_licences(python: Path, packages: Path, licences: Path) -> None:
    lines = ["Tanteo comes with these. The folder of each has the terms that its makers ship with it.", ""]
    for name, version, terms, files in sorted((*conda_parts(python), *wheel_parts(packages))):
        if not (terms or files):
            sys.exit(f"{name} names no licence.")
        lines.append(f"{name} {version}: {terms or 'see its folder'}")
        for number, each in enumerate(files, 1):
            (licences / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(each, licences / name / f"{number}-{each.name.removesuffix('.txt')}.txt")
    (licences / "INDEX.txt").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\r\n")


def conda_parts(python: Path) -> Iterator[tuple[str, str, str, list[Path]]]:
    for record in python.glob("conda-meta/*.json"):
        part = json.loads(record.read_text())
        files = sorted(
            each for each in Path(part["extracted_package_dir"]).glob("info/licenses/**/*") if each.is_file()
        )
        if part["name"] not in NOT_SHIPPED and part["files"]:
            yield part["name"], part["version"], part.get("license", ""), files


def wheel_parts(packages: Path) -> Iterator[tuple[str, str, str, list[Path]]]:
    """Tanteo's own wheel has those of Pyodide and idiomorph."""
    for part in distributions(path=[str(packages)]):
        named = (
            each for each in part.files or () if any(Path(each.name.lower()).match(kind) for kind in LICENCE_FILES)
        )
        files = [packages / each for each in named if each.suffix not in (".py", ".html", ".js")]
        classifiers = [each for each in part.metadata.get_all("Classifier") or () if each.startswith("License")]
        terms = [
            *(part.metadata.get_all("License-Expression") or ()),
            *classifiers,
            *(part.metadata.get_all("License") or ()),
        ]
        yield part.name, part.version, terms[0].rpartition(" :: ")[2].partition("\n")[0] if terms else "", files


def pack(bundle: Path, file: Path) -> None:
    names = sorted(each.relative_to(bundle).as_posix() for each in bundle.rglob("*") if each.is_file())
    if len(longest := max(names, key=len)) > MAX_PATH:
        sys.exit(f"This path is too long for Windows to unzip: {longest}")
    if len({name.lower() for name in names}) < len(names):
        sys.exit("Two files differ only in case, and Windows would keep one.")
    draft = bundle.with_suffix(".zip")
    with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(bundle / name, name)
    if (size := draft.stat().st_size) >= MAX_BYTES:
        sys.exit(f"The zip would have {size / 1e6:.0f} MB, and must stay under {MAX_BYTES / 1e6:.0f}.")
    file.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(draft, file)
    print(f"{file}: {size / 1e6:.0f} MB, {len(names)} files")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
