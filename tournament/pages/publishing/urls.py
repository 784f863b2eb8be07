from django.urls import path

from tournament.core.views.lazy import lazy_view

VIEWS = "tournament.pages.publishing.views"

urlpatterns = [
    path("o/<slug:slug>/data/publish/", lazy_view(f"{VIEWS}.tournament_page"), name="publish_tournament"),
    path("o/<slug:slug>/data/publish/copy.zip", lazy_view(f"{VIEWS}.tournament_zip"), name="published_tournament"),
    path("series/<slug:slug>/publish/", lazy_view(f"{VIEWS}.series_page"), name="publish_series"),
    path("series/<slug:slug>/publish/copy.zip", lazy_view(f"{VIEWS}.series_zip"), name="published_series"),
]
