from django.urls import path

from tournament.backups import views

urlpatterns = [
    path("backup/", views.backup, name="backup"),
]
