"""Fields that several forms share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules_engine.game import Game
from rules_engine.options import AWARDS
from tournament.core.words.games import game_words
from tournament.core.words.prose import tidy_lines
from tournament.rosters.names import clean
from tournament.rosters.private import sift

MAX_AWARDS_TEXT = 400


class NameField(forms.CharField):
    """Takes one line, and removes invisible characters and doubled spaces."""

    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "")


def validate_public_name(name: str) -> None:
    """Refuses a phone, an e-mail address or a document in a name that has no private field to move it to."""
    if sift(name).public != name:
        raise forms.ValidationError(_("Names are public. Leave the phone or identity document out of this one."))


class LinesField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        return tidy_lines(super().to_python(value) or "")


class _SuggestingInput(forms.TextInput):
    template_name = "forms/suggesting.html"

    def __init__(self, attrs: dict[str, Any], suggestions: Iterable[str]) -> None:
        super().__init__(attrs)
        self.suggestions = list(suggestions)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-suggestions"})
        return {**context, "suggestions": self.suggestions}


def suggest(field: forms.Field, texts: Iterable[str]) -> None:
    """Makes a text box offer these texts. It still takes any other."""
    field.widget = _SuggestingInput(field.widget.attrs, texts)
    field.widget.is_required = field.required


def option_field(game: Game[Any], name: str, initial: str = "", *, blank_label: str = "") -> forms.Field:
    """Returns a field to choose among an option's values.

    With `blank_label`, it can be left at whatever the level above says.
    """
    words = game_words(game.name)
    if name == AWARDS.name:
        hint = _("Each one's name and points, with commas between them. For example: %(example)s")
        return forms.CharField(
            label=words.option(name),
            help_text=hint % {"example": game.vocabulary.awards_example},
            initial="" if initial == AWARDS.default and not blank_label else initial,
            max_length=MAX_AWARDS_TEXT,
            required=False,
            widget=forms.TextInput({"placeholder": blank_label} if blank_label else {}),
        )
    choices = [*([("", blank_label)] if blank_label else []), *words.choices(game.option(name))]
    return forms.ChoiceField(label=words.option(name), choices=choices, initial=initial, required=False)


class LocalDateTimeField(forms.DateTimeField):
    """Takes a date and time in the tournament's time zone, with the browser's own picker."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year // 100 != 20:  # a slip of the keyboard, and near year 1 or 9999 it cannot be stored
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")

    def has_changed(self, initial: Any, data: Any) -> bool:
        """Ignores seconds, which the box does not show and a program may have stored."""
        return super().has_changed(initial.replace(second=0, microsecond=0) if initial else None, data)
