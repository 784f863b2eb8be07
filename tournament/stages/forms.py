"""Defines the forms for a stage's settings, its draw and its adjustments, and for the adviser."""

from collections import defaultdict
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, option_field
from tournament.core.forms.settings import SettingsForm
from tournament.core.words.games import game_terms
from tournament.core.words.pairs import told_apart
from tournament.formats.registry import FORMATS, format_options, formats_where
from tournament.formats.tiebreaks import Tiebreak
from tournament.models import Adjustment, Stage
from tournament.models.settings import settings_of
from tournament.models.stage import LEAGUE_POINTS, MAX_TABLE_POINTS
from tournament.rosters.names import sort_key
from tournament.rosters.roster import MAX_PAIRS
from tournament.stages.selectors.given_groups import named_groups
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.services.adjustments import MAX_AMOUNT, MAX_REASON
from tournament.stages.services.drafts import RANDOM_SEEDS
from tournament.stages.services.stages import fixed_fields
from tournament.stages.words.standings import tiebreak_name

TIEBREAKS_OFFERED = 5
WALKOVER_SIDES = {"won": _("The pair that came"), "lost": _("The absent pair")}


class StageForm(SettingsForm[Stage]):
    class Meta(SettingsForm.Meta):
        model = Stage
        fields = [*settings_of(Stage, "settings"), *settings_of(Stage, "late")]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stage = self.instance
        self._add_table_terms()
        if not (stage.pk and stage.role == Stage.Role.CONSOLATION and not stage.consolation_for):
            self.fields["consolation_for"].choices = Stage.Consoled.choices  # type: ignore[attr-defined]
            self.initial["consolation_for"] = stage.consolation_for or Stage.Consoled.FIRST_MATCH
        for name in set(fixed_fields(stage)) & set(self.fields):
            self.fields[name].disabled = True
        for name, own in format_options().items():
            self.fields[name] = forms.IntegerField(
                label=_(own.label),
                min_value=own.least,
                max_value=own.most,
                initial=stage.format_options.get(name, own.default),
                required=False,
                disabled=stage.is_drawn,
            )
        if stage.has_given_groups and not stage.is_drawn:
            hint = _("The pairs name their own groups. Change this figure only to have the groups drawn instead.")
            self.fields["group_count"].help_text = hint
        unsaid = ("unknown", _("If their names say so, as “Primera” and “Segunda” do"))
        self.fields["ranked_groups"].widget.choices = [unsaid, ("true", _("Yes")), ("false", _("No"))]
        game = stage.tournament.game
        criteria = [("", "—"), *((each.value, capfirst(tiebreak_name(each, game))) for each in Tiebreak)]
        chosen = stage.tiebreaks + [""] * (TIEBREAKS_OFFERED - len(stage.tiebreaks))
        for place, initial in enumerate(chosen, 1):
            self.fields[f"tiebreak_{place}"] = forms.ChoiceField(
                label=f"{place}.", choices=criteria, initial=initial, required=False
            )
        for option in stage.tournament.engine.options:
            for level, options, above in (
                ("stage", stage.options, _("As in the tournament")),
                ("closing", stage.late_options, _("As in the stage")),
                ("final", stage.final_options, _("As in the round before")),
            ):
                self.fields[f"{level}_{option.name}"] = option_field(
                    stage.tournament.engine, option.name, options.get(option.name, ""), blank_label=str(above)
                )

    def _add_table_terms(self) -> None:
        points, score = self.instance.league_points or {}, self.instance.walkover_score or (None, None)
        for key, label in LEAGUE_POINTS.items():  # plain boxes, since a phone's numeric keypad may have no minus
            self.fields[f"points_{key}"] = forms.IntegerField(
                label=label,
                min_value=-MAX_TABLE_POINTS,
                max_value=MAX_TABLE_POINTS,
                initial=points.get(key),
                required=False,
                widget=forms.TextInput({"size": 4}),
            )
        for (key, label), initial in zip(WALKOVER_SIDES.items(), score, strict=True):
            self.fields[f"walkover_{key}"] = forms.IntegerField(
                label=label, min_value=0, max_value=MAX_TABLE_POINTS, initial=initial, required=False
            )

    def clean(self) -> dict[str, Any] | None:
        for prefix in ("points_", "walkover_"):
            first, *rest = (field.name for field in self._starting(prefix))
            if self.cleaned_data.get(first, 0) is None and any(self.cleaned_data.get(name) for name in rest):
                self.add_error(first, _("Fill this in too, or empty the boxes beside it."))
        return super().clean()

    def main_fields(self) -> list[tuple[forms.BoundField, str, str]]:
        """Returns each field, with the field that it depends on and the values of that one with which it is shown."""
        users: dict[str, list[str]] = defaultdict(list)
        for system in FORMATS.values():
            for name in (*system.settings, *(option.name for option in system.options)):
                users[name].append(system.name)
        first, *rest = settings_of(Stage, "settings")
        shown = {name: ("format", " ".join(formats)) for name, formats in users.items()}
        shown["consolation_for"] = "role", Stage.Role.CONSOLATION.value
        return [(self[name], *shown.get(name, ("", ""))) for name in (first, *format_options(), *rest)]

    def formats_with_a_table(self) -> str:
        return " ".join(formats_where(lambda each: each.has_table))

    def formats_with_a_final(self) -> str:
        return " ".join(formats_where(lambda each: each.is_bracket))

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return self._starting("tiebreak_")

    def stage_options(self) -> list[forms.BoundField]:
        return self._starting("stage_")

    def points_fields(self) -> list[forms.BoundField]:
        return self._starting("points_")

    def walkover_fields(self) -> list[forms.BoundField]:
        return self._starting("walkover_")

    def shows_table_terms(self) -> bool:
        return any(field.value() not in (None, "") for field in [*self.points_fields(), *self.walkover_fields()])

    def late_options(self) -> list[forms.BoundField]:
        return self._starting("closing_")

    def final_options(self) -> list[forms.BoundField]:
        return self._starting("final_")

    def filled(self) -> Stage:
        stage = self.instance
        if stage.has_given_groups and (not stage.system.has_groups or "group_count" in self.changed_data):
            stage.draw = Stage.Draw.RANDOM if stage.number == 1 else Stage.Draw.SEEDED
            stage.ranked_groups = stage.ranked_groups if "ranked_groups" in self.changed_data else None
        if not stage.pk and stage.role == Stage.Role.CONSOLATION:
            stage.draw = Stage.Draw.RANDOM
        typed = ((name, self.cleaned_data[name]) for name in format_options())
        stage.format_options = {name: value for name, value in typed if value is not None}
        stage.tiebreaks = list(dict.fromkeys(self._chosen("tiebreak_").values()))
        stage.options, stage.final_options = self._chosen("stage_"), self._chosen("final_")
        stage.late_options = self._chosen("closing_")
        stage.league_points, score = self._numbers("points_"), self._numbers("walkover_")
        stage.walkover_score = list(score.values()) if score else None
        return stage

    def _numbers(self, prefix: str) -> dict[str, int] | None:
        """Returns a row of boxes, with 0 for an empty one, or None if they are all empty."""
        typed = {field.name.removeprefix(prefix): self.cleaned_data[field.name] for field in self._starting(prefix)}
        return {key: value or 0 for key, value in typed.items()} if set(typed.values()) != {None} else None

    def _starting(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    def _chosen(self, prefix: str) -> dict[str, str]:
        values = {field.name.removeprefix(prefix): self.cleaned_data[field.name] for field in self._starting(prefix)}
        return {name: value for name, value in values.items() if value}


class DrawForm(SettingsForm[Stage]):
    given_seed = forms.IntegerField(
        label=_("Number of the draw"),
        min_value=0,
        max_value=RANDOM_SEEDS - 1,
        required=False,
        help_text=_("Usually left empty. The same number and the same list always give the same draw."),
    )

    class Meta(SettingsForm.Meta):
        model = Stage
        fields = list(settings_of(Stage, "draw"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stage, field = self.instance, self.fields["draw"]
        self.named_groups = len(named_groups(stage.tournament)) if stage.number == 1 and not stage.is_published else 0
        self.offers_given_groups = stage.system.has_groups
        if not self.offers_given_groups:
            field.choices = [each for each in field.choices if each[0] != Stage.Draw.GIVEN]  # type: ignore[attr-defined]
        elif self.named_groups > 1 and not stage.is_drawn and stage.group_count in (1, self.named_groups):
            self.initial["draw"] = Stage.Draw.GIVEN

    @property
    def ignores_named_groups(self) -> bool:
        return self.named_groups > 1 and self.initial["draw"] != Stage.Draw.GIVEN

    def clean_seeded(self) -> int:
        if self.cleaned_data.get("draw") == Stage.Draw.MIXED and not self.cleaned_data["seeded"]:
            raise forms.ValidationError(_("Say how many pairs, from the top of the list, are favourites."))
        return int(self.cleaned_data["seeded"] or 0)


class AdviserForm(forms.Form):
    pairs = forms.IntegerField(label=_("Pairs"), min_value=2, max_value=MAX_PAIRS)
    tables = forms.IntegerField(label=_("Tables"), min_value=1, max_value=MAX_PAIRS)
    hours = forms.FloatField(
        label=_("Hours available"), min_value=1, max_value=1000, widget=forms.NumberInput({"step": "any"})
    )
    minutes = forms.IntegerField(label=_("Minutes a match"), min_value=1, max_value=600)
    start = forms.TimeField(label=_("Starting at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class AdjustmentForm(forms.Form):
    entrant = forms.TypedChoiceField(label=_("Pair"), coerce=int)
    sign = forms.TypedChoiceField(  # a phone's numeric keypad may have no minus
        label=_("What to do"), choices=[(-1, _("Take away")), (1, _("Add"))], coerce=int
    )
    amount = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_AMOUNT)
    figure = forms.ChoiceField(label=_("Of what"), choices=Adjustment.Figure.choices)
    reason = NameField(label=_("Reason, which the standings will show"), max_length=MAX_REASON)

    def __init__(self, data: Any, table: StageStandings) -> None:
        super().__init__(data)
        members = sorted(table.members.values(), key=lambda member: sort_key(member.name))
        pairs = [(each.number, told_apart(each, table.stage.tournament)) for each in members if not each.is_annulled]
        self.fields["entrant"].choices = [("", "—"), *pairs]  # type: ignore[attr-defined]
        games = {Adjustment.Figure.GAMES_WON.value: capfirst(game_terms(table.stage.tournament.game)["games"])}
        *others, league_points = (dict(Adjustment.Figure.choices) | games).items()
        self.fields["figure"].choices = [league_points] * bool(table.stage.league_points) + others  # type: ignore[attr-defined]

    @property
    def decided(self) -> dict[str, Any]:
        """Returns the cleaned data as the fields of an `Adjustment`."""
        data = self.cleaned_data
        return {"figure": data["figure"], "amount": data["sign"] * data["amount"], "reason": data["reason"]}
