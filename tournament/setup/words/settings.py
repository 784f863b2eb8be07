"""A change to a tournament's or a stage's settings, in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.words import Words
from tournament.models import Stage
from tournament.stages.words.standings import TIEBREAKS

LABELS = {
    "name": gettext_lazy("Name"),
    "preset": gettext_lazy("Rules"),
    "options": gettext_lazy("Rules"),
    "open_options": gettext_lazy("Two pairs may agree to change, for their own match"),
    "is_public": gettext_lazy("Anybody can follow it"),
    "language": gettext_lazy("Language for visitors whose browser asks for none of ours"),
    "time_zone": gettext_lazy("Time zone"),
    "calls_by_itself": gettext_lazy("Call the next match by itself when a table comes free"),
    "players_keep_score": gettext_lazy("Players keep score from their table's QR code"),
    "signup_is_open": gettext_lazy("Pairs can sign up on the public page"),
    "signup_cap": gettext_lazy("Places"),
    "announcement": gettext_lazy("Announcement on the hall's screen and the public page"),
    "format": gettext_lazy("Format"),
    "role": gettext_lazy("Its part in the tournament"),
    "draw": gettext_lazy("How to draw"),
    "seeded": gettext_lazy("How many keep their seed"),
    "third_place": gettext_lazy("Play a match for third place"),
    "second_final": gettext_lazy("Play a second final if the unbeaten pair loses the first"),
    "group_count": gettext_lazy("Groups"),
    "legs": gettext_lazy("Each two pairs meet"),
    "swiss_rounds": gettext_lazy("Rounds"),
    "advance": gettext_lazy("Pairs that go on to the next stage"),
    "best_runners_up": gettext_lazy("Best runners-up that also go on"),
    "tiebreaks": gettext_lazy("Tiebreaks, in order"),
    "opens_by_round": gettext_lazy("Open its rounds one at a time, as in a league over weeks"),
    "final_options": gettext_lazy("Other rules in the final"),
}
_NAMED_VALUES: dict[str, Mapping[Any, Any]] = {
    "format": dict(Stage.Format.choices),
    "role": dict(Stage.Role.choices),
    "draw": dict(Stage.Draw.choices),
    "tiebreaks": TIEBREAKS,
}


def change_words(details: Mapping[str, Any], words: Words) -> dict[str, str]:
    """From the details of a `setting_changed` event."""
    setting, option = details["setting"], details["option"]
    label = " · ".join(filter(None, [details["stage"], str(LABELS[setting]), option and words.option(option)]))
    return {"setting": label, **{key: _value(setting, option, details[key], words) for key in ("old", "new")}}


def _value(setting: str, option: str, value: Any, words: Words) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value in (None, "", []):
        return _("the format's usual ones") if setting == "tiebreaks" else _("not set")
    if option:
        return words.answer(option, value)
    if setting == "preset":
        return words.preset(value)
    if setting == "open_options":
        return ", ".join(map(words.option, value))
    names = _NAMED_VALUES.get(setting, {})
    return ", ".join(str(names.get(each, each)) for each in (value if isinstance(value, list) else [value]))
