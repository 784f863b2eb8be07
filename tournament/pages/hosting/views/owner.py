"""Serves the pages on which the site's owner finds, suspends and deletes accounts and tournaments."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.transfer.services.accounts import delete_account, going_with, stamp_of_going
from tournament.accounts.selectors import left_without, site_settings
from tournament.accounts.services import suspension
from tournament.accounts.views.guards import actor, only_if, organizer, site_owners_page
from tournament.core.selectors.paging import page_of, whole_number
from tournament.core.selectors.site import is_on_the_internet
from tournament.core.views.actions import Question, answer_button, bound_data, submitted
from tournament.core.views.locking import under_lock
from tournament.models import AbuseReport, Tournament
from tournament.pages.hosting import services
from tournament.pages.hosting.forms import TextsForm
from tournament.pages.hosting.selectors import found_accounts, found_tournaments
from tournament.rosters.names import clean

ROWS_A_PAGE = 20

if_hosted = only_if(is_on_the_internet)


@if_hosted
@site_owners_page
def overview(request: HttpRequest) -> HttpResponse:
    text = clean(request.GET.get("q", "")[:200])
    lists = {
        "reports": AbuseReport.objects.order_by("pk"),
        "accounts": found_accounts(text),
        "tournaments": found_tournaments(text),
    }
    pages = {name: page_of(rows, whole_number(request.GET.get(name)), ROWS_A_PAGE) for name, rows in lists.items()}
    return render(request, "tournament/pages/hosting/overview.html", {"title": _("This site"), "q": text, **pages})


@if_hosted
@site_owners_page
@under_lock
def texts(request: HttpRequest) -> HttpResponse:
    site = site_settings()
    form = TextsForm(bound_data(request), initial={"terms": site.terms, "privacy_notice": site.privacy_notice})
    if submitted(form, lambda: services.save_texts(**form.cleaned_data)):
        messages.success(request, _("Saved."))
        return redirect("site")
    context = {"title": _("Terms and privacy notice"), "form": form, "submit": _("Save"), "back": reverse("site")}
    return render(request, "form_page.html", context)


@if_hosted
@site_owners_page
@require_POST
def account_action(request: HttpRequest, number: int, action: str) -> HttpResponse:
    user, who, back = get_object_or_404(User, pk=number), actor(request), _back(request)
    name = {"name": user.get_username()}
    match action:
        case "suspend":
            question = Question(
                _("Suspend the account of %(name)s?") % name,
                _("It loses its sessions and tokens, and cannot log in. Tournaments that it alone organizes are shut."),
                [each.name for each in left_without(user, User.objects.filter(is_active=True)).order_by("pk")],
            )
            return answer_button(request, lambda: suspension.suspend_account(user, who), back, ask=question)
        case "reinstate":
            return answer_button(request, lambda: suspension.reinstate_account(user, who), back)
        case "delete":
            seen = stamp_of_going(user)
            question = Question(
                _("Delete the account of %(name)s?") % name,
                _("Its tournaments and series go with it, unless they have another organizer. It cannot be undone."),
                [each.name for each in going_with(user)],
                about=seen,
            )
            return answer_button(request, lambda: delete_account(user, who, seen), back, ask=question)
    raise Http404


@if_hosted
@site_owners_page
@require_POST
def tournament_action(request: HttpRequest, slug: str, action: str) -> HttpResponse:
    tournament, who, back = get_object_or_404(Tournament, slug=slug), actor(request), _back(request)
    name = {"name": tournament.name}
    match action:
        case "suspend":
            consequence = _("Only its organizers will see it, and its judges' and pairs' links will stop working.")
            question = Question(_("Suspend “%(name)s”?") % name, consequence)
            return answer_button(request, lambda: suspension.suspend_tournament(tournament, who), back, ask=question)
        case "reinstate":
            return answer_button(request, lambda: suspension.reinstate_tournament(tournament, who), back)
        case "delete":
            consequence = _("It goes for everybody. For 30 days you can bring it back, as a tournament of yours.")
            question = Question(_("Delete “%(name)s”?") % name, consequence, about=tournament.pk, yes=_("Delete it"))
            return answer_button(
                request, lambda: services.take_down(tournament, organizer(request)), back, ask=question
            )
    raise Http404


@if_hosted
@site_owners_page
@require_POST
def dismiss(request: HttpRequest, number: int) -> HttpResponse:
    return answer_button(request, lambda: services.dismiss_report(number), _back(request))


def _back(request: HttpRequest) -> str:
    return f"{reverse('site')}?{urlencode({'q': request.POST.get('q', '')})}"
