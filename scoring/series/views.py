"""A player's page, erasing one, and a series' export."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.series.selectors import feats_of
from scoring.series.services.erasure import erase_player
from scoring.transfer.services.series import export_series
from tournament.accounts.views.guards import actor
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import Question, answer_button, unanswered
from tournament.core.views.downloads import download
from tournament.models import Series
from tournament.series.selectors.careers import Career
from tournament.series.selectors.naming import Reader
from tournament.series.services.counting import count_of
from tournament.series.views.guards import owners_page, readers_page
from tournament.series.views.public import ROWS_A_PAGE, series_page


@readers_page
def player(request: HttpRequest, reader: Reader, number: int) -> HttpResponse:
    register = reader.count.people.players
    if number not in register.rows or register.root(number) not in reader.players:
        raise Http404
    if register.root(number) != number:
        return redirect(reader.player(register.root(number)).address)
    career = Career(reader, number)
    scored, feats = feats_of(reader.count, career.steps)
    page = page_of(career.appearances, asked_page(request), ROWS_A_PAGE)
    context = {"career": career, "forms": {number: career.form}, "scored": scored, "feats": feats, "page": page}
    return series_page(request, reader, "scoring/series/player.html", career.standing.name.text, **context)


@owners_page
def erase(request: HttpRequest, series: Series, number: int) -> HttpResponse:
    known = get_object_or_404(series.players, pk=number)
    reader = Reader(count_of(series, private_too=True), sees_all=True)
    entries = reader.count.entries_of(reader.count.people.players.root(number))
    question = Question(
        _("Erase %(name)s?") % {"name": reader.count.player_names[known.pk]},
        _(
            "Their name goes from every tournament of the series, with the phone and document of these pairs. The "
            "results stay. This cannot be undone. Backups and exports that were made before now still hold it all."
        )
        + " "
        + _("A nickname that is no part of their name stays: change it yourself, if a pair below has one."),
        [f"{entry.typed.name} · {reader.tournament(entry.tournament).name}" for entry in entries],
        about=reader.series.revision,
    )
    if asking := unanswered(request, question, reverse("series_identity", args=[series.slug, "players", number])):
        return asking

    def act() -> None:
        stand_in = erase_player(known, actor(request), reader.series.revision)
        messages.success(request, _("Erased. Their results are now those of “%(name)s”.") % {"name": stand_in})

    return answer_button(request, act, reverse("series_who", args=[series.slug]))


@owners_page
def export_file(request: HttpRequest, series: Series) -> HttpResponse:
    return download(export_series(series), f"{series.slug}-{timezone.localdate()}.zip", "application/zip")
