from django.urls import path

from tournament.printing import views

urlpatterns = [
    path("o/<slug:slug>/print/", views.menu, name="print_menu"),
    path("o/<slug:slug>/print/cards/", views.table_cards, name="print_cards"),
    path("o/<slug:slug>/print/judges/", views.judge_cards, name="print_judges"),
    path("o/<slug:slug>/print/poster/", views.poster, name="print_poster"),
    path("o/<slug:slug>/print/diplomas/", views.diplomas, name="print_diplomas"),
    path("o/<slug:slug>/print/standings/", views.standings, name="print_standings"),
    path("o/<slug:slug>/print/stage/<int:stage>/bracket/", views.bracket, name="print_bracket"),
    path("o/<slug:slug>/print/stage/<int:stage>/pairings/", views.pairings, name="print_pairings"),
]
