"""Hands a ready message to WhatsApp."""

import re
from urllib.parse import quote

# It is dialled only from within the country. Italy's numbers keep theirs.
_TRUNK_ZERO = re.compile(r"^(\(?(?:\+|00) ?(?:593|(?!39)[0-9]{2,3}(?=[ ().-]))[ ().-]*)0")


def whatsapp_address(text: str, phone: str = "") -> str:
    """Returns the app's own address, which takes the text to no web server and into no browser's history.

    Without its country's code a number could be anybody's, so the sender then picks the contact.
    """
    whole = re.fullmatch(r"(?:\+|00)([0-9]{8,15})", re.sub(r"[\s().-]", "", _TRUNK_ZERO.sub(r"\1", phone)))
    return "whatsapp://send?" + (f"phone={whole[1]}&" if whole else "") + f"text={quote(text)}"
