"""Checks that an export's rows fit together, so that they can be replayed and stored."""

from base64 import b64decode

from django.db.models import UniqueConstraint
from django.utils.translation import gettext as _

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.options import RULES_VERSION
from rules_engine.sides import Side
from scoring.models import MAX_ENTRIES
from scoring.transfer.exports.errors import Damaged, bad_value, missing, newer
from scoring.transfer.exports.layout import LISTS, Contents, ExportPart, Row, by_id, grouped
from tournament.core.words.games import refusal_message
from tournament.event.images import digest_of, is_as_stored
from tournament.event.services import MAX_OF_A_KIND
from tournament.formats.base import Format
from tournament.formats.plan import Origin, Source
from tournament.formats.registry import FORMATS
from tournament.models import Picture, Stage
from tournament.models.tournament import MAX_TABLES
from tournament.rosters.roster import MAX_PAIRS

MAX_ROWS = {"entrants": MAX_PAIRS, "tables": MAX_TABLES, "pictures": sum(MAX_OF_A_KIND.values())}


def check_structure(contents: Contents) -> None:
    for part in LISTS:
        _check_unique(part, contents)
        _check_references(part, contents)
    for check in (_check_sizes, _check_numbering, _check_stages, _check_drafts, _check_slots, _check_sheets):
        check(contents)
    _check_pictures(contents)
    try:
        _check_rules(contents)
    except Refusal as refusal:
        raise Damaged(refusal_message(refusal)) from refusal


def _check_unique(part: ExportPart, contents: Contents) -> None:
    constraints = (each.fields for each in part.model._meta.constraints if isinstance(each, UniqueConstraint))
    for columns in (("id",), *constraints):
        seen = set()
        for index, row in enumerate(contents[part.name]):
            key = tuple(row[column] for column in columns if column != "tournament")
            if key in seen and None not in key:
                raise Damaged(_("%(place)s is given twice.") % {"place": f"{part.name}[{index}].{columns[-1]}"})
            seen.add(key)


def _check_references(part: ExportPart, contents: Contents) -> None:
    """Checks that each reference points at a row that exists, and that rows of two stages are not linked."""
    for column, target in part.references.items():
        targets = by_id(contents[target])
        for index, row in enumerate(contents[part.name]):
            if row[column] is None:
                continue
            found = targets.get(row[column])
            if found is None or ("stage" in row and found.get("stage", row["stage"]) != row["stage"]):
                raise bad_value(f"{part.name}[{index}].{column}", row[column])


def _check_sizes(contents: Contents) -> None:
    for name, limit in MAX_ROWS.items():
        if len(contents[name]) > limit:
            raise Damaged(_("%(place)s can hold at most %(limit)s rows.") % {"place": name, "limit": limit})


def _check_numbering(contents: Contents) -> None:
    """Checks the numbers that new pairs and tables will follow on from."""
    last = contents["tournament"][0]["last_entrant_number"]
    if any(entrant["number"] > last for entrant in contents["entrants"] if entrant["status"] != "single"):
        raise bad_value("tournament.last_entrant_number", last)
    for index, table in enumerate(contents["tables"]):
        if table["number"] > len(contents["tables"]):
            raise bad_value(f"tables[{index}].number", table["number"])


def _check_stages(contents: Contents) -> None:
    stages = by_id(contents["stages"])
    if not stages:
        raise missing("stages[0]")
    first = min(stage["number"] for stage in stages.values())
    groups, seeds, matches = (grouped(contents[name], "stage") for name in ("groups", "seeds", "matches"))
    for index, stage in enumerate(contents["stages"]):
        pk, settled = stage["id"], stages.get(stage["settles"])
        system, is_drawn = FORMATS[stage["format"]], stage["status"] != Stage.Status.PLANNED
        fits = {
            "role": stage["number"] != first or stage["role"] == Stage.Role.MAIN,
            "settles": bool(settled and settled["number"] < stage["number"]) == (stage["role"] == Stage.Role.PLAYOFF),
            "draw": stage["draw"] != Stage.Draw.GIVEN or system.has_groups,
            "format_options": _fit_their_format(stage["format_options"], system),
            "status": (pk in seeds) == (pk in matches) == is_drawn,
            "group_count": not is_drawn or _counts_up(groups.get(pk, []), stage["group_count"]),
        }
        if column := next((column for column, is_right in fits.items() if not is_right), None):
            raise bad_value(f"stages[{index}].{column}", stage[column])


def _counts_up(rows: list[Row], count: int) -> bool:
    """Returns whether the rows' numbers, which are known to differ, run from 1 to `count`."""
    return len(rows) == count and all(row["number"] <= count for row in rows)


def _fit_their_format(options: dict[str, int], system: Format) -> bool:
    allowed = {each.name: range(each.least, each.most + 1) for each in system.options}
    return all(value in allowed.get(name, ()) for name, value in options.items())


def _check_drafts(contents: Contents) -> None:
    """Checks that a draft is a whole stage or a whole newly paired round, and that nobody has played in it."""
    stages, rounds = by_id(contents["stages"]), by_id(contents["rounds"])
    in_order = sorted(contents["matches"], key=lambda match: rounds[match["round"]]["number"])
    last_matches = {match["stage"]: match for match in in_order}
    for index, match in enumerate(contents["matches"]):
        stage, last = stages[match["stage"]], last_matches[match["stage"]]
        pairs_by_round = FORMATS[stage["format"]].pairs_by_round
        is_next_round = pairs_by_round and last["is_draft"] and match["round"] == last["round"]
        is_draft = stage["status"] != Stage.Status.PUBLISHED or (is_next_round and rounds[last["round"]]["number"] > 1)
        if match["is_draft"] != is_draft or (is_draft and match["has_play"]):
            raise bad_value(f"matches[{index}].is_draft", match["is_draft"])


def _check_slots(contents: Contents) -> None:
    matches, slots = by_id(contents["matches"]), grouped(contents["slots"], "match")
    for index, match in enumerate(contents["matches"]):
        if len(slots.get(match["id"], ())) != len(Side):
            raise Damaged(_("%(place)s lacks one of its two slots.") % {"place": f"matches[{index}]"})
    numbers = {(match["stage"], match["number"]) for match in matches.values()}
    for index, slot in enumerate(contents["slots"]):
        if (slot["entrant"] is None) != bool(slot["gap"]):
            raise bad_value(f"slots[{index}].gap", slot["gap"])
        feeder = Source(Origin(slot["origin"]), slot["source_number"]).feeder
        if feeder is not None and not (
            (slot["stage"], feeder) in numbers and feeder < matches[slot["match"]]["number"]
        ):
            raise bad_value(f"slots[{index}].source_number", feeder)


def _check_sheets(contents: Contents) -> None:
    for index, sheet in enumerate(contents["sheets"]):
        if sheet["rules_version"] > RULES_VERSION:
            raise newer()
        if sheet["game"] != contents["tournament"][0]["game"]:
            raise bad_value(f"sheets[{index}].game", sheet["game"])
        if sheet["length"] > MAX_ENTRIES or (sheet["length"] and sheet["options"] is None):
            raise bad_value(f"sheets[{index}].length", sheet["length"])


def _check_pictures(contents: Contents) -> None:
    for index, picture in enumerate(contents["pictures"]):
        if bool(picture["name"]) == (picture["kind"] == Picture.Kind.LOGO):
            raise bad_value(f"pictures[{index}].name", picture["name"])
        try:
            data = b64decode(picture["encoded"], validate=True)
        except ValueError:
            data = None
        if not (is_as_stored(data) if data else data is not None and picture["kind"] == Picture.Kind.SPONSOR):
            raise bad_value(f"pictures[{index}].encoded", picture["encoded"])
        if picture["digest"] != digest_of(data or b""):
            raise bad_value(f"pictures[{index}].digest", picture["digest"])


def _check_rules(contents: Contents) -> None:
    tournament = contents["tournament"][0]
    game, preset, options = GAMES[tournament["game"]], tournament["preset"], tournament["options"]
    game.rules(preset, options)
    for name in tournament["open_options"]:
        game.option(name)
    for stage in contents["stages"]:
        game.rules(preset, options | stage["options"])
        game.rules(preset, options | stage["options"] | stage["late_options"])
        game.rules(preset, options | stage["options"] | stage["late_options"] | stage["final_options"])
    for sheet in contents["sheets"]:
        game.rules(options=sheet["options"])
        for name, value in sheet["agreed_options"].items():
            game.value(name, value)
