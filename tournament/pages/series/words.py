"""Puts a ranking into words, and into a spreadsheet's rows."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.spreadsheets import Rows, Value
from tournament.formats.season import Total
from tournament.series.selectors.naming import SeriesReader
from tournament.series.selectors.rankings import By, finished_in

MAX_SUMMED = 8
RANKED = {By.PLAYER: gettext_lazy("Players"), By.PAIR: gettext_lazy("Pairs"), By.CLUB: gettext_lazy("Clubs")}


def ranking_rows(reader: SeriesReader, season: str, by: By) -> Rows:
    """Returns a ranking's rows, with a column for each tournament. Points that do not count are in brackets."""
    tournaments = [each.tournament for each in finished_in(reader.count, season)]
    rows: list[list[Value]] = [["#", _("Name"), _("Points"), *(each.name for each in tournaments)]]
    for row, name in reader.named(reader.ranking(season, by), season, by):
        cells: dict[int, Value] = {
            each.tournament: each.points if each.counts else f"[{each.points}]" for each in row.shares
        }
        rows.append([row.rank, name.text, row.points, *(cells.get(each.pk) for each in tournaments)])
    return rows


def made_of(reader: SeriesReader, row: Total) -> dict[str, object]:
    """Returns the sum that gives a total, and a line for each tournament with whether it counts."""
    line, lines = _("%(tournament)s: place %(places)s → %(points)s"), []
    for tournament, places, points, counts in row.shares:
        name = reader.tournament(tournament).name
        lines.append((line % {"tournament": name, "places": ", ".join(map(str, places)), "points": points}, counts))
    earned = [str(share.points) for share in row.shares if share.counts and share.points] or ["0"]
    return {"sum": " + ".join(earned[:MAX_SUMMED] + ["…"] * (len(earned) > MAX_SUMMED)), "lines": lines}
