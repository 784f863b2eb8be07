"""Getting tablets through to a Windows laptop, whose adapters are as ifaddr reports them there."""

import io
import re

import ifaddr
import pytest
import resvg_py
import zxingcpp
from django.test import Client
from PIL import Image

from tests.factories import TournamentFactory, judge_client
from tests.forms import forms_in, press
from tests.refusals import refused
from tournament.core import addresses
from tournament.hall.services.judge_links import revoke_link
from tournament.laptop.services import arrivals
from tournament.laptop.services.network import choose_address
from tournament.models import Tournament

pytestmark = pytest.mark.django_db

WIFI, CABLE, BOX = "192.0.2.7", "198.51.100.4", "203.0.113.1"
OF_WINDOWS = [
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", BOX),
    ("vEthernet (WSL (Hyper-V firewall))", "Hyper-V Virtual Ethernet Adapter", "203.0.113.2"),
    ("vEthernet (Default Switch)", "Adaptador Ethernet virtual", "203.0.113.3"),
    ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter for VMnet8", "203.0.113.4"),
    ("Conexión de área local", "TAP-Windows Adapter V9", "203.0.113.5"),
    ("Conexión de área local* 1", "Microsoft Wi-Fi Direct Virtual Adapter", "169.254.10.1"),
    ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "127.0.0.1"),
    ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", WIFI),
    ("Ethernet", "Realtek PCIe GbE Family Controller", CABLE),
]


@pytest.fixture(autouse=True)
def adapters(monkeypatch, settings):
    listed = list(OF_WINDOWS)

    def get_adapters():
        return [ifaddr.Adapter("{guid}", about, [ifaddr.IP(host, 24, name)]) for name, about, host in listed]

    settings.LISTEN_HOST = "0.0.0.0"
    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    arrivals._by_host.clear()
    return listed


@pytest.fixture
def desk(desk):
    desk.defaults["HTTP_HOST"] = "localhost:8000"
    return desk


def choose(desk, host):
    [form] = (each for each in forms_in(desk.get("/connect/")) if each.values.get("host") == [host])
    return form.send(desk)


def codes_in(response):
    drawings = re.findall(r"<svg(.*?</svg>)", response.text)
    pictures = (f'<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"{each}' for each in drawings)
    return [zxingcpp.read_barcode(Image.open(io.BytesIO(resvg_py.svg_to_bytes(each)))).text for each in pictures]


def test_codes_name_the_wifi_and_no_virtual_adapter(desk):
    page = desk.get("/connect/")
    assert codes_in(page) == [f"http://{WIFI}:8000/"]
    assert (page.text.count("(virtual: "), page.text.count("(seems not to be connected)")) == (5, 1)
    assert all(words in page.text for words in ("Wi-Fi 6 AX201", "Realtek", "firewall", "guest wifi"))


@pytest.mark.parametrize("name", ["docker0", "br-1a2b", "virbr0", "vboxnet0", "utun3", "wg0", "tailscale0"])
def test_those_of_linux_and_macos_come_last_too(adapters, name):
    adapters[:] = [(name, name, BOX), ("wlp3s0", "wlp3s0", WIFI)]
    assert addresses.network_hosts("0.0.0.0") == [WIFI, BOX]


def test_windows_own_hotspot_is_a_real_network(adapters):
    adapters[-2:] = [("Conexión de área local* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2", WIFI)]
    assert addresses.network_hosts("0.0.0.0")[0] == WIFI


def test_with_the_wifi_off_the_page_says_so(desk, adapters):
    assert "name no wifi or cable" not in desk.get("/connect/").text
    del adapters[-2:]
    assert "name no wifi or cable" in desk.get("/connect/").text


def test_the_choice_follows_its_adapter_and_can_be_undone(desk, adapters):
    tournament = TournamentFactory()
    judge_client(tournament)

    def in_the_judges_code(host="localhost"):
        return re.search(
            r"//([\d.]+):8000/j/", desk.get(f"/o/{tournament.slug}/judges/", HTTP_HOST=f"{host}:8000").text
        )[1]

    choose(desk, CABLE)
    assert (in_the_judges_code(), in_the_judges_code(WIFI)) == (CABLE, CABLE)
    assert f"http://{WIFI}:8000/t/" in Client().get(tournament.get_absolute_url(), HTTP_HOST=f"{WIFI}:8000").text
    adapters[-1] = (*adapters[-1][:2], "198.51.100.9")
    assert in_the_judges_code() == "198.51.100.9"
    cable = adapters.pop()
    assert in_the_judges_code() == WIFI
    adapters.append(cable)
    assert in_the_judges_code() == "198.51.100.9"
    choose(desk, "")
    assert in_the_judges_code() == WIFI


def test_an_address_from_an_old_page_is_refused(adapters):
    adapters.pop()
    with refused("address_gone"):
        choose_address(CABLE)


def test_printed_cards_are_warned_of_when_the_address_changes(desk, adapters):
    tournament = TournamentFactory(tables=2)

    def warnings():
        pages = (desk.get(address).text for address in ("/connect/", f"/o/{tournament.slug}/"))
        return {tuple(re.findall(r"printed for http://([\d.]+).*? now at http://([\d.]+)", page)) for page in pages}

    desk.get(f"/o/{tournament.slug}/print/cards/")
    adapters.reverse()
    assert warnings() == {()}
    choose(desk, BOX)
    assert warnings() == {((WIFI, BOX),)}
    desk.get(f"/o/{tournament.slug}/print/cards/")
    assert warnings() == {()}
    choose(desk, "")
    assert warnings() == {((BOX, CABLE),)}


def test_each_kind_of_code_is_warned_of_until_it_is_printed_again(desk, adapters):
    tournament = TournamentFactory(tables=2)
    link, home = judge_client(tournament).link, f"/o/{tournament.slug}/"

    def after_opening(*pages):
        for page in pages:
            desk.get(f"{home}print/{page}/")
        return re.findall(r'/print/(cards|judges|poster)/">', desk.get("/connect/").text)

    assert after_opening("cards", "judges") == []
    del adapters[-2]
    assert after_opening("poster") == ["cards", "judges"]
    assert after_opening("cards") == ["judges"]
    revoke_link(link, "owner")
    assert after_opening("judges") == []


@pytest.mark.parametrize("left", [slice(-2), slice(5), slice(0)], ids=["no router", "virtual", "nothing"])
def test_with_the_wifi_down_nobody_is_told_to_print_and_a_look_at_the_cards_does_not_count(desk, adapters, left):
    home = f"/o/{TournamentFactory(tables=2).slug}/"
    desk.get(f"{home}print/cards/")
    adapters[:] = OF_WINDOWS[left]
    assert "which only this computer can open" in desk.get(f"{home}print/cards/").text
    page = desk.get(home).text
    assert ("has left the network" in page, "print them again" in page) == (True, False)
    adapters[:] = OF_WINDOWS
    assert "printed for" not in desk.get(home).text


def test_codes_printed_under_0_1_0_are_warned_of_too(desk):
    tournament = TournamentFactory()
    Tournament.objects.update(printed_origin="http://192.0.2.99:8000")
    assert "printed for http://192.0.2.99:8000" in desk.get(f"/o/{tournament.slug}/").text


def test_only_another_device_at_the_codes_address_counts_as_through(desk):
    def after_a_visit(device, host):
        Client().get("/", REMOTE_ADDR=device, HTTP_HOST=f"{host}:8000")
        page = desk.get("/connect/", headers={"HX-Request": "true"}).text
        return "It works" in page, page.count("a device got through")

    assert after_a_visit(WIFI, WIFI) == (False, 0)
    assert after_a_visit("198.51.100.50", CABLE) == (False, 1)
    assert "got through by another" in desk.get("/connect/").text
    assert after_a_visit("192.0.2.50", WIFI) == (True, 2)


def test_the_wifis_code_holds_its_name_and_password_as_typed(desk):
    saved = press(
        desk, desk.get("/connect/"), "Make the code", wifi_name="Casal d'Alòs; 5G ", wifi_key="caída:y,limpia"
    )
    assert "ends with a space" in saved.text
    assert codes_in(desk.get("/connect/wifi/")) == [r"WIFI:T:WPA;S:Casal d'Alòs\; 5G ;P:caída\:y,limpia;;"]
    old = desk.get("/connect/")
    press(desk, old, "Make the code", wifi_name="Bar Pepe", wifi_key="")
    assert codes_in(desk.get("/connect/wifi/")) == ["WIFI:T:nopass;S:Bar Pepe;;"]
    assert "has changed since you opened" in press(desk, old, "Make the code", wifi_key="otra clave").text
    press(desk, desk.get("/connect/"), "Make the code", wifi_name="")
    assert desk.get("/connect/wifi/").url == "/connect/#wifi"


@pytest.mark.parametrize(("name", "key"), [("", "una clave"), ("Bar", "corta"), ("ñ" * 17, "")])
def test_a_wifi_that_cannot_exist_is_refused_with_what_was_typed(desk, name, key):
    form = press(desk, desk.get("/connect/"), "Make the code", wifi_name=name, wifi_key=key).context["form"]
    assert (len(form.errors), form["wifi_name"].value(), form["wifi_key"].value()) == (1, name, key)


def test_a_site_on_the_internet_shows_and_takes_nothing_of_its_own_networks(desk, settings):
    settings.PUBLIC_URL, settings.BEHIND_PROXY = "https://liga.example.org", True
    page = desk.post("/connect/", {"wifi_name": "Bar Pepe"}).text
    assert ("on the internet" in page, WIFI in page, desk.get("/connect/wifi/").status_code) == (True, False, 302)
