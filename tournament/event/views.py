"""Serves the organizer's pages for an event's details and pictures, and the pictures themselves."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.accounts.views.guards import actor, organizer_page, visible_tournament
from tournament.core.views.actions import Question, answer_button, bound_data, form_page, posted_number, submitted
from tournament.core.views.locking import under_lock
from tournament.core.words.venues import venue_notices
from tournament.event.forms import EventForm, PictureForm
from tournament.event.selectors.pictures import clubs_of, pictures_of
from tournament.event.services import remove_picture, set_picture
from tournament.event.words import doubt_about_closing
from tournament.models import Picture, Tournament
from tournament.rosters.names import search_key
from tournament.setup.services.tournaments import save_settings
from tournament.stages.views.moves import telling_of_moves

KEPT_SECONDS = 7 * 24 * 3600  # another picture has another address


@organizer_page
@telling_of_moves
@under_lock
def details(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = EventForm(bound_data(request), tournament)
    if submitted(form, lambda: save_settings(tournament, actor(request), fields=form.changed_settings)):
        messages.success(request, _("Saved."))
        for notice in venue_notices(form.cleaned_data["venue"] if "venue" in form.changed_data else ""):
            messages.info(request, notice)
        if doubt := doubt_about_closing(tournament):
            messages.warning(request, doubt)
        return redirect("event", tournament.slug)
    context = {"tournament": tournament, "title": _("Date, place and prizes"), "form": form}
    return render(request, "tournament/event/details.html", context)


@organizer_page
def pictures(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "title": _("Logo, sponsors and crests"), "pictures": pictures_of(tournament)}
    return render(request, "tournament/event/pictures.html", context)


@organizer_page
def add_picture(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    titles: dict[str, str] = {
        Picture.Kind.LOGO: _("Choose a logo"),
        Picture.Kind.SPONSOR: _("Add a sponsor"),
        Picture.Kind.CREST: _("Add a club's crest"),
    }
    if kind not in titles:
        raise Http404
    form = PictureForm(bound_data(request), request.FILES or None, tournament, kind)

    def store() -> None:
        name, file = form.cleaned_data.get("name", ""), form.cleaned_data["file"]
        set_picture(tournament, kind, name, file.read() if file else None, actor(request))
        messages.success(request, _("Saved."))
        if kind == Picture.Kind.CREST and search_key(name) not in map(search_key, clubs_of(tournament)):
            messages.info(request, _("No pair is from “%(club)s” yet.") % {"club": name})

    back = reverse("event_pictures", args=[tournament.slug])
    if submitted(form, store):
        return redirect(back)
    lead = "" if kind == Picture.Kind.LOGO else _("To change a picture, add it again under the same name.")
    return form_page(request, tournament, form, title=titles[kind], lead=lead, submit=_("Save"), back=back)


@organizer_page
@require_POST
def drop_picture(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    pk, digest = posted_number(request, "picture") or 0, request.POST.get("digest", "")
    return answer_button(
        request,
        lambda: remove_picture(tournament, pk, digest, actor(request)),
        reverse("event_pictures", args=[tournament.slug]),
        ask=Question(_("Remove this picture?"), _("To bring it back you will need its file.")),
    )


@require_safe
def picture(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    found = tournament.pictures.filter(digest=digest).first()
    if found is None:
        raise Http404
    # Never in a shared cache, since the tournament can be made private.
    keeping = f"private, max-age={KEPT_SECONDS}, immutable" if tournament.is_public else "private, no-store"
    return HttpResponse(found.data, content_type=found.media_type, headers={"Cache-Control": keeping})
