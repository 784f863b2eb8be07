"""Pictures, and the pages from which they and their texts are shared."""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from tournament.core.cache import MemoryCache, RevisionCache
from tournament.core.languages import offered_language
from tournament.core.selectors.published import link_to_share, published_copy
from tournament.core.words.masks import masked
from tournament.core.words.whatsapp import whatsapp_address
from tournament.models import Stage, Tournament
from tournament.pages.public.views.live import public_page
from tournament.pages.sharing.drawing.rendering import as_png
from tournament.pages.sharing.selectors.chronicle import Facts, facts_of
from tournament.pages.sharing.selectors.subjects import picture_of, subject_of, subjects_in
from tournament.pages.sharing.words import chronicle
from tournament.series.services.hiding import mask_of
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.shared import shared_progress

MAX_LISTED = 120  # of a stage's

# By what they show, so one is drawn again only when a revision has changed that.
_pictures: MemoryCache[bytes] = MemoryCache(megabytes=8)
_drawings: RevisionCache[str] = RevisionCache()
_facts: RevisionCache[Facts] = RevisionCache()


@public_page
def picture(request: HttpRequest, tournament: Tournament, subject: str) -> HttpResponse:
    language = _asked_language(request)
    with translation.override(language):
        mask = mask_of(tournament)

    def draw() -> str:
        with translation.override(language):
            return picture_of(tournament, subject, mask)

    running_score = tournament.revision if subject.startswith("match") else None
    svg = _drawings.get(tournament, draw, (subject, language), (running_score, mask))
    png = _pictures.get(svg)
    if png is None:
        png = as_png(svg)
        _pictures.set(svg, png, len(svg) + len(png))
    return HttpResponse(png, content_type="image/png")


@public_page
def share(request: HttpRequest, tournament: Tournament, subject: str) -> HttpResponse:
    found = subject_of(tournament, subject)
    text = masked(found.text(link_to_share(request, found.page)), mask_of(tournament))
    context = {
        "title": _("Share"),
        "subject": subject,
        "found": found,
        "text": text,
        "whatsapp": _by_whatsapp(tournament, text),
    }
    return render(request, "tournament/pages/sharing/subject.html", {"tournament": tournament, **context})


@public_page
def everything(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    progress, language = shared_progress(tournament), _asked_language(request)
    facts = _facts.get(tournament, lambda: facts_of(tournament))
    with translation.override(language):
        text = f"{chronicle(tournament, facts)}\n\n{link_to_share(request, tournament.get_absolute_url())}".rstrip()
        text = masked(text, mask_of(tournament))
    context = {
        "tournament": tournament,
        "title": _("Chronicle and pictures"),
        "has_a_chronicle": facts.played or facts.podium,
        "champions": facts.podium,
        "languages": [(code, name, code == language) for code, name in settings.LANGUAGES],
        "text": text,
        "whatsapp": _by_whatsapp(tournament, text),
        "stages": [(stage, _listed(stage, progress)) for stage in progress.published[::-1]],
    }
    return render(request, "tournament/pages/sharing/everything.html", context)


def _by_whatsapp(tournament: Tournament, text: str) -> str:
    """The web address needs no app, but WhatsApp's server reads it, so it is only for what anybody may read."""
    return f"https://wa.me/?text={quote(text)}" if tournament.is_public or published_copy() else whatsapp_address(text)


def _listed(stage: Stage, progress: Progress) -> list[tuple[str, str]]:
    copy, slug = published_copy(), progress.tournament.slug
    subjects = subjects_in(stage, progress)
    if copy:
        return [(key, name) for key, name in subjects if copy.holds(reverse("share_subject", args=[slug, key]))]
    return list(subjects)[:MAX_LISTED]


def _asked_language(request: HttpRequest) -> str:
    return offered_language(request.GET.get("lang")) or translation.get_language() or settings.LANGUAGE_CODE
