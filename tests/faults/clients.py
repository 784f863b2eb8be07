"""Provides an organizer's browser and a judge's tablet, which speak to a real server as the pages do."""

import http.client
import json
import re
from contextlib import closing
from dataclasses import dataclass, replace
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.faults.copies import SheetCopies, acknowledges

PASSWORD = "una clave bastante larga"
FORM = "application/x-www-form-urlencoded"
JSON = {"Content-Type": "application/json", "Accept": "application/json"}


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str
    is_taken: bool = False  # of a tap

    def json(self):
        return json.loads(self.text)


def newest_judge_link(page):
    """Returns the path of the first link on the Judges page."""
    return re.search(r'href="[^"]*(/j/[^"]+)"', page)[1]


class Browser:
    def __init__(self, site):
        self.site = site
        self.cookies = {}

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    def open(self, path):
        """Follows redirects, and returns the path at which they end."""
        while (reply := self.get(path)).status == 302:
            path = reply.headers["Location"]
        assert reply.status == 200, reply.text
        return path

    def get(self, path):
        return self._send("GET", path, None, {})

    def post(self, path, **fields):
        return self._send(
            "POST", path, urlencode(fields, doseq=True), {"Content-Type": FORM, "Accept": "application/json"}
        )

    def _send(self, method, path, body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=60)) as connection:
            connection.request(method, path, body, self.headers | headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", ()):
                self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
            return Reply(response.status, response.headers, response.read().decode())


class Organizer(Browser):
    """Acts as the site's owner, who comes in by the set-up link that `serve` printed."""

    def __init__(self, site):
        super().__init__(site)
        setup = self.open(site.printed_path("/setup/"))
        assert self.post(setup, username="owner", password1=PASSWORD, password2=PASSWORD).status == 302

    def judge_link(self, slug, tables=""):
        page = f"/o/{slug}/judges/"
        assert self.post(page, name=f"Judge {tables}", tables=tables).status == 302
        return newest_judge_link(self.get(page).text)


class HttpTablet(Browser):
    """Acts as a tablet whose engine is ready."""

    def __init__(self, site, link):
        super().__init__(site)
        self.matches_page = self.open(link)
        self.copies = self.last_sent = None

    def open_match(self, match):
        return self.show(f"{self.matches_page}{match['id']}/")

    def show(self, path):
        self.copies = SheetCopies(self.open(path))
        self.poll()
        return self

    def tap(self, line, tap_id=None):
        """Sends a tap. Given the id of the last one, it sends that again, as if no answer had come."""
        copy = self.copies.shown
        if not self.last_sent or self.last_sent["taps"][0]["id"] != tap_id:
            self.last_sent = copy.sync(copy.tap(line, tap_id))
        reply = self._say(f"{copy.page}sync/", self.last_sent, copy.receive)
        return replace(reply, is_taken=reply.status == 200 and acknowledges(reply.json(), self.last_sent["taps"][0]))

    def poll(self):
        copy = self.copies.shown
        reply = self._say(f"{copy.page}sync/", copy.sync(), copy.receive)
        assert reply.status == 200, reply.text
        self.go_round_if_due()

    def go_round_if_due(self):
        if self.copies.is_round_due:
            reply = self._say(*self.copies.round(), self.copies.receive_round)
            assert reply.status == 200, reply.text

    def _say(self, path, message, receive):
        reply = self._send("POST", path, json.dumps(message), JSON)
        if reply.status == 200:
            receive(reply.json())
        return reply
