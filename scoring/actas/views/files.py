"""An acta as a file, in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from scoring.actas.forms import ActaForm
from scoring.actas.services import takes_an_acta, upload_acta
from scoring.sheets.selectors.sheets import acta_of, read_match
from scoring.sheets.services.seats import as_seated
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem
from tournament.core.views.downloads import download
from tournament.matches.selectors.matches import summary_of
from tournament.models import Tournament


@organizer_page
def upload(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    form = ActaForm(request.POST, request.FILES) if request.method == "POST" else ActaForm()
    if form.is_valid():
        try:
            with as_seated(match, request.POST.get("seating")):
                strangers = upload_acta(match, form.cleaned_data["acta"], actor(request))
        except Problem as problem:
            form.refuse(problem.message)
        else:
            messages.success(request, _("The acta has been entered."))
            if strangers:
                message = _("It names %(names)s. Check that it is this match's.")
                messages.warning(request, message % {"names": " – ".join(strangers)})
            return redirect("print_acta", tournament.slug, match.pk)
    summary = summary_of(match)
    context = {"tournament": tournament, "title": _("Upload an acta"), "form": form, "summary": summary}
    return render(request, "scoring/actas/upload.html", context | {"is_open": takes_an_acta(summary)})


@organizer_page
def download_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    name = f"{tournament.slug}-{match.stage.number}-{match.number}.acta"
    return download(acta_of(read_match(match)).encode(), name, "text/plain; charset=utf-8")
