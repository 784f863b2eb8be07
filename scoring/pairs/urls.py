from django.urls import path

from scoring.pairs.views import links, mails, own, week

urlpatterns = [
    path("p/<str:secret>/", own.own_matches, name="pair_link"),
    path("p/<str:secret>/<int:match_id>/", own.own_match, name="pair_match"),
    path("p/<str:secret>/<int:match_id>/score/", own.score, name="pair_scores"),
    path("p/<str:secret>/confirm-mails/", mails.confirm, name="confirm_pair_mails"),
    path("p/<str:secret>/stop-mails/", mails.stop, name="stop_pair_mails"),
    path("o/<slug:slug>/pairs/links/", links.pair_links, name="pair_links"),
    path("o/<slug:slug>/pairs/links/<int:number>/<slug:action>/", links.link_action, name="pair_link_action"),
    path("o/<slug:slug>/week/", week.week, name="week"),
]
