"""An acta that an organizer brings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules_engine.acta import decode

MAX_ACTA_BYTES = 1024 * 1024
TOO_LARGE = _("That is too large to be an acta.")


class ActaForm(forms.Form):
    file = forms.FileField(label=_("The acta's file"), required=False)
    text = forms.CharField(
        label=_("Or paste its text"),
        required=False,
        strip=False,  # a refusal's line number counts blank lines too
        max_length=MAX_ACTA_BYTES,
        error_messages={"max_length": TOO_LARGE},
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def clean_file(self) -> str:
        file = self.cleaned_data["file"]
        if file and file.size > MAX_ACTA_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return decode(file.read()) if file else ""

    def clean(self) -> dict[str, Any]:
        """A file that is chosen counts, rather than text left from an earlier try."""
        acta = self.cleaned_data.get("file") or self.cleaned_data.get("text", "")
        if not (acta.strip() or self.errors):
            raise forms.ValidationError(_("Choose a file, or paste the acta."))
        return {"acta": acta}

    def refuse(self, message: str) -> None:
        """A browser forgets the file, so its text goes in the box, where it can be mended."""
        if not self.data.get("text", "").strip():
            self.data = {"text": self.cleaned_data["acta"].replace("\x00", "")}
        self.add_error(None, message)
