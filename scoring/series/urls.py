from django.urls import path

from scoring.series import views

urlpatterns = [
    path("s/<slug:slug>/players/<int:number>/", views.player, name="player"),
    path("s/<slug:slug>/all/players/<int:number>/", views.player, {"sees_all": True}, name="any_player"),
    path("series/<slug:slug>/export.zip", views.export_file, name="series_export_file"),
]
