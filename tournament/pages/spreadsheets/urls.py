from django.urls import path

from tournament.pages.spreadsheets import views

urlpatterns = [
    path("t/<slug:slug>/standings.<slug:kind>", views.standings_file, name="standings_file"),
    path("t/<slug:slug>/results.<slug:kind>", views.results_file, name="results_file"),
    path("o/<slug:slug>/pairs.<slug:kind>", views.pairs_file, name="pairs_file"),
]
