def test_a_deleted_tournament_comes_back_from_its_export(site):
    gone, kept = site.tournament(), site.tournament()
    for slug in (gone, kept):
        site.enter(site.matches(slug)[0], "gana A")
    assert site.call("POST", f"/tournaments/{gone}/delete")[1]["code"] == "not_confirmed"
    site.api("POST", f"/tournaments/{gone}/delete?confirm={gone}")
    assert site.call("GET", f"/tournaments/{gone}")[0] == 404
    assert site.enter(site.matches(kept)[0], "gana A")["score"] == [2, 0]

    [export] = (site.folder / "backups").glob("deleted-*")
    for finished in (site.run("import", export), site.run("verify")):
        assert finished.returncode == 0, finished.stdout + finished.stderr
    assert site.call("GET", f"/tournaments/{gone}")[0] == 200
