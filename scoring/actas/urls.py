from django.urls import path

from scoring.actas.views import files, paper, upload

urlpatterns = [
    path("o/<slug:slug>/data/acta/<int:match_id>/", upload.upload, name="upload_acta"),
    path("o/<slug:slug>/data/acta/<int:match_id>.acta", files.download_acta, name="download_acta"),
    path("o/<slug:slug>/print/sheet/<slug:game>/", paper.blank_sheet, name="print_blank_sheet"),
    path("o/<slug:slug>/print/acta/<int:match_id>/", paper.acta, name="print_acta"),
    path("o/<slug:slug>/print/stage/<int:stage>/sheets/", paper.round_sheets, name="print_sheets"),
    path("o/<slug:slug>/print/stage/<int:stage>/actas/", paper.round_actas, name="print_actas"),
]
