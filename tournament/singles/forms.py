"""The form here takes one player who has no partner."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField
from tournament.rosters.private import Sieve
from tournament.rosters.roster import MAX_NAME, Pair, RosterNotice


class SingleForm(forms.Form):
    name = NameField(label=_("Player's name"), max_length=MAX_NAME)
    phone = NameField(label=_("Phone"), max_length=MAX_NAME, required=False, help_text=_("Only the organizers see it."))

    player: Pair  # once it is valid
    notices: list[RosterNotice]  # of what was moved from the name to the private details

    def clean(self) -> None:
        if self.errors:
            return
        sieve = Sieve()
        self.player = sieve.pair(Pair(**self.cleaned_data))
        self.notices = sieve.notices(self.player)
        if not (self.player.name and self.player.has_room_for_its_details):
            raise forms.ValidationError(_("Names are public. Write phones and identity documents in their own boxes."))
