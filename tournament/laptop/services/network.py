"""Stores what the organizer says of the hall's network."""

from django.conf import settings
from django.utils.translation import gettext as _

from tournament.accounts.selectors import site_settings
from tournament.core.addresses import connections
from tournament.core.errors import Conflict
from tournament.core.services.lock import write_lock


def choose_address(host: str) -> None:
    """Stores the address for QR codes. With none, Tanteo takes the likeliest."""
    chosen = next((each for each in connections(settings.LISTEN_HOST) if each.host == host), None)
    if host and not chosen:
        message = _("This computer no longer has the address %(host)s. Choose again.")
        raise Conflict("address_gone", message % {"host": host})
    _save(adapter=chosen.adapter if chosen else "", adapter_host=host)


def save_wifi(wifi_name: str, wifi_key: str) -> None:
    _save(wifi_name=wifi_name, wifi_key=wifi_key)


def _save(**values: str) -> None:
    with write_lock():
        site = site_settings()
        for name, value in values.items():
            setattr(site, name, value)
        site.save()
