from django.urls import path

from scoring.desk.views import desk, matches, results, timekeeping

urlpatterns = [
    path("o/<slug:slug>/", desk.desk, name="desk"),
    path("o/<slug:slug>/fill-tables/", desk.fill_tables, name="fill_tables"),
    path("o/<slug:slug>/who-scores/", desk.say_who_scores, name="who_scores"),
    path("o/<slug:slug>/matches/", matches.match_list, name="desk_matches"),
    path("o/<slug:slug>/matches/<int:match_id>/", matches.match_page, name="desk_match"),
    path("o/<slug:slug>/matches/<int:match_id>/result/", results.tap_result, name="tap_result"),
    path("o/<slug:slug>/matches/<int:match_id>/undo/", results.undo_result, name="undo_result"),
    path("o/<slug:slug>/matches/<int:match_id>/players/", matches.lineup_page, name="lineups"),
    path("o/<slug:slug>/matches/<int:match_id>/do/<slug:action>/", matches.match_action, name="match_action"),
    path("o/<slug:slug>/matches/<int:match_id>/clock/", timekeeping.match_clock, name="match_clock"),
    path("o/<slug:slug>/matches/<int:match_id>/lateness/", timekeeping.lateness, name="lateness"),
    path("o/<slug:slug>/matches/<int:match_id>/discipline/", timekeeping.discipline, name="discipline"),
    path("o/<slug:slug>/clock/<int:number>/<int:round_number>/", timekeeping.round_clock, name="round_clock"),
]
