from django.urls import path

from tournament.singles import views

urlpatterns = [
    path("o/<slug:slug>/singles/", views.pool, name="singles"),
    path("o/<slug:slug>/singles/<slug:action>/", views.pool_action, name="singles_action"),
]
