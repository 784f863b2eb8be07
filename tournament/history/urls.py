from django.urls import path

from tournament.history import views

urlpatterns = [
    path("new/history/", views.new_series, name="new_series"),
    path("series/<slug:slug>/history/", views.add_history, name="add_history"),
    path("o/<slug:slug>/places/", views.final_places, name="final_places"),
]
