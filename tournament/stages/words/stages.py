"""Describes a stage's format and state."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournament.core.words.games import game_words
from tournament.models import Stage
from tournament.models.stage import LEAGUE_POINTS
from tournament.stages.selectors.divisions import divisions_of


def rounds_title(stage: Stage) -> str:
    return pgettext("league", "Rounds") if stage.is_league else _("Rounds")


def stage_summary(stage: Stage, round_count: int | None = None) -> str:
    """Returns a stage's format and the settings that shape it. `round_count` is shown where none was chosen."""
    system, has_groups, points = stage.system, stage.has_several_groups, stage.league_points
    going_on = _("Go on from each group") if has_groups else _("Go on")
    parts = [
        _labelled(_("Format"), _("League") if stage.is_league else _(system.title)),
        *(_labelled(_(each.label), str(stage.option_values[each.name])) for each in system.options),
        _groups(stage) if has_groups else "",
        _labelled(_("Rounds"), "swiss_rounds" in system.settings and (stage.swiss_rounds or round_count)),
        _("Third place") if stage.third_place and "third_place" in system.settings else "",
        _labelled(_("Time limit"), stage.minutes and f"{stage.minutes} min"),
        _match_length(stage, stage.options),
        _labelled(
            _("From the semifinals") if stage.late_from == 1 else _("From the quarter-finals"),
            _match_length(stage, stage.late_options),
        ),
        _labelled(_("Final"), _match_length(stage, stage.final_options)),
        _labelled(_("League points"), "/".join(str(points[key]) for key in LEAGUE_POINTS) if points else ""),
        _labelled(_("Who plays the consolation"), stage.consolation_for and stage.get_consolation_for_display()),
        _labelled(going_on, stage.advance),
        _labelled(_("Best runners-up that also go on"), stage.advance and stage.best_runners_up),
    ]
    return " · ".join(filter(None, parts))


def stage_status(stage: Stage) -> str:
    return _("published") if stage.is_published else _("draft") if stage.is_drawn else _("not drawn yet")


def how_drawn(stage: Stage) -> str:
    """Says what decided a draft, so that nobody takes a lot for a seeded draw."""
    if stage.draw == Stage.Draw.RANDOM:
        return _("Drawn by lot, with no favourites. To keep them apart, open “Draw again”.")
    if stage.draw == Stage.Draw.SEEDED and stage.number > 1:
        return _("Drawn by the pairs' places, with the best kept apart.")
    return _labelled(_("How it was drawn"), stage.get_draw_display())


def ticking_advice(stage: Stage, *, is_first: bool) -> str:
    """Returns the heading over the pairs that could be drawn."""
    if is_first:
        return _("Who takes part")
    if stage.consolation_for in (Stage.Consoled.GROUPS, Stage.Consoled.BOTH):
        return _("These are out of the main competition. Untick those who do not want to play on.")
    if stage.role == Stage.Role.CONSOLATION:
        return _("These lost their first match. Untick those who do not want to play on.")
    if stage.role == Stage.Role.REPECHAJE:
        return _("These did not qualify. Untick any that will not play.")
    return _("These have qualified. Untick any that will not play.")


def way_in_for_a_late_pair(stage: Stage, *, has_a_bye: bool) -> str:
    if stage.system.is_bracket and not has_a_bye:
        return _("No bye is left whose pair has yet to play, so the bracket has no room.")
    if stage.system.is_bracket:
        return _("It can take the place of a bye.")
    if stage.system.pairs_by_round:
        return _("It can join the next round.")
    return _("It can join a group, and will meet everyone in it.")


def _groups(stage: Stage) -> str:
    if stage.has_given_groups and not stage.is_drawn:
        return _("Groups as given")
    if divisions_of(stage).are_ranked:
        return _("%(count)s divisions") % {"count": stage.group_count}
    return _("%(count)s groups") % {"count": stage.group_count}


def _match_length(stage: Stage, options: Mapping[str, str]) -> str:
    games = options.get("games_to_win")
    return game_words(stage.tournament.game).answer("games_to_win", games) if games else ""


def _labelled(label: str, value: object) -> str:
    return f"{label}: {value}" if value else ""
