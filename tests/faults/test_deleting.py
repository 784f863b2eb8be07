from tests.servers import Site


def test_a_deleted_tournament_is_in_the_backup_taken_before(site, tmp_path):
    gone, kept = site.tournament(), site.tournament()
    for slug in (gone, kept):
        site.enter(site.matches(slug)[0], "gana A")
    assert site.call("POST", f"/tournaments/{gone}/delete")[1]["code"] == "not_confirmed"
    site.api("POST", f"/tournaments/{gone}/delete?confirm={gone}")
    assert site.call("GET", f"/tournaments/{gone}")[0] == 404
    assert site.enter(site.matches(kept)[0], "gana A")["score"] == [2, 0]

    restored, [backup] = Site(tmp_path / "restored"), (site.folder / "backups").glob("before-delete-*.zip")
    for finished in (site.run("verify"), restored.run("restore", backup), restored.run("export", gone, tmp_path / "a")):
        assert finished.returncode == 0, finished.stdout + finished.stderr
