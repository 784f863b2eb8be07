"""The forms here take a tournament's name, rules and settings."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournament.core.forms.fields import NameField, option_field
from tournament.core.forms.settings import SettingsForm
from tournament.core.words.games import game_words
from tournament.models import Tournament
from tournament.models.settings import settings_of
from tournament.models.tournament import MAX_TABLES
from tournament.series.forms import season_field
from tournament.series.selectors.seasons import following, season_of


class TournamentForm(SettingsForm[Tournament]):
    """Asks what a new tournament needs, for an instance whose game is set. Its options are the engine's own list."""

    preset = forms.ChoiceField(label=_("Rules"), widget=forms.RadioSelect)
    tables = forms.IntegerField(
        label=_("Tables"),
        min_value=0,
        max_value=MAX_TABLES,
        required=False,
        help_text=_("Each match is called to a free table. Leave it empty if pairs sit where they like."),
    )
    open_options = forms.MultipleChoiceField(
        label=settings_of(Tournament)["open_options"].label, widget=forms.CheckboxSelectMultiple, required=False
    )

    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = ["name", "preset", "time_zone", "open_options"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game, rules, words = self.instance.engine, self.instance.rules, game_words(self.instance.game)
        self.fields["preset"].choices = [(name, words.preset(name)) for name in game.presets]  # type: ignore[attr-defined]
        self.fields["preset"].label = _("Where is it played, and by which rules?")
        agreeable = [(option.name, words.option(option.name)) for option in game.options if option.agreeable]
        self.fields["open_options"].choices = agreeable  # type: ignore[attr-defined]
        zones = settings_of(Tournament)["time_zone"].choices
        offered = [zone for zone in zones if "/" in zone[0] or zone[0] in ("UTC", self.instance.time_zone)]
        self.fields["time_zone"].choices = offered  # type: ignore[attr-defined]
        self.has_agreeable = bool(agreeable)
        for option in game.options:
            self.fields[option.name] = option_field(game, option.name, rules[option.name])

    @property
    def preset_values(self) -> str:
        """Returns each preset's options as JSON, for the script that fills them in when a preset is chosen."""
        game = self.instance.engine
        varying = {name for options in game.presets.values() for name in options}
        return json.dumps({preset: {name: game.rules(preset)[name] for name in varying} for preset in game.presets})

    def asked_options(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.instance.engine.options if option.asked]

    def other_options(self) -> Iterable[forms.BoundField]:
        return [self[option.name] for option in self.instance.engine.options if not option.asked]

    def filled(self) -> Tournament:
        """Returns the instance, not yet saved, keeping only the options that differ from its preset."""
        preset = self.instance.engine.rules(self.instance.preset)
        chosen = {name: self.cleaned_data[name] for name in preset.options}
        self.instance.options = {name: value for name, value in chosen.items() if value and value != preset[name]}
        return self.instance


class NewTournamentForm(TournamentForm):
    is_public = forms.TypedChoiceField(
        label=_("Who can see it"),
        choices=[
            (True, _("Anybody: it is listed on the home page, with its pairs' names and results")),
            (False, _("Only its organizers and judges")),
        ],
        help_text=_("You can change this later, in its settings."),
        coerce=lambda text: text == "True",
        empty_value=None,
        widget=forms.RadioSelect,
        required=False,
    )

    class Meta(TournamentForm.Meta):
        fields = [*TournamentForm.Meta.fields, "is_public"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = not self.is_bound
        if not self.instance.is_listed:
            audience: Any = self.fields["is_public"]
            audience.choices = [(True, _("Anybody who has its link")), *audience.choices[1:]]


@dataclass(frozen=True, slots=True)
class SettingsGroup:
    title: StrOrPromise
    icon: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


FOLDS = (
    (_("Keeping score"), "pencil", ("scored_by", "players_keep_score", "shows_chances")),
    (_("Tables, and calling the pairs"), "bell", ("tables", "calls_by_itself", "grace_minutes")),
    (_("Language and time zone"), "globe", ("language", "time_zone")),
)


class AllSettingsForm(TournamentForm):
    class Meta(TournamentForm.Meta):
        fields = [*settings_of(Tournament, "settings"), "preset", "open_options"]

    @property
    def changed_settings(self) -> list[str]:
        rules = {"preset", *(option.name for option in self.instance.engine.options)}
        return super().changed_settings + ["options"] * bool(rules.intersection(self.changed_data))

    def groups(self) -> list[SettingsGroup]:
        """Returns the fields, but for the rules. A setting that no fold names is in the first group, which is open."""
        folded = {name for _title, _icon, names in FOLDS for name in names}
        rest = tuple(name for name in settings_of(Tournament, "settings") if name not in folded and name in self.fields)
        every = (_("Its name, and who sees it"), "eye", rest), *FOLDS
        return [SettingsGroup(title, icon, [self[name] for name in names]) for title, icon, names in every]


class CopyForm(forms.Form):
    name = NameField(label=_("Name"), max_length=120)
    with_pairs = forms.BooleanField(label=_("Copy the pairs too, without phones or documents"), required=False)
    starts_a_series = forms.BooleanField(
        label=_("Start a series with the two"),
        required=False,
        help_text=_("It has a public page with their champions, their players and a ranking."),
    )
    season = season_field(required=False)

    def __init__(self, data: Any, source: Tournament, *, joins_its_series: bool) -> None:
        super().__init__(data, initial={"name": following(source.name), "season": following(season_of(source))})
        if source.series_id:
            del self.fields["starts_a_series"]
        if source.series_id and not joins_its_series:
            del self.fields["season"]
