"""The rules in our own words, generated from a match's real options."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules_engine.cuarenta.table import CARTON_CARDS, CLAIMS, DECK, carton_points
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import start
from rules_engine.options import Rules
from rules_engine.truc.cards import card_order
from rules_engine.truc.hand import Envido
from rules_engine.truc.stakes import call_limit, if_accepted, if_refused
from rules_engine.truc.table import RUNGS, in_buenas, rung_worth
from scoring.wording.entries import verb_name
from scoring.wording.refusals import refusal_message
from tournament.errors import Problem
from tournament.wording.options import described, value_label

ENVIDOS_LISTED = 3


def rules_url(rules: Rules, rule: str = "") -> str:
    """The options travel in the address, so the page needs no match and gives none away."""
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
    context = {
        "game": game,
        "option": rules.options,
        "length": value_label("games_to_win", rules["games_to_win"]),
        "changed": described(GAMES[game].changed_options(rules)),
    }
    return render(request, f"scoring/rules/{game}.html", context | TABLES[game](rules))


def _cuarenta_tables(rules: Rules) -> dict[str, Any]:
    piles: dict[int, list[str]] = {}
    for cards in range(CARTON_CARDS, DECK + 1):
        piles.setdefault(carton_points(cards), []).append(str(cards))
    return {
        "worth": {name.replace("-", "_"): claim.worth(rules) for name, claim in CLAIMS.items()},
        "carton": [("–".join(cards), points) for points, cards in piles.items()],
    }


def _truc_tables(rules: Rules) -> dict[str, Any]:
    state = start(rules)
    envidos = [Envido(calls=calls) for calls in range(1, (call_limit(state) or ENVIDOS_LISTED) + 1)]
    return {
        "envidos": [
            (verb_name("vuelvo" if place else "envido"), if_accepted(state, each).bid, if_refused(state, each).bid)
            for place, each in enumerate(envidos)
        ],
        "cards": card_order(rules),
        "first_buena": next(piedras for piedras in range(rules.target) if in_buenas(rules, piedras)),
        "rungs": [(verb_name(verb), rung_worth(rung), rung_worth(rung - 1)) for rung, verb in enumerate(RUNGS, 1)],
    }


TABLES = {"cuarenta": _cuarenta_tables, "truc": _truc_tables}
