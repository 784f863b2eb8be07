"""Shows the rules in our own words, generated from a match's real options."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.options import Rules
from tournament.core.errors import Problem
from tournament.core.words.games import game_words, refusal_message


def rules_url(rules: Rules, rule: str = "") -> str:
    """Returns the address of a rules page.

    The options travel in the address, so the page needs no match and gives none away.
    """
    query = urlencode(GAMES[rules.game].changed_options(rules))
    return reverse("rules", args=[rules.game]) + (f"?{query}" if query else "") + (f"#rule-{rule}" if rule else "")


def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    names = {option.name for option in GAMES[game].options}
    try:
        rules = GAMES[game].rules(options={name: value for name, value in request.GET.items() if name in names})
    except Refusal as refusal:
        raise Problem(refusal.code, refusal_message(refusal)) from refusal
    words = game_words(game)
    context = {
        "game": GAMES[game],
        "rulebook": GAMES[game].rulebook(rules, words),
        "terms": words.terms(),
        "changed": words.questions_and_answers(GAMES[game].changed_options(rules)),
    }
    return render(request, "scoring/rules/rules.html", context)
