"""Organizers of an open site, who are strangers to each other."""

from django.test import Client

from tests.factories import UserFactory
from tournament.accounts.services.accounts import create_token
from tournament.models import Series, Tournament

PASSWORD = "una clave bastante larga"


def browser():
    return Client(headers={"Accept-Language": "en"})


def logs_in(name, password=PASSWORD):
    return browser().post("/login/", {"username": name, "password": password}).status_code == 302


class Stranger:
    def __init__(self, name):
        self.user = UserFactory(username=name, email=f"{name.lower()}@example.org")
        self.user.set_password(PASSWORD)
        self.user.save()
        self.browser = browser()
        self.browser.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        self.token = create_token(self.user, "tests")

    def api(self, method, path, body=None):
        client = Client(headers={"Authorization": f"Bearer {self.token}"})
        if method == "get":
            return client.get(f"/api/v1{path}")
        return getattr(client, method)(f"/api/v1{path}", body or {}, content_type="application/json")

    def start(self, slug, pairs=4, **settings):
        entrants = [{"name": f"P{number}"} for number in range(1, pairs + 1)]
        body = {"slug": slug, "name": f"Trofeo {slug}", "game": "truc", "entrants": entrants, **settings}
        return self._at_its_plain_slug(Tournament, body)

    def series(self, slug, name):
        return self._at_its_plain_slug(Series, {"slug": slug, "name": name})

    def _at_its_plain_slug(self, model, body):
        """Makes one and takes the ending off its slug, as if it were from before the site was open."""
        reply = self.api("post", "/series" if model is Series else "/tournaments", body)
        model.objects.filter(slug=reply.json().get("slug")).update(slug=body["slug"])
        return reply

    def tournament(self, slug, **settings):
        """Makes one, and publishes its draw."""
        assert self.start(slug, **settings).status_code == 201
        assert self.api("post", f"/tournaments/{slug}/advance").status_code == 200
        return self.user.tournaments.get(slug=slug)
