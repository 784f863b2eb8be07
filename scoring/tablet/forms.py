"""Takes what two pairs agree before their match."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from scoring.models import MAX_LINE
from scoring.sheets.selectors.sheets import SheetReading
from scoring.sheets.services import sheets
from tournament.core.forms.fields import NameField, option_field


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
