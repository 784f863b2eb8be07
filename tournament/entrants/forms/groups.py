"""Defines the forms that move pairs between the groups that they name, and that rename a group."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, suggest
from tournament.rosters.roster import MAX_GROUP_NAME


class MoveForm(forms.Form):
    """Moves the ticked pairs to a group. The page draws the ticks itself, a group at a time."""

    group = NameField(
        label=_("Move the ticked pairs to"),
        max_length=MAX_GROUP_NAME,
        help_text=_("Choose a group, or write a new name to make one."),
    )

    def __init__(self, data: Any, groups: Collection[str], ticked: Collection[int]) -> None:
        super().__init__(data)
        self.ticked = ticked
        suggest(self.fields["group"], groups)

    def clean(self) -> None:
        if not self.ticked:
            raise forms.ValidationError(_("Tick the pairs to move."))


class RenameForm(forms.Form):
    old = NameField(label=_("Group"), max_length=MAX_GROUP_NAME)
    new = NameField(label=_("New name"), max_length=MAX_GROUP_NAME)

    def __init__(self, data: Any, groups: Collection[str]) -> None:
        super().__init__(data)
        self.fields["old"].widget = forms.Select(choices=[(name, name) for name in groups])
