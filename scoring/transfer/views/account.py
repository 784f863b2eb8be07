"""Lets an organizer take all their data, and leave."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from scoring.transfer.services.accounts import delete_account, export_account, going_with, stamp_of_going
from tournament.accounts.forms import PasswordForm
from tournament.accounts.views.guards import actor, only_if, organizer
from tournament.core.selectors.site import is_on_the_internet
from tournament.core.views.actions import bound_data, submitted


@only_if(is_on_the_internet)
@login_required
@never_cache
@require_GET
def export_file(request: HttpRequest) -> HttpResponseBase:
    name = f"tanteo-{timezone.localdate()}.zip"
    file = export_account(organizer(request))
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@only_if(is_on_the_internet)
@login_required
@never_cache
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = organizer(request)
    form = PasswordForm(user, bound_data(request))
    if submitted(form, lambda: delete_account(user, actor(request), request.POST.get("seen", ""))):
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    context = {"title": _("Delete your account"), "form": form, "going": going_with(user), "seen": stamp_of_going(user)}
    return render(request, "scoring/transfer/delete_account.html", context)
