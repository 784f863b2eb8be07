from django.urls import path

from scoring.actas import views

urlpatterns = [
    path("o/<slug:slug>/data/acta/<int:match_id>/", views.upload, name="upload_acta"),
    path("o/<slug:slug>/data/acta/<int:match_id>.acta", views.download_acta, name="download_acta"),
]
