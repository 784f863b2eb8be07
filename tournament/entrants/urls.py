from django.urls import path

from tournament.entrants.views import entrants, groups, lists

urlpatterns = [
    path("o/<slug:slug>/pairs/", entrants.entrant_list, name="entrants"),
    path("o/<slug:slug>/pairs/list/", lists.add_list, name="add_list"),
    path("o/<slug:slug>/pairs/new/", entrants.add_pair, name="add_pair"),
    path("o/<slug:slug>/pairs/groups/", groups.groups_page, name="groups"),
    path("o/<slug:slug>/pairs/groups/play/", groups.play_groups, name="play_groups"),
    path("o/<slug:slug>/pairs/hide/", entrants.hide_details, name="hide_details"),
    path("o/<slug:slug>/pairs/wipe/", entrants.wipe, name="wipe"),
    path("o/<slug:slug>/pairs/<int:number>/", entrants.entrant_page, name="entrant"),
    path("o/<slug:slug>/pairs/<int:number>/substitute/", entrants.substitution, name="substitution"),
    path("o/<slug:slug>/pairs/<int:number>/<slug:action>/", entrants.entrant_action, name="entrant_action"),
]
