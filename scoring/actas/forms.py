"""Takes an acta that an organizer brings: a file, its text, or the address in a tablet's QR code."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules_engine.packing import MAX_ACTA_BYTES, DamagedCode, OversizedCode, unpack_acta
from tournament.text_files import decode_text

TOO_LARGE = _("That is too large to be an acta.")
NOT_TEXT = _("That is not a text file. Save the acta as plain text, in UTF-8.")
DAMAGED = _("That code is damaged or cut short. Scan it again, or copy the acta's text from the tablet.")

# A scanner set up for a US keyboard types other signs on a Spanish one: "_" for "?", "¡" or "¿" for "=", and so on.
_ADDRESS = re.compile(r"\s*([^\s#]*?)[?&_]packed[=¡¿](.*)", re.DOTALL)
_AS_SCANNED = str.maketrans("'?", "-_")
_MATCH_ID = re.compile(r"[/-]acta[/-]([0-9]{1,9})\b")


class ActaForm(forms.Form):
    file = forms.FileField(label=_("The acta's file"), required=False)
    text = forms.CharField(
        label=_("Or paste its text"),
        help_text=_("The address in a tablet's QR code will do too, pasted or read with a scanner."),
        required=False,
        strip=False,  # a refusal's line number counts blank lines too
        max_length=MAX_ACTA_BYTES,
        error_messages={"max_length": TOO_LARGE},
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "autocapitalize": "off"}),
    )

    acta = ""  # its text, once the form is valid
    addressed_to: int | None = None  # the match that an address names

    def clean_file(self) -> str:
        file = self.cleaned_data["file"]
        if file and file.size > MAX_ACTA_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        text = decode_text(file.read()) if file else ""
        if text is None:
            raise forms.ValidationError(NOT_TEXT)
        return text

    def clean(self) -> dict[str, Any]:
        """Reads the acta. A file that is chosen counts, rather than text left from an earlier try."""
        given = self.cleaned_data.get("file") or self.cleaned_data.get("text", "")
        if not (given.strip() or self.errors):
            raise forms.ValidationError(_("Choose a file, or paste the acta."))
        self.acta = self._unpacked(given)
        # A browser forgets a file, and an address cannot be mended, so their text goes in the box.
        if self.acta and self.data.get("text", "").strip() in ("", given.strip()):
            self.data = {"text": self.sendable}
        return self.cleaned_data

    @property
    def sendable(self) -> str:
        """Returns the acta as a page can hold it and send it again."""
        return self.acta.replace("\x00", "")

    def _unpacked(self, given: str) -> str:
        if not _ADDRESS.match(given):
            return given
        # It may have been wrapped over lines, or scanned twice.
        address = _ADDRESS.match("".join(dict.fromkeys(given.split())))
        assert address
        if named := _MATCH_ID.search(address[1]):
            self.addressed_to = int(named[1])
        try:
            return unpack_acta(re.split("[&#]", address[2])[0].translate(_AS_SCANNED))
        except DamagedCode as error:
            raise forms.ValidationError(DAMAGED) from error
        except OversizedCode as error:
            raise forms.ValidationError(TOO_LARGE) from error
