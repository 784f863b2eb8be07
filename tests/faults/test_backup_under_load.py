import pytest

from tests.faults.writers import await_progress, writers_at_work
from tests.servers import Site

pytestmark = pytest.mark.slow


def test_a_restore_is_refused_while_a_server_runs_and_not_once_it_has_stopped(site, tmp_path):
    assert site.run("backup", tmp_path / "night.zip").returncode == 0
    refused = site.run("restore", tmp_path / "night.zip")
    assert (refused.returncode, "Tanteo is running on this data" in refused.stderr) == (1, True)
    site.stop()
    assert site.run("restore", tmp_path / "night.zip").returncode == 0


def test_a_backup_taken_while_judges_tap_restores_to_one_moment(site, tmp_path):
    backup, restored = tmp_path / "night.zip", Site(tmp_path / "restored")
    with writers_at_work(site) as writers:
        await_progress(writers)
        counts_before = [len(writer.acknowledged) for writer in writers]
        taken = site.run("backup", backup)
        await_progress(writers)
        await_progress(writers)  # the first may have been stored before the backup, and answered after it

    for finished in (taken, restored.run("restore", backup), restored.run("verify")):
        assert finished.returncode == 0, finished.stdout + finished.stderr
    restored.token = site.token
    try:
        restored.start()
        logs = [writer.stored(restored) for writer in writers]
    finally:
        restored.stop()
    for writer, count_before, log in zip(writers, counts_before, logs, strict=True):
        assert count_before <= len(log) < len(writer.acknowledged)
        assert log == writer.acknowledged[: len(log)]
