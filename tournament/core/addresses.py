"""Finds the addresses at which other devices reach this site."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tournament.models import SiteSettings

EVERY_INTERFACE = ("0.0.0.0", "::")
# Linux and macOS give a device's name, and Windows its maker's description. Windows' own hotspot is a "Virtual Adapter"
# that tablets do reach, so that word alone says nothing.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|vmenet|u?tun|tap|wg\d|zt)"
    r"|virtualbox|vmware|hyper-v|\bwsl\b|loopback|bluetooth|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect",
    re.IGNORECASE,
)
_PUBLIC_PAGES = ("/t/", "/s/")


class Connection(NamedTuple):
    """Describes one address of one of this computer's network adapters."""

    host: str
    adapter: str
    description: str = ""
    is_virtual: bool = False

    @property
    def is_self_assigned(self) -> bool:
        """Returns whether no router gave this address, which mostly means that nothing is plugged in."""
        return ip_address(self.host).is_link_local

    @property
    def is_likely(self) -> bool:
        return not (self.is_virtual or self.is_self_assigned)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def connections(listen_host: str) -> list[Connection]:
    """Returns where a tablet might find a server that listens on `listen_host`, the likeliest first."""
    if listen_host not in EVERY_INTERFACE:
        return [] if is_loopback(listen_host) else [Connection(listen_host, "")]
    found = [
        _connection(address.ip, address.nice_name, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not is_loopback(address.ip)
    ]
    return sorted(found, key=lambda each: (each.is_virtual, each.is_self_assigned))


def _connection(host: str, name: str, description: str) -> Connection:
    is_virtual = any(map(_VIRTUAL.search, (name, description)))
    return Connection(host, name, "" if description == name else description, is_virtual)


def chosen_among(found: list[Connection]) -> Connection | None:
    """Returns the connection that the organizer chose.

    The choice follows the adapter, whose address a router may change.
    """
    site = SiteSettings.objects.first() if len(found) > 1 else None
    own = [each for each in found if site and each.adapter == site.adapter and not each.is_self_assigned]
    return next((each for each in own if site and each.host == site.adapter_host), next(iter(own), None))


def network_hosts(listen_host: str) -> list[str]:
    """Returns this computer's addresses on the network. The one for QR codes comes first."""
    found = connections(listen_host)
    chosen = chosen_among(found)
    return [each.host for each in sorted(found, key=lambda each: each != chosen)]


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shared_origin(request: HttpRequest) -> str:
    """Returns the origin for links and QR codes.

    An organizer at the laptop browses to localhost, which is of no use to a tablet. A visitor passes on the address
    that they came by, since those around them are on the same network.
    """
    known: dict[str, str] = vars(request)
    if "_shared_origin" not in known:  # a page asks several times, and listing the adapters is slow
        known["_shared_origin"] = settings.PUBLIC_URL or _origin_on_the_network(request)
    return known["_shared_origin"]


def _origin_on_the_network(request: HttpRequest) -> str:
    host, port = split_domain_port(request.get_host())
    if is_loopback(host):
        if hosts := network_hosts(settings.LISTEN_HOST):
            return origin(hosts[0], port or 80)
    elif not request.path.startswith(_PUBLIC_PAGES):
        found = connections(settings.LISTEN_HOST)
        if any(each.host == host for each in found) and (chosen := chosen_among(found)):
            return origin(chosen.host, port or 80)
    return f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    """Returns the client's IP address.

    Behind a proxy that is the last one forwarded, since the client can forge the others.
    """
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR", ""))


def is_from_this_computer(request: HttpRequest) -> bool:
    """Returns whether this computer sent the request. It reaches any address of its own from that same address."""
    return client_address(request).removeprefix("::ffff:") in ("127.0.0.1", "::1", "", asked_host(request))


def asked_host(request: HttpRequest) -> str:
    return split_domain_port(request.META.get("HTTP_HOST", ""))[0].strip("[]")


def is_unreachable(address: str) -> bool:
    """Returns whether only this computer can open the address."""
    return is_loopback(urlsplit(address).hostname or "")


def is_off_the_network(address: str) -> bool:
    """Returns whether the address is what is left with the wifi down: this computer's own, or an unlikely one that
    nobody chose.
    """
    found, host = connections(settings.LISTEN_HOST), urlsplit(address).hostname
    unlikely = [each for each in found if each.host == host and not each.is_likely]
    return is_unreachable(address) or bool(unlikely and chosen_among(found) not in unlikely)


def still_leads_here(address: str, request: HttpRequest) -> bool:
    """Returns whether an address that was printed earlier still works.

    Until the organizer chooses, any of the laptop's networks may serve.
    """
    if address == shared_origin(request):
        return True
    port, found = split_domain_port(request.get_host())[1] or 80, connections(settings.LISTEN_HOST)
    return not chosen_among(found) and address in (origin(each.host, port) for each in found if each.is_likely)
