"""Writes and reads a stage's terms: what ranks its table besides its results, as sentences in the results file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.games import GAMES
from tournament.core.errors import Problem
from tournament.core.words.pairs import told_apart
from tournament.fixtures.calendar_lines import CalendarLine
from tournament.fixtures.selectors.plans import Note
from tournament.formats.tiebreaks import Tiebreak
from tournament.models import Adjustment, Stage
from tournament.models.stage import LEAGUE_POINTS
from tournament.rosters.names import search_key
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.words.standings import adjustment_text, amount_text, tiebreak_name

MAX_TERMS = 500
BETWEEN_TERMS, ABOVE, BECAUSE = " • ", " > ", " — "
LABELS = {
    "format": gettext_lazy("Format"),
    "pairs": gettext_lazy("Pairs"),
    "legs": gettext_lazy("Each two pairs meet"),
    "rules": gettext_lazy("Rules"),
    "league_points": gettext_lazy("League points for a win, a loss and a no-show"),
    "walkover_score": gettext_lazy("Score of a walkover"),
    "tiebreaks": gettext_lazy("Tiebreaks, in order"),
    "divisions": gettext_lazy("The groups are divisions"),
    "adjustment": gettext_lazy("Adjustment"),
    "tie": gettext_lazy("Tie settled"),
}

Meaning = TypeVar("Meaning")


class Term(NamedTuple):
    line: int
    text: str
    kind: str  # of `LABELS`, or "" if it has none of them
    value: str


def terms_of(table: StageStandings, *, with_pairs: bool) -> list[str]:
    """Returns the terms in which a stage differs from the league that its results alone would make.

    `with_pairs` adds how many pairs it has, for a file that leaves some out.
    """
    terms = [*_settings(table), *[("pairs", str(len(table.members)))] * with_pairs, *_decisions(table)]
    return [f"{LABELS[kind]}: {value}".replace(BETWEEN_TERMS.strip(), "·") for kind, value in terms]


def _settings(table: StageStandings) -> Iterator[tuple[str, str]]:
    stage, tournament = table.stage, table.stage.tournament
    if not stage.system.has_groups:  # a league made from the file has
        yield "format", _(stage.system.title)
    if stage.legs > 1:
        yield "legs", _("Twice")
    plain = tournament.engine.rules(tournament.preset)
    options = [f"{name}={value}" for name, value in stage.rules().options.items() if value != plain[name]]
    if options or tournament.preset != tournament.engine.default_preset:
        yield "rules", ", ".join([tournament.preset, *options])
    if stage.league_points:
        yield "league_points", ", ".join(str(stage.league_points[key]) for key in LEAGUE_POINTS)
    if stage.walkover_score:
        yield "walkover_score", "{}-{}".format(*stage.walkover_score)
    if stage.tiebreaks:
        yield "tiebreaks", ABOVE.join(tiebreak_name(Tiebreak(each), tournament.game) for each in stage.tiebreaks)
    if stage.group_count > 1 and (table.has_divisions or stage.ranked_groups is False):
        yield "divisions", ABOVE.join(divisions_of(stage).shown) if table.has_divisions else _("No")


def _decisions(table: StageStandings) -> Iterator[tuple[str, str]]:
    stage, tournament = table.stage, table.stage.tournament
    for each in table.adjustments:
        pair = told_apart(table.members[each.entrant_id], tournament)
        yield "adjustment", f"{pair}: {adjustment_text(each, tournament.game)}"
    reasons = [_("By lots") if each["method"] == "lots" else each["reason"] for each in stage.tie_decisions]
    reasons = [_("Play-off")] * (len(table.decisions) - len(reasons)) + reasons
    for order, reason in zip(table.decisions, reasons, strict=True):
        if isinstance(order, Mapping) and len(set(order.values())) < len(order):
            continue  # a play-off that left them level
        names = (told_apart(table.members[each], tournament) for each in order if each in table.members)
        yield "tie", f"{ABOVE.join(names)}{BECAUSE}{reason}"


def terms_in(lines: Sequence[CalendarLine]) -> list[Term]:
    written = [(line.line, text) for line in lines if line.terms for text in line.terms.split(BETWEEN_TERMS)]
    if len(written) > MAX_TERMS:
        raise Problem("bad_calendar", _("A sheet can have at most %(limit)s ranking terms.") % {"limit": MAX_TERMS})
    kinds = _in_any_language(lambda: {str(label): kind for kind, label in LABELS.items()}) if written else {}
    parted = ((line, text, *text.partition(":")) for line, text in written)
    return [
        Term(line, text, kinds.get(search_key(label), ""), value.strip()) for line, text, label, _colon, value in parted
    ]


def unmet_terms(stage: Stage, terms: Sequence[Term]) -> list[Note]:
    """Returns a note for each of a sheet's terms that a stage does not have."""
    if not terms:
        return []
    table, own = StageStandings(stage, list(stage.tournament.stages.all())), Counter[str]()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            own |= Counter(map(search_key, terms_of(table, with_pairs=True)))
    message = _(
        "The sheet says “%(term)s”, and here that is not so. The table may differ from the one that it came from."
    )
    notes = []
    for term in terms:
        own[search_key(term.text)] -= 1
        if own[search_key(term.text)] < 0:
            notes.append(Note(term.line, term.text, message % {"term": term.text[:300]}))
    return notes


def settings_in(terms: Sequence[Term], groups: Sequence[str]) -> dict[str, object]:
    """Returns the stage's settings that the terms give. `unmet_terms` tells of any that cannot be read."""
    values, found = {term.kind: term.value for term in terms}, dict[str, object]()
    if points := re.fullmatch(", ?".join(["(-?[0-9]{1,3})"] * 3), values.get("league_points", "")):
        found["league_points"] = dict(zip(LEAGUE_POINTS, map(int, points.groups()), strict=True))
    if score := re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", values.get("walkover_score", "")):
        found["walkover_score"] = [*map(int, score.groups())]
    if "tiebreaks" in values:
        known = _in_any_language(lambda: {tiebreak_name(each, game): each.value for each in Tiebreak for game in GAMES})
        names = dict.fromkeys(map(search_key, values["tiebreaks"].split(ABOVE)))
        found["tiebreaks"] = [known[name] for name in names if name in known]
    if "divisions" in values:
        order = [name for name in dict.fromkeys(values["divisions"].split(ABOVE)) if name in groups]
        found |= {"ranked_groups": bool(order), "group_order": order}
    return found


def says_two_legs(terms: Sequence[Term]) -> bool:
    return any(
        each.kind == "legs" and search_key(each.value) in _in_any_language(lambda: {_("Twice"): 2}) for each in terms
    )


def rules_in(terms: Sequence[Term]) -> list[tuple[str, dict[str, str]]]:
    """Returns the preset and the options that the terms name, if they do."""
    written = (term.value.replace(" ", "").split(",") for term in terms if term.kind == "rules")
    return [(preset, dict(each.partition("=")[::2] for each in options)) for preset, *options in written if preset]


def adjustment_in(term: Term, game: str) -> tuple[str, str, int, str] | None:
    """Returns an adjustment's pair, figure, amount and reason."""
    found = re.fullmatch(r"(.+?): (([+−-][0-9]{1,3}) [^()]+) \((.+)\)", term.value[:500])
    if term.kind != "adjustment" or not found:
        return None
    amount = int(found[3].replace("−", "-"))
    figures = _in_any_language(lambda: {amount_text(each, amount, game): each for each in Adjustment.Figure.values})
    figure = figures.get(search_key(found[2].replace("-", "−", 1)))
    return (found[1], figure, amount, found[4]) if figure else None


def _in_any_language(meanings: Callable[[], Mapping[str, Meaning]]) -> dict[str, Meaning]:
    """Returns what some words mean, by their `search_key`, in all the site's languages."""
    found: dict[str, Meaning] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {search_key(words): meaning for words, meaning in meanings().items()}
    return found
