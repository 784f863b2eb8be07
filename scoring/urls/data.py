from django.urls import path

from scoring.views import data, deletion

urlpatterns = [
    path("import/", data.import_tournament, name="import_tournament"),
    path("backup/", data.backup, name="backup"),
    path("o/<slug:slug>/data/", data.data, name="data"),
    path("o/<slug:slug>/data/export.json", data.export_file, name="export_file"),
    path("o/<slug:slug>/data/acta/<int:match_id>/", data.upload_acta, name="upload_acta"),
    path("o/<slug:slug>/data/acta/<int:match_id>.acta", data.download_acta, name="download_acta"),
    path("o/<slug:slug>/delete/", deletion.delete, name="delete_tournament"),
    path("t/<slug:slug>/standings.<slug:kind>", data.standings_file, name="standings_file"),
    path("t/<slug:slug>/results.<slug:kind>", data.results_file, name="results_file"),
]
