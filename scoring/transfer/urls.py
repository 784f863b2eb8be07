from django.urls import path

from scoring.transfer.views import account, data, deletion

urlpatterns = [
    path("import/", data.import_page, name="import_tournament"),
    path("account/export.zip", account.export_file, name="export_account"),
    path("account/delete/", account.delete, name="delete_account"),
    path("deleted/", deletion.deleted, name="deleted_tournaments"),
    path("o/<slug:slug>/data/", data.data, name="data"),
    path("o/<slug:slug>/data/export.json", data.export_file, name="export_file"),
    path("o/<slug:slug>/delete/", deletion.delete, name="delete_tournament"),
]
