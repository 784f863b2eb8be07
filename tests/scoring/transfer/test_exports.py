import json
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import JSONField
from django.urls import reverse
from django.utils import translation

from scoring.models import Exemption, LogEntry, Tablet
from scoring.transfer.exports import upgrades
from scoring.transfer.exports.layout import PARTS
from scoring.transfer.exports.values import shapes
from scoring.transfer.services.transfer import export_tournament, import_tournament, site_differences
from tests.factories import TournamentFactory, UserFactory, enter, play_ready, summaries
from tests.fixtures.event import as_read, event_in_mid_play
from tournament.core.consent import Consent
from tournament.core.errors import Problem
from tournament.models import (
    AbuseReport,
    ApiToken,
    CancelledFixture,
    Club,
    Erasure,
    FormReceipt,
    Invitation,
    Mail,
    PictureFile,
    Player,
    RateCount,
    Registration,
    Revocation,
    Series,
    SiteSettings,
    Split,
    Tournament,
)
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.draws import advance, take_back
from tournament.stages.services.rounds import draft_next_round

OF_THE_SITE = {ApiToken, Erasure, Exemption, FormReceipt, Invitation, PictureFile, Revocation, SiteSettings}
OF_THE_SITE |= {AbuseReport, Mail, RateCount, Registration}
OF_A_SERIES = {Club, Player, Series, Split}
EXPORT = (Path(__file__).parents[2] / "fixtures/0.3.0/export.json").read_bytes()


@pytest.fixture(autouse=True)
def english():
    translation.activate("en")


def changed(path, value):
    """Returns the export with one value set or, given `...`, taken out."""
    document = json.loads(EXPORT)
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    holder = document
    for step in steps:
        holder = holder[step]
    if value is ...:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(document).encode()


def test_every_model_is_exported_or_belongs_to_the_site():
    models = {model for app in ("scoring", "tournament") for model in apps.get_app_config(app).get_models()}
    assert models == {part.model for part in PARTS} | OF_THE_SITE | OF_A_SERIES | {Tablet, CancelledFixture}


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_every_reference_is_followed_and_every_json_field_has_a_shape(part):
    fields = part.model._meta.fields
    assert {field.name for field in fields if field.is_relation} - {"tournament", "series", *part.left_out} == set(
        part.references
    )
    exported = [field for field in fields if field.name not in part.left_out]
    assert {f"{part.name}.{field.name}" for field in exported if isinstance(field, JSONField)} <= shapes().keys()


def test_an_event_in_mid_play_comes_back_the_same_and_goes_on(db):
    original = event_in_mid_play()
    exported = export_tournament(original)
    imported = import_tournament(exported)
    copy = imported.tournament
    assert copy.slug == "falles-2"
    assert "“falles” was taken" in imported.notices[1]
    assert as_read(copy) == as_read(original)
    again, first = json.loads(export_tournament(copy)), json.loads(exported)
    assert again["audit"].pop()["action"] == "imported"
    assert again == first | {"tournament": first["tournament"] | {"slug": "falles-2"}}
    assert not {link.secret for link in copy.judge_links.all()} & {link.secret for link in original.judge_links.all()}

    enter(summaries(copy, is_final=True, stage__number=2)[0], "resultado 3-0")
    assert Progress(copy).champion
    assert not Progress(original).champion
    assert list(site_differences()) == []


def test_a_swiss_draft_and_the_sheets_of_a_cancelled_round_come_too(db):
    original = TournamentFactory(game="cuarenta", pairs=7, tables=2, stages=[{"format": "swiss", "swiss_rounds": 3}])
    play_ready(original)
    advance(original, "owner")
    begun = summaries(original, state="ready")[0]
    enter(begun, "caida A")
    take_back(original.stages.get(), "owner", Consent("owner", [begun.id]))
    draft_next_round(original.stages.get(), "owner")
    copy = import_tournament(export_tournament(original)).tournament
    assert as_read(copy) == as_read(original)
    assert copy.matches.filter(is_draft=True).count() == 4
    assert copy.sheets.get(match=None).log.get().line == "caida A"


@pytest.mark.parametrize("stage", [{"format": "knockout"}, {"format": "swiss", "swiss_rounds": 2}])
def test_no_played_match_passes_for_a_draft(db, stage):
    original = TournamentFactory(stages=[stage])
    play_ready(original)
    document = json.loads(export_tournament(original))
    for match in document["matches"]:
        matches = [each | {"is_draft": each is match} for each in document["matches"]]
        with pytest.raises(Problem, match="is_draft cannot be"):
            import_tournament(json.dumps(document | {"matches": matches}).encode())
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_reads_the_same(db, encoding):
    tournament = import_tournament(EXPORT.decode().replace("\n", "\r\n").encode(encoding)).tournament
    assert tournament.entrants.get(number=3).name == "Los Ñaños"


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "not a tournament exported"),
        (b"PK\x03\x04", "Backups"),
        (EXPORT[: len(EXPORT) // 2], "cut short"),
        (EXPORT.replace(b'"version": ', b'"version": 1, "version": '), "given twice"),
        (b'["tanteo-export", ' + b"[" * 100_000, "not a tournament exported"),
        (changed("version", 99), "newer version"),
        (changed("sheets.0.rules_version", 99), "newer version"),
        (changed("audit", ...), "audit is missing"),
        (changed("entrants.0.age", 3), "is not part of an export"),
        (changed("entrants.0.name", "\x00"), "entrants[0].name cannot be"),
        (changed("entrants.0.name", "Dos\nlíneas"), "entrants[0].name cannot be"),
        (changed("entrants.0.club", ...), "entrants[0].club is missing"),
        (changed("entrants.0.club", "\ud800"), "entrants[0].club cannot be"),
        (changed("entrants.0.number", True), "entrants[0].number cannot be True"),
        (changed("entrants.0", 3), "entrants[0] cannot be 3"),
        (changed("entrants", {}), "entrants cannot be {}"),
        (changed("stages.0.tie_decisions", [{"order": []}]), "stages[0].tie_decisions cannot be"),
        (changed("log.0.created_at", "2027-01-15T20:00"), "log[0].created_at cannot be"),
        (changed("tournament.name", " "), "tournament.name cannot be"),
        (changed("tournament.name", ""), "tournament.name cannot be"),
        (changed("groups.2.number", 2), "group_count cannot be 1"),
        (changed("entrants.1.number", 1), "entrants[1].number is given twice"),
        (changed("tournament.time_zone", "../Madrid"), "tournament.time_zone"),
        (changed("tournament.options", {"piedras": "7"}), "“piedras” cannot be “7”"),
        (changed("tournament.last_entrant_number", 2), "last_entrant_number"),
        (changed("stages.0.tiebreaks", ["luck"]), "stages[0].tiebreaks"),
        (changed("stages.0.status", "planned"), "stages[0].status"),
        (changed("seeds.0.entrant", 99), "seeds[0].entrant"),
        (changed("matches.0.group", 3), "matches[0].group"),
        (changed("matches.1.is_draft", True), "matches[1].is_draft cannot be True"),
        (changed("matches.-1.is_draft", False), "is_draft cannot be False"),
        (changed("stages.0.status", "draft"), "matches[0].is_draft cannot be False"),
        (changed("slots.0", ...), "lacks one of its two slots"),
        (changed("slots.0.origin", "winner"), "slots[0].source_number"),
        (changed("slots.0.entrant", 2), "replaying gives"),
        (changed("matches.1.games_a", 9), "games_a is stored as “9”"),
        (changed("log.-1", ...), "length is stored as “1”"),
        (changed("log.0.line", "resultado 7-7"), "row 1 of its log: The match cannot end so"),
        (changed("log.0.action", "void"), "no longer in force"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_words_and_changes_nothing(db, data, says):
    with pytest.raises(Problem) as refused:
        import_tournament(data)
    assert says in refused.value.message
    assert not Tournament.objects.exists()
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_no_field_takes_a_value_of_another_kind(db, part):
    row = part.name if part.name == "tournament" else f"{part.name}.0"
    for column in (*part.references, *part.values, *part.joined):
        for value in (-(2**31) if column in ("amount", "clock_added_seconds") else -1, 1.5, [[1.5]]):
            with pytest.raises(Problem, match=column):
                import_tournament(changed(f"{row}.{column}", value))


def test_on_the_site_an_import_goes_to_whoever_uploads_it(desk):
    file = desk.get(reverse("export_file", args=[TournamentFactory(slug="lliga").slug]))
    assert file["Content-Disposition"].startswith('attachment; filename="lliga-')
    other = UserFactory()
    desk.force_login(other, "django.contrib.auth.backends.ModelBackend")
    assert desk.get(reverse("export_file", args=["lliga"])).status_code == 404
    refused = desk.post(reverse("import_tournament"), {"file": SimpleUploadedFile("a.json", file.content[:200])})
    assert "cut short" in refused.text
    page = desk.post(reverse("import_tournament"), {"file": SimpleUploadedFile("a.json", file.content)}, follow=True)
    assert "“lliga” was taken" in page.text
    assert list(Tournament.objects.get(slug="lliga-2").owners.all()) == [other]


def test_a_step_that_only_adds_a_setting_gives_it_its_default(db, monkeypatch):
    document = json.loads(EXPORT)
    document["tournament"].pop("calls_by_itself")
    monkeypatch.setitem(
        upgrades.STEPS, document["version"] + 1, upgrades.UpgradeStep({"tournament": ("calls_by_itself",)})
    )
    assert import_tournament(json.dumps(document).encode()).tournament.calls_by_itself is True


def test_each_version_after_the_first_has_its_step():
    assert list(upgrades.STEPS) == list(range(2, json.loads(EXPORT)["version"] + 1))
