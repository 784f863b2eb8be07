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
from tournament.wording.options import GAME_NAMES, PRESETS

REMEMBERED = 5
GAME_OF_PRESET = {preset: name for name, game in GAMES.items() for preset in game.presets}


def _preset_choices() -> list[tuple[str, str]]:
    return [(preset, f"{GAME_NAMES[game]} · {PRESETS[preset]}") for preset, game in GAME_OF_PRESET.items()]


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
    if submitted(
        form, lambda: started.append(start_friendly(GAME_OF_PRESET[form["preset"].data], **form.cleaned_data))
    ):
        request.session["friendlies"] = [str(started[0].key), *earlier][:REMEMBERED]
        return redirect(started[0])
    context = {"title": _("Score a friendly match"), "form": form, "submit": _("Begin")}
    return render(
        request,
        "scoring/judge/friendly.html",
        context | {"earlier": Sheet.objects.filter(key__in=earlier).order_by("-pk")},
    )
