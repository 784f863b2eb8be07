"""Takes what two pairs agree before their match."""

from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.sheets.selectors.sheets import read_sheet
from scoring.sheets.services import log, sheets
from scoring.tablet.forms import AgreementForm
from scoring.tablet.views.guards import Visit, sheet_page
from tournament.core.views.actions import bound_data, submitted


@sheet_page
def agree(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading = read_sheet(visit.sheet)
    if request.method != "POST":  # a form that was filled in is shown again with the refusal
        sheets.check_rules_open(reading)
    with log.locked(visit.sheet) if request.method == "POST" else nullcontext(reading) as present:
        form = AgreementForm(bound_data(request), present)
        if submitted(form, lambda: sheets.agree(visit.sheet, form.options, form.cleaned_data["text"], visit.scorer)):
            return redirect(visit.sheet)
    context = {
        "title": _("Agree the rules"),
        "lead": _("They hold for this match alone, and cannot change once play has been entered."),
        "form": form,
        "submit": _("Save the agreement"),
        "back": visit.sheet.get_absolute_url(),
    }
    return render(request, "form_page.html", context)
