"""Serves the page that publishes a tournament or a series, shows how far that has got, and gives the zip."""

from http import HTTPStatus

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournament.accounts.services.quotas import LONG_JOBS, check_rate
from tournament.accounts.views.guards import organizer, organizer_page, series_owners_page
from tournament.core.errors import Gone, Problem
from tournament.core.views.actions import bound_data
from tournament.models import Series
from tournament.pages.publishing.forms import PublishForm
from tournament.pages.publishing.selectors.contents import zone_of
from tournament.pages.publishing.selectors.details import details_of
from tournament.pages.publishing.selectors.publication import Event, publication_of, usual_language
from tournament.pages.publishing.services.jobs import job_of, start_job

TEMPLATE = "tournament/pages/publishing/publish.html"


def _page(request: HttpRequest, event: Event) -> HttpResponse:
    job, is_series = job_of(event), isinstance(event, Series)
    is_running = bool(job and job.is_running)
    if "bar" in request.GET:
        if is_running:
            return render(request, f"{TEMPLATE}#bar", {"job": job})
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"HX-Refresh": "true"})
    initial = job.choices if job else {"language": usual_language(event)}
    form = PublishForm(bound_data(request), details_of(event), initial)
    if form.is_valid():
        try:
            if not is_running:  # a second click waits for the first
                check_rate(organizer(request), LONG_JOBS)
                start_job(publication_of(event, **form.cleaned_data))
            return redirect(request.path)
        except Problem as problem:
            form.add_error(None, problem.message)
    context = {
        "series" if is_series else "tournament": event,
        "layout": "tournament/pages/series/organizer.html" if is_series else "tournament/core/organizer.html",
        "title": _("Publish as files"),
        "form": form,
        "job": job,
    }
    with timezone.override(zone_of(event)):
        return render(request, TEMPLATE, context)


@require_safe
def _zip_file(request: HttpRequest, event: Event) -> HttpResponseBase:
    job = job_of(event)
    if not (job and job.file):
        raise Gone("no_copy", _("That copy is no longer kept. Publish it again."))
    name = f"{event.slug}-web-{timezone.localdate(job.began, zone_of(event))}.zip"
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=name, content_type="application/zip")


tournament_page, tournament_zip = organizer_page(_page), organizer_page(_zip_file)  # type: ignore[arg-type]
series_page, series_zip = series_owners_page(_page), series_owners_page(_zip_file)  # type: ignore[arg-type]
