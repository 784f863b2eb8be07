from django.urls import path

from tournament.hall import views

urlpatterns = [
    path("o/<slug:slug>/judges/", views.judges, name="judges"),
    path("o/<slug:slug>/judges/<int:link_id>/", views.edit_judge, name="edit_judge"),
    path("o/<slug:slug>/judges/<int:link_id>/<slug:action>/", views.judge_action, name="judge_action"),
    path("o/<slug:slug>/overlays/", views.overlays, name="overlays"),
]
