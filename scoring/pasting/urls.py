from django.urls import path

from tournament.core.views.lazy import lazy_view

VIEWS = "scoring.pasting.views"

urlpatterns = [
    path("new/sheet/", lazy_view(f"{VIEWS}.new_league"), name="new_from_sheet"),
    path("o/<slug:slug>/stages/<int:number>/calendar/paste/", lazy_view(f"{VIEWS}.paste"), name="paste_calendar"),
]
