"""An organizer's browser and a judge's tablet, speaking to a real server as the pages do."""

import http.client
import json
import re
import uuid
from contextlib import closing
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode

PASSWORD = "una clave bastante larga"
FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def is_taken(self):
        return self.status == 200 and "X-Tap-Taken" in self.headers

    def json(self):
        return json.loads(self.text)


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
        return self._send("POST", path, urlencode(fields), {"Content-Type": FORM, "Accept": "application/json"})

    def _send(self, method, path, body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=60)) as connection:
            connection.request(method, path, body, self.headers | headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", ()):
                self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
            return Reply(response.status, response.headers, response.read().decode())


class Organizer(Browser):
    """The site's owner, who comes in by the set-up link that `serve` printed."""

    def __init__(self, site):
        super().__init__(site)
        setup = self.open(site.printed_path("/setup/"))
        assert self.post(setup, username="owner", password1=PASSWORD, password2=PASSWORD).status == 302

    def judge_link(self, slug, tables=""):
        page = f"/o/{slug}/judges/"
        assert self.post(page, name=f"Judge {tables}", tables=tables).status == 302
        return re.search(r'href="[^"]*(/j/[^"]+)"', self.get(page).text)[1]  # the newest is first


class Tablet(Browser):
    def __init__(self, site, link):
        super().__init__(site)
        self.matches_page = self.open(link)
        self.sheet = self.head = ""

    def open_match(self, match):
        self.sheet, self.head = self.open(f"{self.matches_page}{match['id']}/"), ""
        return self

    def tap(self, line, tap_id=None):
        tap_id = tap_id or new_tap_id()
        reply = self.post(f"{self.sheet}taps/", id=tap_id, line=line, after=self.head)
        if reply.is_taken:
            self.head = tap_id
        return reply


def new_tap_id():
    return f"tap-{uuid.uuid4().hex[:24]}"
