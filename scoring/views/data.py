"""Data in and out."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.exports.reading import MOST_BYTES
from scoring.forms.data import ActaForm, ImportForm
from scoring.selectors.sheets import acta_of, read_match
from scoring.services import acta_upload, transfer
from scoring.services.seats import as_seated
from scoring.spreadsheets.files import CONTENT_TYPES, Rows, as_csv, as_xlsx
from scoring.spreadsheets.rows import results_rows, standings_rows
from tournament.backups.databases import DATABASE_ERRORS
from tournament.errors import Forbidden, Problem, storage_problem
from tournament.formats.resolve import State
from tournament.models import Tournament
from tournament.selectors.access import site_owner
from tournament.selectors.matches import card_of, listed_matches, match_cards
from tournament.selectors.public.shared import ByOutline
from tournament.services.backups import automatic_backups, backups_folder, clock_warning, new_backup
from tournament.views.guards import actor, organizer, organizer_page, visible_tournament
from tournament.views.long_work import reporting_progress

LISTED_MATCHES = 60

_spreadsheets: ByOutline[bytes] = ByOutline(12)


@organizer_page
def data(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    ready = listed_matches(tournament).filter(state=State.READY.value)
    unplayed = match_cards(ready, tournament.stages.all(), LISTED_MATCHES + 1)
    context = {
        "tournament": tournament,
        "title": _("Data"),
        "unplayed": unplayed[:LISTED_MATCHES],
        "has_more": len(unplayed) > LISTED_MATCHES,
        "owns_the_site": request.user == site_owner(),
    }
    return render(request, "scoring/data/data.html", context)


@organizer_page
def export_file(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    name = f"{tournament.slug}-{timezone.localdate()}.json"
    return _download(transfer.export_tournament(tournament), name, "application/json")


@login_required
@never_cache
def import_tournament(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            with reporting_progress(request) as on_progress:
                content = form.cleaned_data["file"].read(MOST_BYTES + 1)
                imported = transfer.import_tournament(content, organizer(request), on_progress)
        except Problem as problem:
            form.add_error("file", problem.message)
        else:
            for notice in imported.notices:
                messages.success(request, notice)
            return redirect("desk", imported.tournament.slug)
    context = {
        "form": form,
        "title": _("Import a tournament"),
        "lead": _("It is checked, and added as a tournament of yours. Nothing that is here already changes."),
        "submit": _("Import"),
        "back": reverse("home"),
    }
    return render(request, "form_page.html", context)


@login_required
@never_cache
def backup(request: HttpRequest) -> HttpResponseBase:
    if request.user != site_owner():
        raise Forbidden("owner_only", _("Only the site's owner can take a backup, since it holds everybody's data."))
    if request.method != "POST":
        context = {"title": _("Backup"), "folder": backups_folder(), "count": len(automatic_backups())}
        return render(request, "scoring/data/backup.html", context | {"clock_warning": clock_warning()})
    try:
        file = new_backup()
    except DATABASE_ERRORS as error:
        raise storage_problem(error) from error
    return FileResponse(file, as_attachment=True, filename=f"tanteo-{timezone.localdate()}.zip")


@organizer_page
def upload_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    form = ActaForm(request.POST, request.FILES) if request.method == "POST" else ActaForm()
    if form.is_valid():
        try:
            with as_seated(match, request.POST.get("seating")):
                strangers = acta_upload.upload_acta(match, form.cleaned_data["acta"], actor(request))
        except Problem as problem:
            form.refuse(problem.message)
        else:
            messages.success(request, _("The acta has been entered."))
            if strangers:
                message = _("It names %(names)s. Check that it is this match's.")
                messages.warning(request, message % {"names": " – ".join(strangers)})
            return redirect("print_acta", tournament.slug, match.pk)
    card = card_of(match)
    context = {"tournament": tournament, "title": _("Upload an acta"), "form": form, "card": card}
    return render(request, "scoring/data/upload_acta.html", context | {"is_open": acta_upload.takes_an_acta(card)})


@organizer_page
def download_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    name = f"{tournament.slug}-{match.stage.number}-{match.number}.acta"
    return _download(acta_of(read_match(match)).encode(), name, "text/plain; charset=utf-8")


@require_safe
def standings_file(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    return _spreadsheet(visible_tournament(request, slug), standings_rows, _("Standings"), kind)


@require_safe
def results_file(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    return _spreadsheet(visible_tournament(request, slug), results_rows, _("Results"), kind)


def _spreadsheet(tournament: Tournament, rows_of: Callable[[Tournament], Rows], title: str, kind: str) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise Http404

    def write() -> bytes:
        rows = rows_of(tournament)
        return as_csv(rows) if kind == "csv" else as_xlsx(rows, title)

    content = _spreadsheets.get(tournament, write, (rows_of, kind, get_language()))
    response = _download(content, f"{tournament.slug}-{slugify(title)}.{kind}", CONTENT_TYPES[kind])
    response["Cache-Control"] = "private, no-cache"
    return response


def _download(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
