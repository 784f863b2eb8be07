from django.urls import path

from tournament.pages.publishing import views

urlpatterns = [
    path("o/<slug:slug>/data/publish/", views.tournament_page, name="publish_tournament"),
    path("o/<slug:slug>/data/publish/copy.zip", views.tournament_zip, name="published_tournament"),
    path("series/<slug:slug>/publish/", views.series_page, name="publish_series"),
    path("series/<slug:slug>/publish/copy.zip", views.series_zip, name="published_series"),
]
