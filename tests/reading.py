"""Reads pages as a visitor sees them."""

import html
import re
from unittest import mock

from tournament.core import spreadsheets
from tournament.core.xlsx import write_xlsx


def source(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return response.content.decode()


def text(client, address):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", source(client, address))).split())


def xlsx_written_here():
    """Returns a patch that writes spreadsheets in this process. A series has dozens, and each would start its own."""
    return mock.patch.object(spreadsheets, "run_in_process", lambda _name, rows, title, limits: write_xlsx(rows, title))


@xlsx_written_here()
def crawl(client, tournament):
    """Returns every page under the tournament's address that a link leads to, by address."""
    home = tournament.get_absolute_url()
    pages, waiting = {}, [home]
    while waiting:
        address = waiting.pop()
        if address not in pages:
            response = client.get(address, follow=True)
            assert response.status_code == 200, address
            pages[address] = "" if "sheet" in response["Content-Type"] else response.content.decode()
            links = map(html.unescape, re.findall(r'<a [^>]*href="([^"#]+)', pages[address]))
            path = address.partition("?")[0]
            links = [link for link in links if not link.partition("?")[0].endswith(".png")]  # slow, and no page
            waiting += [path + link if link[0] == "?" else link for link in links if link.startswith((home, "?"))]
    return pages
