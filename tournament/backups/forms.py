from typing import IO, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.selectors import backups_folder, kept_backups, owners_zone
from tournament.backups.words import kept_label
from tournament.core.commands import open_input


class RestoreForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A backup that you downloaded"), required=False, widget=forms.FileInput({"accept": ".zip"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone = owners_zone()
        if choices := [(each.file.name, kept_label(each, zone)) for each in kept_backups()]:
            label = _("Or one that Tanteo kept")
            self.fields["kept"] = forms.ChoiceField(label=label, choices=[("", "—"), *choices], required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data.get("kept")):
            raise forms.ValidationError(_("Choose one backup: a file, or one from the list."))

    def opened(self) -> IO[bytes]:
        return self.cleaned_data["file"] or open_input(str(backups_folder() / self.cleaned_data["kept"]))
