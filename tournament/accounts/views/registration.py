"""Serves the pages that send an organizer a mail, and those that its links open."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tournament.accounts.forms import AddressForm, ChosenPasswordForm, EmailForm, RegistrationForm, UsernameForm
from tournament.accounts.selectors import registration_with
from tournament.accounts.services import registration as services
from tournament.accounts.services.accounts import change_password, lift_lockouts
from tournament.accounts.views.first_login import MODEL_BACKEND
from tournament.accounts.views.guards import only_if, organizer
from tournament.accounts.views.sessions import Login
from tournament.core.addresses import client_address
from tournament.core.errors import Problem
from tournament.core.selectors.site import has_mail_server
from tournament.core.views.actions import bound_data, submitted
from tournament.models import Registration

SESSION_AWAITED = "awaited_mail"  # the address and, after registering, the registration's id and where to go on


@only_if(lambda: settings.IS_OPEN_SITE)
@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    onwards = Login(request=request).get_redirect_url()
    if request.user.is_authenticated:
        return redirect(onwards or "home")
    form, registration = RegistrationForm(bound_data(request)), Registration()

    def ask() -> None:
        registration.username, registration.email = form.cleaned_data["username"], form.cleaned_data["email"]
        registration.password = make_password(form.cleaned_data["password1"])
        services.ask_to_confirm(registration, client_address(request))

    if submitted(form, ask):
        return _to_wait(request, registration.email, registration=registration.generation, onwards=onwards)
    return render(request, "tournament/accounts/register.html", {"title": _("Make an account"), "form": form})


@only_if(has_mail_server)
@login_required
@sensitive_post_parameters()
def change_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(organizer(request), bound_data(request))

    def ask() -> None:
        registration = Registration(user=organizer(request), email=form.cleaned_data["email"])
        services.ask_to_confirm(registration, client_address(request))

    if submitted(form, ask):
        return _to_wait(request, form.cleaned_data["email"])
    lead = _("With it you can log in, and choose a new password if you forget yours. Only the site's owner sees it.")
    context = {"title": _("Your e-mail address"), "lead": lead, "submit": _("Send me the link")}
    return render(request, "form_page.html", context | {"form": form, "back": reverse("account")})


@only_if(has_mail_server)
@never_cache
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = EmailForm(bound_data(request))
    if submitted(form, lambda: services.ask_for_a_new_password(form.cleaned_data["email"], client_address(request))):
        return _to_wait(request, form.cleaned_data["email"], is_for_a_password=True)
    context = {"title": _("Choose a new password"), "submit": _("Send me the link"), "back": reverse("login")}
    return render(request, "form_page.html", context | {"form": form})


@only_if(has_mail_server)
@never_cache
def mail_sent(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Look in your e-mail"), "awaited": request.session.get(SESSION_AWAITED)}
    return render(request, "tournament/accounts/mail_sent.html", context) if context["awaited"] else redirect("home")


@only_if(has_mail_server)
@never_cache
def confirm_address(request: HttpRequest, secret: str) -> HttpResponse:
    """Confirms an address, and logs in the browser that registered.

    Any other is asked first, since a mail's links are opened by scanners too. It must then log in, or a stranger could
    have somebody use an account whose password they do not know.
    """
    registration, awaited = registration_with(secret), request.session.get(SESSION_AWAITED, {})
    if registration is None or not (registration.user or settings.IS_OPEN_SITE):
        raise services.link_is_spent()
    has_registered_here = awaited.get("registration") == registration.generation
    is_sent = request.method == "POST" or (has_registered_here and request.method == "GET")
    data = {"username": request.POST.get("username", registration.username)} if is_sent else None
    form = UsernameForm(data, initial={"username": registration.username})
    if registration.user:
        del form.fields["username"]
    if form.is_valid():
        try:
            user = services.confirm(registration, form.cleaned_data.get("username", ""))
        except Problem as problem:
            form.add_error(None, problem.message)
        else:
            messages.success(request, _("Your address is confirmed."))
            if not has_registered_here:
                return redirect("account" if registration.user else "login")
            del request.session[SESSION_AWAITED]
            login(request, user, MODEL_BACKEND)
            return redirect(awaited["onwards"] or "home")
    context = {"title": _("Confirm your address"), "lead": registration.email, "submit": _("Confirm")}
    return render(request, "form_page.html", context | {"form": form})


@method_decorator(only_if(has_mail_server), name="dispatch")
class NewPassword(PasswordResetConfirmView):
    template_name = "form_page.html"
    form_class = ChosenPasswordForm

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if not self.validlink:
            raise services.link_is_spent()
        return super().get_context_data(**kwargs) | {"title": _("Choose a new password"), "submit": _("Save and enter")}

    def form_valid(self, form: Any) -> HttpResponse:
        assert self.user
        change_password(self.user, form.cleaned_data["new_password1"])
        lift_lockouts(self.user)
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        login(self.request, self.user, MODEL_BACKEND)
        return redirect("home")


def _to_wait(request: HttpRequest, email: str, **more: object) -> HttpResponse:
    request.session[SESSION_AWAITED] = {"email": email, **more}
    return redirect("mail_sent")
