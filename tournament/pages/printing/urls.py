from django.urls import path

from tournament.pages.printing.views import actas, paper

urlpatterns = [
    path("o/<slug:slug>/print/", paper.menu, name="print_menu"),
    path("o/<slug:slug>/print/cards/", paper.table_cards, name="print_cards"),
    path("o/<slug:slug>/print/judges/", paper.judge_cards, name="print_judges"),
    path("o/<slug:slug>/print/poster/", paper.poster, name="print_poster"),
    path("o/<slug:slug>/print/diplomas/", paper.diplomas, name="print_diplomas"),
    path("o/<slug:slug>/print/accounts/", paper.accounts, name="print_accounts"),
    path("o/<slug:slug>/print/standings/", paper.standings, name="print_standings"),
    path("o/<slug:slug>/print/stage/<int:stage>/bracket/", paper.bracket, name="print_bracket"),
    path("o/<slug:slug>/print/stage/<int:stage>/pairings/", paper.pairings, name="print_pairings"),
    path("o/<slug:slug>/print/sheet/<slug:game>/", actas.blank_sheet, name="print_blank_sheet"),
    path("o/<slug:slug>/print/acta/<int:match_id>/", actas.acta, name="print_acta"),
    path("o/<slug:slug>/print/stage/<int:stage>/sheets/", actas.round_sheets, name="print_sheets"),
    path("o/<slug:slug>/print/stage/<int:stage>/actas/", actas.round_actas, name="print_actas"),
]
