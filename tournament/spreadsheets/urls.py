from django.urls import path

from tournament.spreadsheets import views

urlpatterns = [
    path("t/<slug:slug>/standings.<slug:kind>", views.standings_file, name="standings_file"),
    path("t/<slug:slug>/results.<slug:kind>", views.results_file, name="results_file"),
]
