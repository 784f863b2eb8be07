"""Stores a match that needs no tournament."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.sides import Side
from scoring.sheets.services.sheets import start_friendly
from scoring.tablet.views import messages
from tournament.rosters.names import clean
from tournament.rosters.roster import MAX_NAME


@require_POST
def begun(request: HttpRequest) -> HttpResponse:
    """Stores a friendly that a browser began by itself. Its play is made, so its names are taken however they clean."""
    from scoring.tablet.views import schemas  # noqa: PLC0415

    sent = schemas.read(request, schemas.BegunFriendly)
    game = sent.game or next((name for name, each in GAMES.items() if sent.preset in each.presets), "")
    if game not in GAMES:
        raise messages.unreadable()
    names = (clean(name)[:MAX_NAME] or side for name, side in zip((sent.name_a, sent.name_b), Side, strict=True))
    try:
        start_friendly(game, sent.preset, next(names), next(names), sent.key, sent.options)
    except Refusal as refusal:
        raise messages.unreadable() from refusal
    return messages.reply({"key": str(sent.key)})
