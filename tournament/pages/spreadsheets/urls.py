from django.urls import path

from tournament.core.views.lazy import lazy_view

VIEWS = "tournament.pages.spreadsheets.views"

urlpatterns = [
    path("t/<slug:slug>/standings.<slug:kind>", lazy_view(f"{VIEWS}.standings_file"), name="standings_file"),
    path("t/<slug:slug>/results.<slug:kind>", lazy_view(f"{VIEWS}.results_file"), name="results_file"),
    path("o/<slug:slug>/pairs.<slug:kind>", lazy_view(f"{VIEWS}.pairs_file"), name="pairs_file"),
]
