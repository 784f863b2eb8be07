"""A tournament's chronicle."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.core.words.games import game_terms
from tournament.core.words.pairs import told_apart
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.pages.sharing.selectors.chronicle import Facts
from tournament.pages.sharing.selectors.subjects import line_of

MAX_PATH = 12  # matches told one by one


def chronicle(tournament: Tournament, facts: Facts) -> str:
    paragraphs = (
        _opening(tournament, facts),
        _group_winners(tournament, facts),
        _path(tournament, facts),
        _highlights(tournament, facts),
        _feats(tournament, facts),
    )
    return "\n\n".join(filter(None, [f"*{tournament.name}*", *(" ".join(each) for each in paragraphs)]))


def _opening(tournament: Tournament, facts: Facts) -> Iterator[str]:
    values = {"pairs": facts.pairs, "count": facts.played}
    if facts.podium is None:
        yield (
            ngettext(
                "So far %(pairs)s pairs have played %(count)s match.",
                "So far %(pairs)s pairs have played %(count)s matches.",
                facts.played,
            )
            % values
        )
        return
    name = told_apart(facts.podium.champion, tournament) + (f" ({', '.join(facts.players)})" if facts.players else "")
    yield _("The title goes to %(pair)s.") % {"pair": name}
    for members, sentence in (
        (facts.podium.second, _("Second place: %(pairs)s.")),
        (facts.podium.third, _("Third place: %(pairs)s.")),
    ):
        if members:
            yield sentence % {"pairs": "; ".join(told_apart(each, tournament) for each in members)}
    yield (
        ngettext("%(pairs)s pairs played %(count)s match.", "%(pairs)s pairs played %(count)s matches.", facts.played)
        % values
    )


def _group_winners(tournament: Tournament, facts: Facts) -> Iterator[str]:
    for each in facts.group_winners:
        yield _("First in %(group)s: %(pair)s.") % {"group": each.group_name, "pair": told_apart(each, tournament)}


def _path(tournament: Tournament, facts: Facts) -> Iterator[str]:
    if not (facts.podium and facts.path):
        return
    champion = facts.podium.champion.entrant_id
    wins = sum(seat.won for each in facts.path for seat in each.seats if seat.entrant_id == champion)
    yield _("The champions' path: %(wins)s won and %(losses)s lost.") % {"wins": wins, "losses": len(facts.path) - wins}
    if len(facts.path) > MAX_PATH:
        yield _("Their last matches:")
    for summary in facts.path[-MAX_PATH:]:
        own, rival = summary.seats if summary.a.entrant_id == champion else summary.seats[::-1]
        how = f" ({summary.ending_name})" if summary.ending_name else ""
        score = f"{own.games}-{rival.games}{how}"
        yield _("%(round)s, %(score)s against %(rival)s.") % {
            "round": summary.title,
            "score": score,
            "rival": told_apart(rival, tournament),
        }


def _highlights(tournament: Tournament, facts: Facts) -> Iterator[str]:
    if facts.closest:
        yield _("The closest match: %(match)s.") % {"match": _with_points(facts.closest)}
    if facts.routs:
        yield "; ".join(f"{each.title}: {line_of(each)}" for each in facts.routs[-MAX_PATH:]) + "."


def _feats(tournament: Tournament, facts: Facts) -> Iterator[str]:
    if leader := facts.comeback:
        values = {"pair": told_apart(leader.seat, tournament), "count": leader.total, "round": leader.summary.title}
        yield _("The largest comeback within a %(game)s: %(pair)s, from %(count)s behind (%(round)s).") % (
            values | game_terms(tournament.game)
        )
    for board in facts.feats:
        leaders = "; ".join(f"{told_apart(each.seat, tournament)}, {each.total}" for each in board.leaders)
        yield f"{_(board.measure.title)}: {leaders}."
    if (facts.comeback or facts.feats) and facts.with_plays < facts.played:
        sentence = ngettext(
            "Those figures are of the %(count)s match scored play by play.",
            "Those figures are of the %(count)s matches scored play by play.",
            facts.with_plays,
        )
        yield sentence % {"count": facts.with_plays}


def _with_points(summary: MatchSummary) -> str:
    points = _("%(points)s in points") % {"points": "{}-{}".format(*summary.points)} if any(summary.points) else ""
    return f"{line_of(summary)} ({', '.join(filter(None, [summary.title, points]))})"
