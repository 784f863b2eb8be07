"""Puts a change to a tournament's or a stage's settings into words."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from rules_engine.words import Words
from tournament.core.words.money import money
from tournament.formats.registry import format_options
from tournament.models import Stage, Tournament
from tournament.models.settings import Setting, settings_of
from tournament.models.stage import LEAGUE_POINTS
from tournament.stages.words.standings import TIEBREAKS


def change_words(details: Mapping[str, Any], words: Words) -> dict[str, str]:
    """Returns what changed, from what and to what, from the details of a `setting_changed` event."""
    setting, option = settings_of(Stage if details["stage"] else Tournament)[details["setting"]], details["option"]
    numbers = {
        "format_options": {name: _(each.label) for name, each in format_options().items()},
        "league_points": {key: f"{setting.label} · {label}" for key, label in LEAGUE_POINTS.items()},
    }
    if own := numbers.get(details["setting"], {}).get(option):
        values = {key: _("not set") if details[key] is None else str(details[key]) for key in ("old", "new")}
        return {"setting": f"{details['stage']} · {own}", **values}
    label = " · ".join(filter(None, [details["stage"], str(setting.label), option and words.option(option)]))
    return {"setting": label, **{key: _value(setting, option, details[key], words) for key in ("old", "new")}}


def _value(setting: Setting, option: str, value: Any, words: Words) -> str:
    name = setting.field.name
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if option and value is None:
        return _("the usual")
    if value in (None, "", []):
        return _("the format's usual ones") if name == "tiebreaks" else _("not set")
    if option:
        return words.answer(option, value)
    labels = dict(setting.choices if name in ("format", "late_from") else setting.field.flatchoices)
    namers: dict[str, Callable[[Any], object]] = {
        name: lambda each: labels.get(each, each),
        "fee_cents": money,
        "preset": words.preset,
        "open_options": words.option,
        "tiebreaks": lambda each: str(TIEBREAKS[each]) % words.terms(),
    }
    return ", ".join(str(namers[name](each)) for each in (value if isinstance(value, list) else [value]))
