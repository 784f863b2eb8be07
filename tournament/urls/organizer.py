from django.urls import include, path

from tournament.views import signup
from tournament.views.organizer import account, calendar, draw_actions, draws, entrants, judges, lists, settings, stages

of_a_tournament = [
    path("pairs/", entrants.entrant_list, name="entrants"),
    path("pairs/list/", lists.add_list, name="add_list"),
    path("pairs/new/", entrants.add_pair, name="add_pair"),
    path("pairs/signup/", entrants.signup_settings, name="signup_settings"),
    path("pairs/hide/", entrants.hide_details, name="hide_details"),
    path("pairs/wipe/", entrants.wipe, name="wipe"),
    path("pairs/<int:number>/", entrants.entrant_page, name="entrant"),
    path("pairs/<int:number>/substitute/", entrants.substitution, name="substitution"),
    path("pairs/<int:number>/<slug:action>/", entrants.entrant_action, name="entrant_action"),
    path("stages/", stages.stage_list, name="stages"),
    path("stages/new/", stages.edit_stage, name="add_stage"),
    path("stages/adviser/", stages.adviser, name="adviser"),
    path("stages/<int:number>/", draws.stage_page, name="stage"),
    path("stages/<int:number>/edit/", stages.edit_stage, name="edit_stage"),
    path("stages/<int:number>/calendar/", calendar.calendar, name="stage_calendar"),
    path("stages/<int:number>/open-round/", calendar.open_round, name="open_round"),
    path("stages/<int:number>/<slug:action>/", draw_actions.stage_action, name="stage_action"),
    path("judges/", judges.judges, name="judges"),
    path("judges/<int:link_id>/", judges.edit_judge, name="edit_judge"),
    path("judges/<int:link_id>/<slug:action>/", judges.judge_action, name="judge_action"),
    path("settings/", settings.settings_page, name="settings"),
    path("settings/copy/", settings.copy, name="copy"),
    path("settings/audit/", settings.audit_trail, name="audit"),
    path("settings/<slug:action>/", settings.settings_action, name="settings_action"),
]

urlpatterns = [
    path("new/", settings.new_tournament, name="new_tournament"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/do/<slug:action>/", account.account_action, name="account_action"),
    path("invite/<str:secret>/", account.join, name="invitation"),
    path("t/<slug:slug>/signup/", signup.signup, name="signup"),
    path("o/<slug:slug>/", include(of_a_tournament)),
]
