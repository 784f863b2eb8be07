"""Mimics a tablet's script over Django's test client, as far as the server can tell."""

import uuid


class TabletClient:
    def __init__(self, client, address):
        self.client, self.copy = client, {"rows": [], "stamp": ""}
        self.page = address if address.startswith("/sheet/") else client.get(address).url
        self.sync()

    @property
    def head(self):
        return self.copy["rows"][-1][3] if self.copy["rows"] else ""

    @property
    def lines(self):
        return [row[2] for row in self.copy["rows"]]

    def made(self, *taps):
        """Returns taps made on the copy as it is now. Each argument is a line, or the fields of a tap."""
        made = []
        for tap in taps:
            common = {"id": f"tap-{uuid.uuid4().hex[:24]}", "after": made[-1]["id"] if made else self.head}
            fields = tap if isinstance(tap, dict) else {"line": tap}
            made.append(common | {"terms": self.copy["terms"], "label": fields.get("line", "")} | fields)
        return made

    def post(self, path, body):
        return self.client.post(path, body, "application/json", headers={"Accept": "application/json"})

    def sync(self, taps=(), **more):
        held = {"length": len(self.copy["rows"]), "head": self.head, "stamp": self.copy["stamp"]}
        reply = self.post(f"{self.page}sync/", {"held": held, "taps": list(taps), **more}).json()
        if "kept" in reply:
            self.copy = reply.get("facts", self.copy) | {"rows": self.copy["rows"][: reply["kept"]] + reply["rows"]}
        return reply

    def tap(self, *taps):
        return self.sync(self.made(*taps))

    def ask(self, kind, taps=(), **more):
        return self.post(f"{self.page}ask/", {"kind": kind, "copy": self.copy, "taps": list(taps), **more}).json()


def send_tap(client, page, line, *, after="", headers=None, **fields):
    """Sends one tap to a sheet's page with no poll before it, and returns the response."""
    tap = {"id": f"tap-{uuid.uuid4().hex[:24]}", "after": after, "line": line, **fields}
    return client.post(f"{page}sync/", {"taps": [tap]}, "application/json", headers=headers)


def sheet_copy(rules, *lines, **facts):
    """Returns a sheet as a tablet keeps it, with each line as a tap of its own."""
    return {
        **{"key": "sheet", "game": rules.game, "options": dict(rules.options), "version": rules.version},
        **{"names": {"A": "Els Güelos", "B": "Los Ñaños"}, "players": {"A": ["Zoe d'Alòs", "Marcel·lí"], "B": []}},
        **{"lock": "", "agreed": "", "rules_page": "/rules/", "successor": None},
        "rows": [["enter", None, line, f"tap-{place}-{line}"] for place, line in enumerate(lines)],
        **facts,
    }
