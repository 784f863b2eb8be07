from django.urls import path

from tournament.views import public, public_hall, public_language, public_pairs, public_standings

urlpatterns = [
    path("language/<str:code>/", public_language.switch_language, name="language"),
    path("t/<slug:slug>/", public.tournament, name="tournament"),
    path("t/<slug:slug>/now/", public.now, name="public_now"),
    path("t/<slug:slug>/stages/<int:number>/", public.stage, name="public_stage"),
    path("t/<slug:slug>/calendar/", public.calendar, name="public_calendar"),
    path("t/<slug:slug>/standings/", public_standings.standings, name="standings"),
    path("t/<slug:slug>/pairs/", public_pairs.pairs, name="public_pairs"),
    path("t/<slug:slug>/pairs/<int:number>/", public_pairs.pair, name="pair"),
    path("t/<slug:slug>/pairs/<int:number>/calendar.ics", public_pairs.pair_calendar, name="pair_calendar"),
    path(
        "t/<slug:slug>/pairs/<int:number>/stages/<int:stage_number>/", public_pairs.pair_in_stage, name="pair_in_stage"
    ),
    path("t/<slug:slug>/hall/", public_hall.hall, name="hall"),
]
