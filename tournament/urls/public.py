from django.urls import path

from tournament.views import public

urlpatterns = [
    path("t/<slug:slug>/", public.tournament, name="tournament"),
    path("t/<slug:slug>/standings/", public.standings, name="standings"),
]
