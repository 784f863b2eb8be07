"""Reads a page's forms, and sends them as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    address: str
    values: dict = field(default_factory=dict)  # a list for each name
    blanks: dict = field(default_factory=dict)  # the kind of each field that is empty, by name
    buttons: dict = field(default_factory=dict)  # the attributes of each, by its words

    def send(self, client, button=None, *, follow=True, **typed):
        pressed = self.buttons[button or next(iter(self.buttons))]
        named = {pressed["name"]: pressed.get("value", "")} if "name" in pressed else {}
        values = {name: value for name, value in (self.values | named | typed).items() if value is not None}
        return client.post(pressed.get("formaction", "").partition("#")[0] or self.address, values, follow=follow)


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.form = address, [], None
        self.open, self.text = None, ""  # the button, select or text area being read

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if tag == "form" and given.get("method") == "post":
            self.form = Form(given.get("action", self.address))
            self.forms.append(self.form)
        elif self.form is None or "disabled" in given:
            return
        elif tag == "input":
            self._read_input(given)
        elif tag in ("button", "select", "textarea"):
            self.open, self.text = given, ""
        elif tag == "option" and self.open and ("selected" in given or "value" not in self.open):
            self.open["value"] = given["value"]

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("button", "select", "textarea") and self.open is not None:
            if tag == "button":
                self.form.buttons[" ".join(self.text.split())] = self.open
            elif tag == "select":
                self.form.values.setdefault(self.open["name"], []).append(self.open.get("value", ""))
            else:
                self._read_input({**self.open, "type": "textarea", "value": self.text.removeprefix("\n")})
            self.open = None

    def _read_input(self, given):
        name, kind = given.get("name"), given.get("type", "text")
        is_tick = kind in ("checkbox", "radio")
        if name and kind != "file" and (not is_tick or "checked" in given):
            self.form.values.setdefault(name, []).append(given.get("value", "on" if is_tick else ""))
        if name and kind != "hidden" and not ("checked" in given if is_tick else given.get("value")):
            self.form.blanks[name] = kind


def forms_in(response):
    query = response.request.get("QUERY_STRING")
    return forms_of(response.text, response.request["PATH_INFO"] + (f"?{query}" if query else ""))


def forms_of(html, address):
    reader = _Reader(address)
    reader.feed(html)
    return reader.forms


def press(client, response, button, **typed):
    """Presses the first button with these words. A field given as None is left out, as an unticked box is."""
    form = next(each for each in forms_in(response) if button in each.buttons)
    return form.send(client, button, **typed)
