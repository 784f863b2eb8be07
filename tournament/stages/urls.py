from django.urls import path

from tournament.stages.views import adjustments, divisions, draw_actions, draws, stages

urlpatterns = [
    path("o/<slug:slug>/stages/", stages.stage_list, name="stages"),
    path("o/<slug:slug>/stages/new/", stages.edit_stage, name="add_stage"),
    path("o/<slug:slug>/stages/adviser/", stages.adviser, name="adviser"),
    path("o/<slug:slug>/stages/<int:number>/", draws.stage_page, name="stage"),
    path("o/<slug:slug>/stages/<int:number>/edit/", stages.edit_stage, name="edit_stage"),
    path("o/<slug:slug>/stages/<int:number>/adjustments/", adjustments.adjustments_page, name="adjustments"),
    path(
        "o/<slug:slug>/stages/<int:number>/adjustments/remove/", adjustments.remove_adjustment, name="remove_adjustment"
    ),
    path("o/<slug:slug>/stages/<int:number>/divisions/", divisions.divisions_action, name="divisions"),
    path("o/<slug:slug>/stages/<int:number>/<slug:action>/", draw_actions.stage_action, name="stage_action"),
]
