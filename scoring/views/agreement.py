"""What two pairs agree before their match."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules_engine.games import GAMES
from scoring.models import LONGEST_LINE
from scoring.selectors.sheets import SheetReading, read_sheet
from scoring.services import sheets
from scoring.views.guards import Visit, sheet_page
from tournament.forms.fields import NameField, option_field
from tournament.views.actions import bound_data, submitted


class AgreementForm(forms.Form):
    def __init__(self, data: Any, reading: SheetReading) -> None:
        super().__init__(data)
        sheet, rules = reading.sheet, reading.state.rules
        self.option_names = sheets.open_options(sheet)
        for name in self.option_names:
            self.fields[name] = option_field(GAMES[sheet.game], name, rules[name])
        self.fields["text"] = NameField(
            label=_("Anything else that they agree"), max_length=LONGEST_LINE, required=False, initial=sheet.agreed_text
        )
        for side, name in reading.names.items():
            self.fields[f"assent_{side}"] = forms.BooleanField(
                label=_("%(pair)s: we agree") % {"pair": name}, error_messages={"required": _("Both pairs must agree.")}
            )

    @property
    def options(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.option_names if self.cleaned_data[name]}


@sheet_page
def agree(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":  # a form that was filled in is shown again with the refusal
        sheets.check_rules_open(visit.sheet)
    form = AgreementForm(bound_data(request), read_sheet(visit.sheet))
    if submitted(form, lambda: sheets.agree(visit.sheet, form.options, form.cleaned_data["text"], visit.scorer)):
        return redirect(visit.sheet)
    context = {
        "title": _("Agree the rules"),
        "lead": _("They hold for this match alone, and cannot change after its first entry."),
        "form": form,
        "submit": _("Save the agreement"),
        "back": visit.sheet.get_absolute_url(),
    }
    return render(request, "form_page.html", context)
