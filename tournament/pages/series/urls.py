from django.urls import include, path

from tournament.pages.series.views import identities, organizing, players, public

to_read = [
    path("", public.overview),
    path("honours/a3/", public.wall, {"is_for_paper": True}),
    path("honours/screen/", public.wall, {"is_for_paper": False}),
    path("players/", public.players),
    path("players/<int:number>/partners/", public.tallies, {"kind": "partners"}),
    path("players/<int:number>/rivals/", public.tallies, {"kind": "rivals"}),
    path("clubs/", public.clubs),
    path("clubs/<int:number>/", public.club),
    path("ranking/", public.ranking),
    path("ranking.<slug:kind>", public.ranking_file),
]

urlpatterns = [
    path("s/<slug:slug>/", public.overview, name="series"),
    path("s/<slug:slug>/", include(to_read[1:])),
    path("s/<slug:slug>/all/", include(to_read), {"sees_all": True}),
    path("series/<slug:slug>/", organizing.settings_page, name="series_settings"),
    path("series/<slug:slug>/settings/<slug:action>/", organizing.settings_action, name="series_action"),
    path("series/<slug:slug>/who/", identities.who_is_who, name="series_who"),
    path("series/<slug:slug>/who/take-players/", identities.take_players, name="series_take_players"),
    path("series/<slug:slug>/who/<slug:kind>/<int:number>/", identities.identity, name="series_identity"),
    path("series/<slug:slug>/who/<slug:kind>/<int:number>/<slug:action>/", identities.decide, name="series_decide"),
    path("o/<slug:slug>/settings/series/", organizing.membership, name="membership"),
    path("o/<slug:slug>/seed/<slug:by>/", organizing.seed, name="seed_from_series"),
    path("o/<slug:slug>/known-players/", organizing.completions, name="known_players"),
    path("s/<slug:slug>/players/<int:number>/", players.player, name="player"),
    path("s/<slug:slug>/all/players/<int:number>/", players.player, {"sees_all": True}, name="any_player"),
    path("series/<slug:slug>/export.zip", players.export_file, name="series_export_file"),
]
