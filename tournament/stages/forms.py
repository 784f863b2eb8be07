"""A stage's settings, its draw and its calendar."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, option_field
from tournament.formats.tiebreaks import Tiebreak
from tournament.models import Stage
from tournament.rosters.roster import MAX_PAIRS
from tournament.stages.services.drafts import RANDOM_SEEDS
from tournament.stages.services.stages import fixed_fields
from tournament.stages.words.standings import TIEBREAKS

TIEBREAKS_OFFERED = 5
# Fields that mean something only in some formats. The page's script hides the rest.
FORMATS_OF = {
    "third_place": "knockout",
    "second_final": "double_elimination",
    "group_count": "groups",
    "legs": "groups",
    "best_runners_up": "groups",
    "swiss_rounds": "swiss",
}


def _count(label: Any, least: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=MAX_PAIRS, required=False, help_text=help_text)


class StageForm(forms.ModelForm[Stage]):
    format = forms.ChoiceField(label=_("Format"), choices=Stage.Format.choices, widget=forms.RadioSelect)
    role = forms.ChoiceField(label=_("Its part in the tournament"), choices=Stage.Role.choices[:-1])
    name = NameField(label=_("Name, if you want one"), max_length=60, required=False)
    group_count = _count(_("Groups"), 1, _("One group is a league."))
    legs = forms.TypedChoiceField(label=_("Each two pairs meet"), coerce=int, choices=[(1, _("Once")), (2, _("Twice"))])
    swiss_rounds = _count(_("Rounds"), 1, _("Leave it empty for as many as leave one pair unbeaten."))
    advance = _count(
        _("Pairs that go on to the next stage"),
        1,
        _("With groups, from each of them. Leave it empty for the last stage."),
    )
    best_runners_up = _count(_("Best runners-up that also go on"), 0)

    class Meta:
        model = Stage
        fields = [
            *("format", "third_place", "second_final", "group_count", "legs", "swiss_rounds"),
            *("advance", "best_runners_up", "role", "name", "opens_by_round"),
        ]
        labels = {
            "third_place": _("Play a match for third place"),
            "second_final": _("Play a second final if the unbeaten pair loses the first"),
            "opens_by_round": _("Open its rounds one at a time, as in a league over weeks"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stage = self.instance
        for name in set(fixed_fields(stage)) & set(self.fields):
            self.fields[name].disabled = True
        criteria = [("", "—"), *((tiebreak.value, capfirst(str(TIEBREAKS[tiebreak]))) for tiebreak in Tiebreak)]
        chosen = stage.tiebreaks + [""] * (TIEBREAKS_OFFERED - len(stage.tiebreaks))
        for place, initial in enumerate(chosen, 1):
            self.fields[f"tiebreak_{place}"] = forms.ChoiceField(
                label=f"{place}.", choices=criteria, initial=initial, required=False
            )
        for option in stage.tournament.engine.options:
            for level, options, above in (
                ("stage", stage.options, _("As in the tournament")),
                ("final", stage.final_options, _("As in the stage")),
            ):
                self.fields[f"{level}_{option.name}"] = option_field(
                    stage.tournament.engine, option.name, options.get(option.name, ""), blank_label=str(above)
                )

    def main_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], FORMATS_OF.get(name, "")) for name in self.Meta.fields]

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return self._starting("tiebreak_")

    def stage_options(self) -> list[forms.BoundField]:
        return self._starting("stage_")

    def final_options(self) -> list[forms.BoundField]:
        return self._starting("final_")

    def clean_group_count(self) -> int:
        return int(self.cleaned_data["group_count"] or 1)

    def clean_best_runners_up(self) -> int:
        return int(self.cleaned_data["best_runners_up"] or 0)

    def filled(self) -> Stage:
        stage = self.instance
        stage.tiebreaks = list(dict.fromkeys(self._chosen("tiebreak_").values()))
        stage.options, stage.final_options = self._chosen("stage_"), self._chosen("final_")
        return stage

    def _starting(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    def _chosen(self, prefix: str) -> dict[str, str]:
        values = {field.name.removeprefix(prefix): self.cleaned_data[field.name] for field in self._starting(prefix)}
        return {name: value for name, value in values.items() if value}


class DrawForm(forms.ModelForm[Stage]):
    draw = forms.ChoiceField(label=_("How to draw"), choices=Stage.Draw.choices, widget=forms.RadioSelect)
    seeded = _count(_("How many keep their seed"), 0)
    given_seed = forms.IntegerField(
        label=_("Random seed"),
        min_value=0,
        max_value=RANDOM_SEEDS - 1,
        required=False,
        help_text=_("Usually left empty. The same number and the same list always give the same draw."),
    )

    class Meta:
        model = Stage
        fields = ["draw", "seeded"]

    def clean_seeded(self) -> int:
        if self.cleaned_data.get("draw") == Stage.Draw.MIXED and not self.cleaned_data["seeded"]:
            raise forms.ValidationError(_("Say how many pairs, from the top of the list, keep their seed."))
        return int(self.cleaned_data["seeded"] or 0)


class AdviserForm(forms.Form):
    pairs = forms.IntegerField(label=_("Pairs"), min_value=2, max_value=MAX_PAIRS)
    tables = forms.IntegerField(label=_("Tables"), min_value=1, max_value=MAX_PAIRS)
    hours = forms.FloatField(
        label=_("Hours available"), min_value=1, max_value=1000, widget=forms.NumberInput({"step": "any"})
    )
    minutes = forms.IntegerField(label=_("Minutes a match"), min_value=1, max_value=600)
    start = forms.TimeField(label=_("Starting at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
