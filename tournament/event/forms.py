"""The forms here take an event's details, and a picture to add."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.core.forms.fields import NameField, suggest
from tournament.core.forms.settings import SettingsForm
from tournament.core.words.money import in_units
from tournament.event.images import LIMITS
from tournament.event.selectors.money import shares_in
from tournament.event.selectors.pictures import clubs_of
from tournament.models import Picture, Tournament
from tournament.models.settings import settings_of
from tournament.models.tournament import MAX_FEE_CENTS

_FEE = settings_of(Tournament)["fee_cents"]


class SumField(forms.DecimalField):
    """Takes a decimal comma or point, whatever the page's language."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class EventForm(SettingsForm[Tournament]):
    fee_cents = SumField(
        label=_FEE.label,
        help_text=_FEE.hint,
        min_value=0,
        max_value=in_units(MAX_FEE_CENTS),
        decimal_places=2,
        required=False,
    )

    class Meta(SettingsForm.Meta):
        model = Tournament
        fields = list(settings_of(Tournament, "event"))

    def __init__(self, data: Any, tournament: Tournament) -> None:
        fee, usual = tournament.fee_cents, "$" if tournament.time_zone.startswith("America/") else "€"
        initial = {"fee_cents": None if fee is None else in_units(fee), "currency": tournament.currency or usual}
        super().__init__(data, instance=tournament, initial=initial)

    @property
    def changed_settings(self) -> list[str]:
        changed = super().changed_settings
        return [*changed, "currency"] if "fee_cents" in changed and "currency" not in changed else changed

    def clean_fee_cents(self) -> int | None:
        fee = self.cleaned_data["fee_cents"]
        return None if fee is None else int(fee * 100)

    def clean_prizes(self) -> str:
        prizes: str = self.cleaned_data["prizes"]
        if sum(share.percent for share in shares_in(prizes)) > 100:
            raise forms.ValidationError(_("These shares add up to more than the whole pot."))
        return prizes

    def clean_currency(self) -> str:
        """Drops the suggested currency while there is no fee."""
        return str(self.cleaned_data["currency"]) if self.cleaned_data.get("fee_cents") else ""


class PictureForm(forms.Form):
    name = NameField(max_length=80)
    file = forms.FileField(
        label=_("Picture"), widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"})
    )

    def __init__(self, data: Any, files: Any, tournament: Tournament, kind: str) -> None:
        super().__init__(data, files)
        name, file = self.fields["name"], self.fields["file"]
        file.help_text = _("PNG, JPEG, WebP or GIF, of up to %(megabytes)s MB and %(megapixels)s megapixels.") % LIMITS
        if kind == Picture.Kind.LOGO:
            del self.fields["name"]
        elif kind == Picture.Kind.SPONSOR:
            name.label, file.required = _("Name"), False
            name.help_text = _("A sponsor with no picture is shown by its name.")
        else:
            name.label, name.help_text = _("Club"), _("As it is written in its pairs' details.")
            suggest(name, clubs_of(tournament))
