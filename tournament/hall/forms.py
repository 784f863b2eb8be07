"""Asks for a judge's name and tables."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.accounts.selectors import stage_with_groups
from tournament.core.forms.fields import NameField, validate_public_name
from tournament.matches.words import given_group_name
from tournament.models import JudgeLink, Tournament
from tournament.models.tournament import MAX_TABLES
from tournament.rosters.groups import by_group, group_letter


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
    group = forms.ChoiceField(
        label=_("Group"), required=False, help_text=_("A group's delegate types its results, and no others.")
    )

    def __init__(self, data: Any, tournament: Tournament, link: JudgeLink | None = None) -> None:
        super().__init__(data, initial={name: getattr(link, name) for name in self.base_fields} if link else None)
        own = [link.group] if link and link.group else []
        if names := list(dict.fromkeys([*group_names_in(tournament), *own])):
            choices = [("", _("Every group")), *((name, given_group_name(name)) for name in names)]
            self.fields["group"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["group"]


def group_names_in(tournament: Tournament) -> list[str]:
    """Returns the names, or letters, of the groups that a delegate can be given: as drawn, or else as planned."""
    stage = stage_with_groups(tournament.pk)
    if stage is None:
        return []
    if stage.is_drawn:
        return [each.name or group_letter(each.number) for each in stage.groups.all()]
    if stage.has_given_groups:
        return list(by_group(tournament.entrants.values_list("group", "pk")))
    return [group_letter(number) for number in range(1, stage.group_count + 1)]
