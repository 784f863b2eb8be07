"""Puts into words what the public is told of a pair and of a match."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules_engine.match import State
from rules_engine.narration import NarratedEntry, narrate
from rules_engine.words import Words
from scoring.sheets.words import walkover_text
from tournament.core.selectors.published import published_copy
from tournament.formats.base import RoundByRound
from tournament.formats.plan import Section
from tournament.matches.selectors.status import Status
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.words import group_name
from tournament.models import Stage
from tournament.pages.public.selectors.draws import Meeting
from tournament.pages.public.selectors.endings import Fate
from tournament.pages.public.selectors.pairs import PairPath
from tournament.stages.selectors.progress import Progress, RankedPair


def pair_headline(path: PairPath) -> str:
    if path.next:
        return _next_match(path.next, path.matches_ahead)
    if path.pair.withdrawn:
        return _("This pair has withdrawn")
    if not path.meetings:
        return _("Waiting for the draw")
    return _fate(path) or _after_last_match(path.meetings[-1], path)


def next_match_details(path: PairPath) -> str:
    """Returns the round, date and venue of a pair's next match, less those that its headline gives."""
    if path.next is None:
        return ""
    summary = path.next.summary
    blanks = _wording(summary, path.matches_ahead)
    title = "" if "%(round)s" in blanks else summary.title
    when = "" if "%(when)s" in blanks or summary.is_postponed else summary.when
    return " · ".join(filter(None, [title, when, summary.venue]))


def pair_placing(path: PairPath) -> str:
    """Returns a pair's place in the final ranking, or in the table of a stage that is over."""
    ending = path.ending
    if ending is None:
        return ""
    stage = next((stage for stage in path.stages if stage.number == ending.stage), None)
    if stage and not stage.system.has_table:
        return ""
    table = group_name(*ending.group) if ending.group else stage or _("Final ranking")
    words = {"table": table, "rank": ending.rank, "count": ending.among}
    if ending.is_shared:
        return _("%(table)s: shares place %(rank)s of %(count)s") % words
    return _("%(table)s: place %(rank)s of %(count)s") % words


def _fate(path: PairPath) -> str:
    """Says how a pair ended. It is empty where its last match says it better: in a knockout, that names the round."""
    if path.ending is None:
        return ""
    fates = {
        Fate.CHAMPION: _("Champions!"),
        Fate.SECOND: _("Second place"),
        Fate.THIRD: _("Third place"),
        Fate.THROUGH: _("Through to the next stage"),
    }
    if path.meetings[-1].summary.stage.system.has_table:
        fates |= {Fate.OUT: _("Did not go through"), Fate.PLACED: _("Its tournament is over")}
    return fates.get(path.ending.fate, "")


def _next_match(meeting: Meeting, ahead: int | None) -> str:
    summary = meeting.summary
    words = {"rival": str(meeting.rival), "table": summary.table, "count": ahead, "status": summary.status_name}
    return _wording(summary, ahead) % (words | {"when": summary.when, "round": summary.title})


def _wording(summary: MatchSummary, ahead: int | None) -> str:
    """Returns the headline of a next match, with its blanks still to be filled."""
    if summary.status is Status.POSTPONED:
        return _("Postponed to %(when)s, against %(rival)s") if summary.when else _("Postponed, against %(rival)s")
    if summary.is_live and not published_copy():
        return _("Table %(table)s, now, against %(rival)s") if summary.table else _("Playing now, against %(rival)s")
    if summary.status_name:
        return _("%(status)s, against %(rival)s")
    if _is_for_later(summary):
        return _("%(when)s, table %(table)s, against %(rival)s") if summary.table else _("%(when)s, against %(rival)s")
    if published_copy():  # it is read long after, so nothing in it is "now"
        return _("Next: %(round)s, against %(rival)s")
    if summary.is_called:
        return _("Table %(table)s, now, against %(rival)s")
    if ahead:
        return ngettext(
            "%(count)s match ahead, then against %(rival)s", "%(count)s matches ahead, then against %(rival)s", ahead
        )
    return _("Next to be called, against %(rival)s") if ahead == 0 else _("Next: %(round)s, against %(rival)s")


def _is_for_later(summary: MatchSummary) -> bool:
    """Returns whether a match's time is still to come.

    One that the desk has called or queued ahead of its day is for now.
    """
    if summary.starts_at is None or summary.starts_at <= summary.clock.now:
        return False
    return summary.starts_at < summary.clock.tomorrow or summary.status not in (Status.CALLED, Status.QUEUED)


def _after_last_match(meeting: Meeting, path: PairPath) -> str:
    summary, stage = meeting.summary, meeting.summary.stage
    is_last = not any(later.number > stage.number and later.role == Stage.Role.MAIN for later in path.stages)
    if summary.is_final and meeting.own.won and stage.role == Stage.Role.MAIN and is_last:
        return _("Champions!")
    if _waits_for_a_round(summary, path):
        return _("Waiting for the next round to be paired")
    if stage.system.has_table:
        return _("All its matches in this stage are played")
    if stage.is_winners_side(summary.section) and not summary.winner:
        return _("Waiting for its place on the losers' side")
    words = {"round": summary.title, "rival": str(meeting.rival)}
    if meeting.own.won and summary.section == Section.THIRD_PLACE:
        return _("Third place")
    if meeting.own.won:
        return _("Won its last match: %(round)s") % words
    if summary.is_final or summary.section == Section.THIRD_PLACE:
        return _("Lost its last match: %(round)s") % words
    return _("Knocked out: %(round)s") % words


def _waits_for_a_round(last: MatchSummary, path: PairPath) -> bool:
    stage = last.stage
    if not isinstance(stage.system, RoundByRound):
        return False
    losses = sum(each.summary.stage == stage and each.summary.is_done and not each.own.won for each in path.meetings)
    return stage.system.plays_again(stage, size=stage.seeds.count(), last_round=last.round, losses=losses)


def form_words() -> dict[bool, tuple[str, str]]:
    """Returns the word and the letter for a loss and for a win."""
    return {
        False: (pgettext("a match", "Lost"), pgettext("initial of Lost", "L")),
        True: (pgettext("a match", "Won"), pgettext("initial of Won", "W")),
    }


def streak_text(streak: int) -> str:
    if streak > 0:
        return ngettext("%(count)s win", "%(count)s wins", streak) % {"count": streak}
    return ngettext("%(count)s loss", "%(count)s losses", -streak) % {"count": -streak} if streak else ""


def plays(state: State, words: Words) -> list[tuple[int, NarratedEntry]]:
    """Returns each entry with its number, the newest first."""
    return list(enumerate(narrate(state, words), 1))[::-1]


def score_line(summary: MatchSummary, state: State, words: Words) -> str:
    """Returns the whole situation in one sentence, for a screen reader and a link's preview."""
    if summary.is_given_up(log_is_over=state.is_over):
        return walkover_text(summary)
    if state.is_over:
        return words.match_won(state)
    if not state.has_play:
        return _("Not begun yet")
    scores = " · ".join(f"{seat}: {state.score[seat.side.place]}" for seat in summary.seats)
    return f"{words.numbered_game(len(state.results) + 1)} ({state.games[0]}-{state.games[1]}) · {scores}"


def with_how_far(places: Sequence[RankedPair], progress: Progress) -> list[tuple[RankedPair, str]]:
    """Returns each place with its round or its stage, and with its rank in a consolation, which can have decided it."""
    brackets = {place.stage for place in places if place.stage.system.is_bracket}
    rounds = {(each, row.member): row.remark for each in brackets for row in progress.standings(each).rows[1]}
    consolations = [each for each in progress.consolations if each.is_published]
    consoled = {
        entrant: _("%(stage)s: place %(rank)s") % {"stage": each, "rank": rank}
        for each in consolations
        for entrant, rank in progress.standings(each).ranks.items()
    }

    def how_far(place: RankedPair) -> str:
        last_round = rounds.get((place.stage, place.member))
        stage = place.reached if not last_round or len(progress.chain) > 1 else ""
        return " · ".join(filter(None, [stage, last_round, consoled.get(place.member.entrant_id)]))

    return [(place, how_far(place)) for place in places]
