"""Asks for a judge's name and tables."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, validate_public_name
from tournament.models.tournament import MAX_TABLES


class TablesField(forms.CharField):
    """Reads table numbers as people write them: "1, 2, 5-8"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        numbers: set[int] = set()
        for piece in re.split(r"[,;\s]+|\b[yi]\b", re.sub(r"\s*[-–]\s*", "-", super().clean(value))):
            found = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", piece)
            span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
            if piece and not (span and span[0] >= 1 and span[-1] <= MAX_TABLES):
                raise forms.ValidationError(_("Write table numbers like “1, 2, 5-8”."))
            numbers.update(span)
        return sorted(numbers)


class JudgeLinkForm(forms.Form):
    name = NameField(label=_("Judge's name"), max_length=60, validators=[validate_public_name])
    tables = TablesField(
        label=_("Tables"),
        required=False,
        max_length=2000,
        help_text=_("Such as “1, 2, 5-8”. Leave it empty for every match."),
    )
