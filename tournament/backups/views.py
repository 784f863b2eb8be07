"""The owner's page for taking a backup."""

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.accounts.selectors import site_owner
from tournament.backups.databases import DATABASE_ERRORS
from tournament.backups.services.backups import automatic_backups, backups_folder, clock_warning, new_backup
from tournament.core.errors import Forbidden, storage_problem


@login_required
@never_cache
def backup(request: HttpRequest) -> HttpResponseBase:
    if request.user != site_owner():
        raise Forbidden("owner_only", _("Only the site's owner can take a backup, since it holds everybody's data."))
    if request.method != "POST":
        context = {"title": _("Backup"), "folder": backups_folder(), "count": len(automatic_backups())}
        return render(request, "tournament/backups/backup.html", context | {"clock_warning": clock_warning()})
    try:
        file = new_backup()
    except DATABASE_ERRORS as error:
        raise storage_problem(error) from error
    return FileResponse(file, as_attachment=True, filename=f"tanteo-{timezone.localdate()}.zip")
