from django.urls import path

from scoring.privacy import views

urlpatterns = [
    path("series/<slug:slug>/who/players/<int:number>/erase/", views.erase_player, name="erase_player"),
    path("o/<slug:slug>/pairs/<int:number>/erase/", views.erase_from_pair, name="erase_from_pair"),
    path("account/erased/<uuid:key>/", views.erased, name="erased"),
    path("backup/erased/", views.delete_backups, name="delete_backups_of_the_erased"),
]
