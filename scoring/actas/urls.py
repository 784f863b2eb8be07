from django.urls import path

from scoring.actas.views import files, upload

urlpatterns = [
    path("o/<slug:slug>/data/acta/<int:match_id>/", upload.upload, name="upload_acta"),
    path("o/<slug:slug>/data/acta/<int:match_id>.acta", files.download_acta, name="download_acta"),
]
