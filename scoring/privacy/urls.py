from django.urls import path

from tournament.core.views.lazy import lazy_view

VIEWS = "scoring.privacy.views"

urlpatterns = [
    path("series/<slug:slug>/who/players/<int:number>/erase/", lazy_view(f"{VIEWS}.erase_player"), name="erase_player"),
    path("o/<slug:slug>/pairs/<int:number>/erase/", lazy_view(f"{VIEWS}.erase_from_pair"), name="erase_from_pair"),
    path("account/erased/<uuid:key>/", lazy_view(f"{VIEWS}.erased"), name="erased"),
    path("backup/erased/", lazy_view(f"{VIEWS}.delete_backups"), name="delete_backups_of_the_erased"),
]
