from django.urls import path
from django.views.generic import RedirectView

from scoring.scorekeeper.views import scorekeeper
from scoring.tablet.views.shell import asset

urlpatterns = [
    path("scorekeeper/", scorekeeper, name="scorekeeper"),
    path("scorekeeper/<str:name>", scorekeeper),
    path("scorekeeper/files/<slug:version>/<str:name>", asset),
    path("friendly/", RedirectView.as_view(pattern_name="scorekeeper"), name="friendly"),
]
