from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_NAME_BYTES = 32
AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class WifiForm(forms.Form):
    """Takes a wifi's name and password. They may begin or end with a space, so nothing is trimmed."""

    wifi_name = forms.CharField(
        label=gettext_lazy("The wifi's name"),
        help_text=gettext_lazy("Exactly as a phone lists it, capitals too."),
        max_length=MAX_NAME_BYTES,
        strip=False,
        required=False,
        widget=forms.TextInput(AS_TYPED),
    )
    wifi_key = forms.CharField(
        label=gettext_lazy("Its password"),
        help_text=gettext_lazy("Leave it empty if the wifi has none."),
        min_length=8,
        max_length=64,
        strip=False,
        required=False,
        widget=forms.TextInput(AS_TYPED),
    )

    def clean(self) -> None:
        name = self.cleaned_data.get("wifi_name")
        if name == "" and self.cleaned_data.get("wifi_key"):
            self.add_error("wifi_name", _("Write the wifi's name too."))
        if name and len(name.encode()) > MAX_NAME_BYTES:
            self.add_error("wifi_name", _("No wifi has so long a name. Check it."))
