"""Tells a page that waits for a mail whether the mail server is holding it up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.core.services.mail import is_mail_late


@require_safe
@never_cache
def mail_status(request: HttpRequest) -> HttpResponse:
    return render(request, "forms/mail_status.html#notice", {"is_late": is_mail_late()})
