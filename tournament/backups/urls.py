from django.urls import path

from tournament.backups import views

urlpatterns = [
    path("backup/", views.backup, name="backup"),
    path("backup/restore/<slug:name>/", views.restore, name="restore"),
    path("restored/<slug:name>/", views.restored, name="restored"),
]
