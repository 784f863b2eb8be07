"""A match that needs no tournament."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.games import GAMES
from scoring.models import Sheet
from scoring.services.sheets import check_friendlies_allowed, start_friendly
from tournament.forms.fields import NameField
from tournament.rosters.roster import MAX_NAME
from tournament.views.actions import bound_data, submitted
from tournament.wording.games import game_words

REMEMBERED = 5


def _presets() -> dict[str, tuple[str, str]]:
    """Each game and preset, by the preset's name. One that an earlier game has too goes by both."""
    found: dict[str, tuple[str, str]] = {}
    for name, game in GAMES.items():
        found |= {f"{name} {preset}" if preset in found else preset: (name, preset) for preset in game.presets}
    return found


def _preset_choices() -> list[tuple[str, str]]:
    presets = _presets().items()
    return [(key, f"{GAMES[game].title} · {game_words(game).preset(preset)}") for key, (game, preset) in presets]


class FriendlyForm(forms.Form):
    preset = forms.ChoiceField(
        label=gettext_lazy("Which game is it?"), choices=_preset_choices, widget=forms.RadioSelect
    )
    name_a = NameField(label=gettext_lazy("First pair"), max_length=MAX_NAME)
    name_b = NameField(label=gettext_lazy("Second pair"), max_length=MAX_NAME)


def friendly(request: HttpRequest) -> HttpResponse:
    check_friendlies_allowed()
    form, earlier = FriendlyForm(bound_data(request)), request.session.get("friendlies", [])
    started = []

    def start() -> None:
        chosen = form.cleaned_data
        started.append(start_friendly(*_presets()[chosen["preset"]], chosen["name_a"], chosen["name_b"]))

    if submitted(form, start):
        request.session["friendlies"] = [str(started[0].key), *earlier][:REMEMBERED]
        return redirect(started[0])
    context = {"title": _("Score a friendly match"), "form": form, "submit": _("Begin")}
    return render(
        request,
        "scoring/judge/friendly.html",
        context | {"earlier": Sheet.objects.filter(key__in=earlier).order_by("-pk")},
    )
