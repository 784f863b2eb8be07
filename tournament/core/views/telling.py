"""Gives whoever has made a change one button that tells those concerned."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from tournament.core.words.whatsapp import whatsapp_address


def offer_to_tell(request: HttpRequest, notice: str, text: str) -> None:
    """Shows the notice on the next page, with a button that opens WhatsApp with the text written."""
    button = format_html(
        '<a class="button primary tell" href="{}">{}</a>', whatsapp_address(text), _("Tell them by WhatsApp")
    )
    messages.success(request, format_html("{} {}", notice, button))
