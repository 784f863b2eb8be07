"""Serves an organizer's own page, and the page for joining by invitation."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.accounts.forms import AccountForm, NewPasswordForm, TokenForm
from tournament.accounts.selectors import invitation_with, open_invitations, site_settings
from tournament.accounts.services import accounts, sharing
from tournament.accounts.views.first_login import MODEL_BACKEND
from tournament.accounts.views.guards import organizer
from tournament.core.addresses import shared_origin
from tournament.core.errors import Forbidden
from tournament.core.views.actions import Question, answer_button, bound_data, posted_number, submitted
from tournament.core.views.failures import FORM_ID


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user, form = organizer(request), TokenForm(bound_data(request))
    token = (
        accounts.create_token(user, form.cleaned_data["name"], request.POST.get(FORM_ID, ""))
        if form.is_valid()
        else None
    )
    context = {
        "title": _("Your account"),
        "form": TokenForm() if token else form,
        "new_token": token,
        "tokens": user.api_tokens.order_by("pk"),
        "invitations": open_invitations().filter(invited_by=user, tournament=None, series=None),
        "origin": shared_origin(request),
        "allows_friendlies": site_settings().allows_friendlies,
        "can_stop": bool(settings.RUN_KEY),
    }
    return render(request, "tournament/accounts/account.html", context)


@login_required
@require_POST
def account_action(request: HttpRequest, action: str) -> HttpResponse:
    user, back = organizer(request), reverse("account")
    match action:
        case "revoke-token":
            token = get_object_or_404(user.api_tokens, pk=posted_number(request, "token"))
            question = Question(_("Revoke this token?"), _("Any program that uses it is locked out at once."))
            return answer_button(request, lambda: accounts.revoke_token(user, token.pk), back, ask=question)
        case "friendlies" if user.is_superuser:
            return answer_button(
                request, lambda: accounts.allow_friendlies("on" in request.POST), back, done=_("Saved.")
            )
        case "invite" if user.is_superuser:
            return answer_button(request, lambda: sharing.invite(user, None), back)
        case "cancel-invitation":
            invitation = get_object_or_404(user.invitations, pk=posted_number(request, "invitation"))
            return answer_button(request, lambda: sharing.cancel_invitation(invitation), back)
    raise Http404


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = organizer(request)
    form = NewPasswordForm(user, bound_data(request))
    if form.is_valid():
        password, keep = form.cleaned_data["new_password1"], form.cleaned_data.get("keep_tokens", False)
        accounts.change_password(user, password, keep_tokens=keep)
        update_session_auth_hash(request, user)
        messages.success(request, _("Saved."))
        return redirect("account")
    context = {"form": form, "title": _("Change your password"), "submit": _("Save"), "back": reverse("account")}
    return render(request, "form_page.html", context)


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitation_with(secret)
    if invitation is None:
        raise Forbidden("link_used", _("This invitation has been used or has expired. Ask for another."))
    after = reverse("desk", args=[invitation.tournament.slug]) if invitation.tournament else reverse("home")
    if request.user.is_authenticated and not sharing.is_of_use(invitation, organizer(request)):
        messages.info(request, _("You are an organizer already. The invitation still works for someone else."))
        return redirect(after)
    if settings.IS_OPEN_SITE and not (request.user.is_authenticated or invitation.invited_by.is_superuser):
        return redirect(reverse("register", query={"next": request.path}))  # or it would need no address
    form = None if request.user.is_authenticated else AccountForm(bound_data(request))
    if form is None and request.method == "POST":
        return answer_button(request, lambda: sharing.accept_invitation(invitation, organizer(request)), after)
    if form and submitted(form, lambda: sharing.accept_invitation(invitation, form.save(commit=False))):
        login(request, form.instance, MODEL_BACKEND)
        return redirect(after)
    context = {"title": _("Join as an organizer"), "invitation": invitation, "form": form}
    return render(request, "tournament/accounts/join.html", context)
