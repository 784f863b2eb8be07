"""Reads what a stage's next round is paired from, and whether that still holds."""

from collections import Counter

from tournament.formats.pairing import Field
from tournament.matches.selectors.summary import UNFINISHED
from tournament.stages.selectors.standing_queries import drafted_round, meeting_rows
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import StageStandings


def field_of(table: StageStandings) -> Field:
    rows, last_round = table.tables[1], table.rounds_played
    meetings = meeting_rows(table.stage.pk, not table.stage.is_published)
    seated = {entrant for number, *seats in meetings if number == last_round for entrant in seats}
    return Field(
        [row.entrant for row in rows],
        {row.entrant: max(0, row.record.wins) for row in rows},
        [(a, b) for _round, a, b in meetings if a and b],
        sorted(table.byes),
        {entrant for entrant, member in table.members.items() if member.withdrawn or member.has_left},
        table.members.keys() - seated,
        {row.entrant: row.record.losses for row in rows},
    )


def basis_of(table: StageStandings, field: Field) -> list[list[int]]:
    """Returns what the next round is paired from, as `Round.paired_from` holds it."""
    return [[table.members[entrant].number, field.wins[entrant]] for entrant in field.playing()]


def has_outdated_draft(table: StageStandings) -> bool:
    """Returns whether a published stage has a drafted round that the results no longer bear out."""
    drafted = drafted_round(table.stage.pk)
    if not drafted:
        return False
    if table.is_complete or table.has_open_matches:
        return True
    [(paired_from,)] = drafted
    if paired_from:
        return paired_from != basis_of(table, field_of(table))
    seated = table.stage.slots.filter(match__is_draft=True, entrant__isnull=False)  # all that 0.1.0 kept
    return set(seated.values_list("entrant", flat=True)) != set(field_of(table).playing())


def wins_before_last_round(table: StageStandings) -> Counter[int | None]:
    """Returns each pair's wins before the round in play, by its number, as its table counts them."""
    last_round = table.rounds_played
    earlier = (summary for summary in table.summaries if summary.round < last_round)
    counted = (summary for summary in earlier if table.annulled.isdisjoint(seat.entrant_id for seat in summary.seats))
    won = (summary for summary in counted if not summary.is_bye or table.stage.system.bye_is_a_win)
    wins = Counter(seat.number for summary in won if (seat := summary.a if summary.is_bye else summary.winning_seat))
    for change in table.changes:
        wins[table.members[change.entrant].number] += change.wins
    return +wins  # a pair with fewer than none is paired as one with none


def paired_on_other_wins(table: StageStandings) -> list[Member]:
    """Returns the pairs whose wins have been corrected since the round in play was paired.

    A round that has ended stands.
    """
    if not table.has_open_matches:
        return []
    last_round = table.rounds_played
    if not any(summary.round == last_round and summary.state in UNFINISHED for summary in table.summaries):
        return []
    wins, paired_from = wins_before_last_round(table), table.stage.rounds.get(number=last_round).paired_from
    return table.numbered([number for number, had in paired_from if wins[number] != had])
