"""The addresses at which other devices reach this site."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def network_hosts(listen_host: str) -> list[str]:
    """Where a tablet can find a server that listens on `listen_host`, the likeliest first."""
    if listen_host not in EVERY_INTERFACE:
        return [] if is_loopback(listen_host) else [listen_host]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_INTERFACES), ip_address(address.ip).is_link_local, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not is_loopback(address.ip)
    ]
    return [host for *_, host in sorted(found, key=lambda candidate: candidate[:2])]


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shared_origin(request: HttpRequest) -> str:
    """For links and QR codes. An organizer at the laptop browses to localhost, which is of no use to a tablet."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, port = split_domain_port(request.get_host())
    if is_loopback(host) and (hosts := network_hosts(settings.LISTEN_HOST)):
        return origin(hosts[0], port or 80)
    return f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    """Behind a proxy, the address that it added last: the ones before it are the client's own word."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR", ""))


def is_unreachable(address: str) -> bool:
    """Whether only this computer can open it."""
    return is_loopback(urlsplit(address).hostname or "")


def still_leads_here(address: str, request: HttpRequest) -> bool:
    """For an address that was printed earlier. The laptop may be on several networks at once."""
    port = split_domain_port(request.get_host())[1] or 80
    ours = [shared_origin(request), *(origin(host, port) for host in network_hosts(settings.LISTEN_HOST))]
    return address in ours
