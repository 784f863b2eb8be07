"""A tournament's name, rules and settings."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, option_field
from tournament.core.words.games import game_words
from tournament.models import Tournament
from tournament.models.tournament import MAX_TABLES


@cache
def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones()) if "/" in name or name == "UTC"]


class TournamentForm(forms.ModelForm[Tournament]):
    """For an instance whose game is set. Its option fields come from the engine's own list."""

    name = NameField(label=_("Name"), max_length=120)
    preset = forms.ChoiceField(label=_("Rules"), widget=forms.RadioSelect)
    tables = forms.IntegerField(
        label=_("Tables"),
        min_value=0,
        max_value=MAX_TABLES,
        required=False,
        help_text=_("Each match is called to a free table. Leave it empty if pairs sit where they like."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices, required=False)
    open_options = forms.MultipleChoiceField(
        label=_("Two pairs may agree to change, for their own match"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Tournament
        fields = ["name", "preset", "time_zone", "open_options"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game, rules, words = self.instance.engine, self.instance.rules, game_words(self.instance.game)
        self.fields["preset"].choices = [(name, words.preset(name)) for name in game.presets]  # type: ignore[attr-defined]
        agreeable = [(option.name, words.option(option.name)) for option in game.options if option.agreeable]
        self.fields["open_options"].choices = agreeable  # type: ignore[attr-defined]
        self.has_agreeable = bool(agreeable)
        for option in game.options:
            self.fields[option.name] = option_field(game, option.name, rules[option.name])

    @property
    def preset_values(self) -> str:
        """For the script that moves the options when another preset is chosen."""
        game = self.instance.engine
        varying = {name for options in game.presets.values() for name in options}
        return json.dumps({preset: {name: game.rules(preset)[name] for name in varying} for preset in game.presets})

    def asked_options(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.instance.engine.options if option.asked]

    def other_options(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.instance.engine.options if not option.asked]

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.instance.time_zone)

    def filled(self) -> Tournament:
        """The instance, not yet saved, keeping only the options that differ from its preset."""
        preset = self.instance.engine.rules(self.instance.preset)
        chosen = {name: self.cleaned_data[name] for name in preset.options}
        self.instance.options = {name: value for name, value in chosen.items() if value and value != preset[name]}
        return self.instance


class SettingsForm(TournamentForm):
    language = forms.ChoiceField(
        label=_("Language for visitors whose browser asks for none of ours"), choices=settings.LANGUAGES
    )

    class Meta(TournamentForm.Meta):
        fields = [*TournamentForm.Meta.fields, "language", "is_public", "calls_by_itself", "players_keep_score"]
        labels = {
            "is_public": _("Anybody can follow it"),
            "calls_by_itself": _("Call the next match by itself when a table comes free"),
            "players_keep_score": _("Players keep score from their table's QR code"),
        }
        help_texts = {
            "is_public": _("Otherwise only its organizers and judges can see it."),
            "players_keep_score": _(
                "The desk confirms each result before it counts. Print the table cards afterwards."
            ),
        }


class CopyForm(forms.Form):
    name = NameField(label=_("Name"), max_length=120)
    with_pairs = forms.BooleanField(label=_("Copy the pairs too, without phones or documents"), required=False)
