"""Checks rule options where an organizer sets them."""

from collections import ChainMap
from collections.abc import Mapping

from tournament.models import Stage, Tournament


def checked_options(
    tournament: Tournament, options: Mapping[str, object], over: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Returns rule options as they are stored.

    It raises the engine's `Refusal` for an unknown option, value or combination.
    """
    game = tournament.engine
    checked = {name: game.value(name, value) for name, value in options.items()}
    game.rules(tournament.preset, {**tournament.options, **(over or {}), **checked})
    return checked


def checked_layers(tournament: Tournament, stage: Stage) -> list[dict[str, str]]:
    """Returns a stage's `option_layers` as they are stored, having checked each over those before it."""
    layers: list[dict[str, str]] = []
    for options in stage.option_layers:
        layers.append(checked_options(tournament, options, over=ChainMap(*reversed(layers))))
    return layers
