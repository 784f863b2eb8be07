"""The forms here take what two pairs agree before their match, and how a friendly starts."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.games import GAMES
from scoring.models import MAX_LINE
from scoring.sheets.selectors.sheets import SheetReading
from scoring.sheets.services import sheets
from tournament.core.forms.fields import NameField, option_field
from tournament.core.words.games import game_words
from tournament.rosters.names import pair_key
from tournament.rosters.roster import MAX_NAME


class AgreementForm(forms.Form):
    def __init__(self, data: Any, reading: SheetReading) -> None:
        super().__init__(data)
        sheet, rules = reading.sheet, reading.state.rules
        self.option_names = sheets.open_options(sheet)
        for name in self.option_names:
            self.fields[name] = option_field(GAMES[sheet.game], name, rules[name])
        self.fields["text"] = NameField(
            label=_("Anything else that they agree"), max_length=MAX_LINE, required=False, initial=sheet.agreed_text
        )
        for side, name in reading.names.items():
            self.fields[f"assent_{side}"] = forms.BooleanField(
                label=_("%(pair)s: we agree") % {"pair": name}, error_messages={"required": _("Both pairs must agree.")}
            )

    @property
    def options(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.option_names if self.cleaned_data[name]}


def presets() -> dict[str, tuple[str, str]]:
    """Returns each game and preset, by the preset's name. One that an earlier game has too goes by both."""
    found: dict[str, tuple[str, str]] = {}
    for name, game in GAMES.items():
        found |= {f"{name} {preset}" if preset in found else preset: (name, preset) for preset in game.presets}
    return found


def preset_choices() -> list[tuple[str, str]]:
    listed = presets().items()
    return [(key, f"{GAMES[game].title} · {game_words(game).preset(preset)}") for key, (game, preset) in listed]


class FriendlyForm(forms.Form):
    preset = forms.ChoiceField(
        label=gettext_lazy("Which game is it?"), choices=preset_choices, widget=forms.RadioSelect
    )
    name_a = NameField(label=gettext_lazy("First pair"), max_length=MAX_NAME)
    name_b = NameField(label=gettext_lazy("Second pair"), max_length=MAX_NAME)

    def clean(self) -> dict[str, Any]:
        name_a, name_b = (self.cleaned_data.get(name) for name in ("name_a", "name_b"))
        if name_a and name_b and pair_key(name_a) == pair_key(name_b):
            self.add_error("name_b", _("Give the two pairs different names."))
        return self.cleaned_data
