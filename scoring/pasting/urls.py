from django.urls import path

from scoring.pasting import views

urlpatterns = [
    path("new/sheet/", views.new_league, name="new_from_sheet"),
    path("o/<slug:slug>/stages/<int:number>/calendar/paste/", views.paste, name="paste_calendar"),
]
