"""Fields that several forms share."""

import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules_engine.game import Game
from tournament.models.tournament import MOST_TABLES
from tournament.rosters.names import clean
from tournament.wording.games import game_words


class NameField(forms.CharField):
    """One line, without invisible characters or doubled spaces."""

    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "")


class TablesField(forms.CharField):
    """Table numbers as people write them: "1, 2, 5-8"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        numbers: set[int] = set()
        for piece in re.split(r"[,;\s]+|\b[yi]\b", re.sub(r"\s*[-–]\s*", "-", super().clean(value))):
            found = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", piece)
            span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
            if piece and not (span and span[0] >= 1 and span[-1] <= MOST_TABLES):
                raise forms.ValidationError(_("Write table numbers like “1, 2, 5-8”."))
            numbers.update(span)
        return sorted(numbers)


def option_field(game: Game[Any], name: str, initial: str = "", *, blank_label: str = "") -> forms.ChoiceField:
    """With `blank_label`, it can be left at whatever the level above says."""
    words = game_words(game.name)
    choices = [*([("", blank_label)] if blank_label else []), *words.choices(game.option(name))]
    return forms.ChoiceField(label=words.option(name), choices=choices, initial=initial, required=False)


class MomentField(forms.DateTimeField):
    """In the tournament's time zone, with the browser's own picker."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year // 100 != 20:  # a slip of the keyboard, and near year 1 or 9999 it cannot be stored
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
