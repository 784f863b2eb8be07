from django.urls import path

from tournament.pages.public.views import guides, hall, home, matches, overview, pairs, robots, standings

urlpatterns = [
    path("", home.home, name="home"),
    path("sitemap.xml", robots.sitemap, name="sitemap"),
    path("robots.txt", robots.robots, name="robots"),
    path("guide/<slug:name>/", guides.guide, name="guide"),
    path("t/<slug:slug>/", overview.tournament, name="tournament"),
    path("t/<slug:slug>/now/", overview.now, name="public_now"),
    path("t/<slug:slug>/stages/<int:number>/", overview.stage, name="public_stage"),
    path("t/<slug:slug>/calendar/", overview.calendar, name="public_calendar"),
    path("t/<slug:slug>/standings/", standings.standings, name="standings"),
    path("t/<slug:slug>/pairs/", pairs.pairs, name="public_pairs"),
    path("t/<slug:slug>/pairs/remembered/", pairs.remembered_pair, name="remembered_pair"),
    path("t/<slug:slug>/pairs/<int:number>/", pairs.pair, name="pair"),
    path("t/<slug:slug>/pairs/<int:number>/calendar.ics", pairs.pair_calendar, name="pair_calendar"),
    path("t/<slug:slug>/pairs/<int:number>/stages/<int:stage_number>/", pairs.pair_in_stage, name="pair_in_stage"),
    path("t/<slug:slug>/hall/", hall.hall, name="hall"),
    path("t/<slug:slug>/tables/<int:number>/overlay/", hall.overlay, name="overlay"),
    path("t/<slug:slug>/matches/<int:match_id>/", matches.match, name="match"),
    path("t/<slug:slug>/matches/<int:match_id>/acta.txt", matches.match_acta, name="match_acta"),
    path("t/<slug:slug>/statistics/", matches.statistics, name="statistics"),
]
