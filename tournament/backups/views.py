"""Serves the owner's pages for taking a backup and for going back to one."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from tournament.accounts.views.guards import site_owners_page
from tournament.backups import selectors, words
from tournament.backups.databases import DATABASE_ERRORS
from tournament.backups.forms import RestoreForm
from tournament.backups.services.backups import automatic_backups, clock_warning, new_backup
from tournament.backups.services.ordering import hold_for_confirmation, order_restore
from tournament.backups.services.privacy import backups_holding
from tournament.backups.uploads import allow_any_size
from tournament.core.errors import storage_problem
from tournament.core.views.actions import Question, submitted, unanswered
from tournament.models import Erasure


@site_owners_page
def backup(request: HttpRequest) -> HttpResponseBase:
    is_restoring = "restore" in request.POST
    if request.method == "POST" and not is_restoring:
        return _download()
    form = RestoreForm(request.POST, request.FILES) if is_restoring else RestoreForm()
    names = []

    def hold() -> None:
        with form.opened() as file:
            names.append(hold_for_confirmation(file))

    if settings.RUN_KEY and submitted(form, hold):
        return redirect("restore", *names)
    context = {
        "title": _("Backups"),
        "folder": selectors.backups_folder(),
        "count": len(automatic_backups()),
        "clock_warning": clock_warning(),
        "holding_the_erased": len(backups_holding(Erasure.objects.all())),
        "form": form if settings.RUN_KEY else None,
    }
    response = render(request, "tournament/backups/backup.html", context)
    if settings.RUN_KEY:
        allow_any_size(response)
    return response


def _download() -> FileResponse:
    try:
        file = new_backup()
    except DATABASE_ERRORS as error:
        raise storage_problem(error) from error
    now = timezone.localtime(timezone=selectors.owners_zone())
    return FileResponse(file, as_attachment=True, filename=f"tanteo-{now:%Y-%m-%d-%H%M}.zip")


@site_owners_page
def restore(request: HttpRequest, name: str) -> HttpResponse:
    waiting = selectors.waiting_backup(name)
    if selectors.order_file(name).exists() or selectors.outcome_of(name):
        return redirect("restored", name)
    if not (waiting and settings.RUN_KEY):
        messages.error(request, _("That backup no longer waits to be restored. Nothing was changed: choose it again."))
        return redirect("backup")
    changes = [*words.changes(selectors.held_in(), waiting.held), *waiting.kept]
    if waiting.was_altered:
        changes.append(_("Its data was edited after the backup was made."))
    question = Question(
        _("Go back to the backup of %(moment)s?")
        % {"moment": words.backup_time(waiting.made_at, selectors.owners_zone())},
        _(
            "Everything becomes as it was then, listed here or not, except that what was revoked, made private, wiped "
            "or erased stays so. Tanteo first keeps a copy of what is here now, so you can undo this. The site pauses "
            "for some seconds."
        ),
        changes,
    )
    if asking := unanswered(request, question, reverse("backup")):
        return asking
    order_restore(name)
    return redirect("restored", name)


@require_safe
@never_cache
def restored(request: HttpRequest, name: str) -> HttpResponse:
    """Shows how a restore went. It is open to whoever knows the name, since a restore may end the owner's session."""
    is_under_way = selectors.order_file(name).exists()
    if "HX-Request" in request.headers:
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_under_way else HttpResponseClientRefresh()
    outcome = selectors.outcome_of(name)
    context = {
        "title": _("Restore a backup"),
        "is_under_way": is_under_way,
        "outcome": outcome,
        "moment": outcome and outcome.made_at and words.backup_time(outcome.made_at, selectors.owners_zone()),
    }
    return render(request, "tournament/backups/restored.html", context)
