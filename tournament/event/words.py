"""An event's details in words."""

import re
from datetime import datetime, time
from functools import cache
from typing import TYPE_CHECKING

from django.utils.formats import date_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournament.core.selectors.published import published_copy
from tournament.core.words.money import money
from tournament.event.selectors.money import fees_of, shares_in
from tournament.models import Tournament

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

LINK_SCHEMES = ("http", "https", "mailto", "tel")
_TIMES = re.compile(r"(?<=[\w€$%)])\*(?=[\w($])")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # noqa: PLC0415 - it would slow every start

    class WithSafeLinks(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.partition(":")[0].lower() in LINK_SCHEMES and ":" in url

    # No pictures, which would load from other hosts, and no tables, whose alignment is an inline style.
    markdown = WithSafeLinks("commonmark", {"html": False, "breaks": True}).disable("image")
    markdown.inline.ruler.before("emphasis", "times", _times_sign)
    return markdown


def _times_sign(state: "StateInline", silent: bool) -> bool:
    """Keeps the asterisk of "2*100" as it is, where Markdown would begin italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def prose(text: str) -> SafeString:
    """Renders Markdown as HTML. Its headings go under the page's own."""
    tokens = _markdown().parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        if token.type == "list_item_open" and token.info:  # a clause keeps the number that it was given
            token.attrSet("value", int(token.info))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html: str = _markdown().renderer.render(tokens, _markdown().options, {})
    return mark_safe(html)


def when(tournament: Tournament) -> str:
    return capfirst(_long_date(tournament.starts_at, tournament)) if tournament.starts_at else ""


def facts(tournament: Tournament) -> list[tuple[str, str]]:
    """Returns the details that the event has, each with its heading."""
    fee, closing = tournament.fee_cents, tournament.signup_closes_at if tournament.takes_signups else None
    each = _("%(fee)s a player") if tournament.fee_is_per_player else _("%(fee)s a pair")
    price = each % {"fee": money(fee, tournament.currency)} if fee else _("Free entry")
    found = [
        (_("When"), when(tournament)),
        (_("Where"), tournament.venue),
        (_("Fee"), "" if fee is None else price),
        (_("Sign-up closes"), capfirst(_long_date(closing, tournament, has_hour=True)) if closing else ""),
        (_("Prizes"), prizes_with_sums(tournament)),
        (_("Contact"), "" if published_copy() else tournament.contact),  # often a phone, and a copy is for good
    ]
    return [(heading, text) for heading, text in found if text]


def prizes_with_sums(tournament: Tournament) -> str:
    """Returns the prizes, with the sum after each that is a share of the pot."""
    shares, lines = shares_in(tournament.prizes), tournament.prizes.splitlines()
    if not (shares and (fees := fees_of(tournament)) and fees.pot):
        return tournament.prizes
    for share in shares:
        line, amount = lines[share.line], money(share.of(fees.pot), tournament.currency)
        lines[share.line] = f"{line[: share.end]} ({amount}){line[share.end :]}"
    return "\n".join(lines)


def signup_has_closed(tournament: Tournament) -> bool:
    """Returns whether it was taking sign-ups, and no longer does."""
    if tournament.takes_signups:
        return False
    return tournament.signup_is_open or tournament.signup_closes_at is not None


def doubt_about_closing(tournament: Tournament) -> str:
    closing, start = tournament.signup_closes_at, tournament.starts_at
    if not tournament.signup_is_open or closing is None:
        return ""
    if not tournament.takes_signups:
        return _("The time for signing up has passed, so nobody can sign up.")
    if start and closing.astimezone(tournament.zone).date() > start.astimezone(tournament.zone).date():
        return _("Sign-up closes after the day on which the tournament starts. Check both dates.")
    return ""


def _long_date(instant: datetime, tournament: Tournament, *, has_hour: bool = False) -> str:
    local = instant.astimezone(tournament.zone)
    day = f"{date_format(local, 'l')}, {date_format(local)}"
    return f"{day}, {local:%H:%M}" if has_hour or local.time() != time.min else day
