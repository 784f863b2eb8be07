"""What the build fetches, with a made-up package in place of npm."""

import base64
import gzip
import hashlib
import io
import subprocess
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from tournament.project import npm_packages
from tournament.project.npm_packages import FetchError, Package, provide, requirements


class Registry:
    def __init__(self):
        self.fetched = []
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
            for name in ("dist/naipe.js", "README.md"):
                member = tarfile.TarInfo(f"package/{name}")
                member.size = 4
                tar.addfile(member, io.BytesIO(b"sota"))
        self.archive = buffer.getvalue()
        self.package = Package(
            name="naipe",
            version="2",
            integrity="sha512-" + base64.b64encode(hashlib.sha512(self.archive).digest()).decode(),
            folder="static/naipe-2",
            files={"naipe.js": "dist/naipe.js"},
            versions="static/naipe-*",
            gzipped=("naipe.js",),
            notices={"NOTICE.txt": "Free"},
        )

    def __call__(self, package, folder):
        self.fetched.append(str(package))
        (folder / "naipe.tgz").write_bytes(self.archive)
        return folder / "naipe.tgz"


@pytest.fixture
def registry():
    return Registry()


def files(root):
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())


def test_nothing_is_fetched_twice_unless_a_file_has_gone(tmp_path, registry):
    for _ in range(2):
        provide(tmp_path, [registry.package], registry)
    assert registry.fetched == ["naipe@2"]
    assert files(tmp_path / "static/naipe-2") == ["NOTICE.txt", "naipe.js", "naipe.js.gz"]

    gzipped = tmp_path / "static/naipe-2/naipe.js.gz"
    gzipped.unlink()
    provide(tmp_path, [registry.package], registry)
    assert gzip.decompress(gzipped.read_bytes()) == b"sota"


def test_an_archive_with_another_hash_is_refused(tmp_path, registry):
    registry.archive += b"\0"
    with pytest.raises(FetchError, match="Refused naipe@2 from npm: its hash is sha512-"):
        provide(tmp_path, [registry.package], registry)
    assert list(tmp_path.iterdir()) == []


def test_other_versions_go_and_their_neighbours_stay(tmp_path, registry):
    provide(tmp_path, [replace(registry.package, version="1", folder="static/naipe-1")], registry)
    for name in ("naipe-0.js", "ours.js"):
        (tmp_path / "static" / name).touch()
    provide(tmp_path, [registry.package], registry)
    assert sorted(path.name for path in (tmp_path / "static").iterdir()) == ["naipe-2", "ours.js"]


def test_an_interruption_leaves_nothing_half_written(tmp_path, registry, monkeypatch):
    write_bytes = Path.write_bytes

    def interrupted(path, content):
        if path.name != "naipe.js.gz":
            return write_bytes(path, content)
        write_bytes(path, content[:2])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        provide(tmp_path, [registry.package], registry)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_fetch_names_the_package_and_quotes_npm(tmp_path, registry, monkeypatch):
    monkeypatch.setattr(npm_packages, "_npm", lambda *_: subprocess.CompletedProcess([], 1, b"", b"ENOTFOUND"))
    with pytest.raises(FetchError, match=r"Could not fetch naipe@2 .*\nENOTFOUND"):
        provide(tmp_path, [registry.package])


def test_node_is_asked_of_pypi_only_when_there_is_no_npm_and_something_to_fetch(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name)
    assert requirements(tmp_path) == []
    monkeypatch.setattr("shutil.which", lambda name: None)
    assert requirements(tmp_path) == [npm_packages.NPM_FROM_PYPI]
    for package in npm_packages.PACKAGES:
        (tmp_path / package.folder).mkdir(parents=True, exist_ok=True)
        for path in package.paths(tmp_path):
            path.touch()
    assert requirements(tmp_path) == []
