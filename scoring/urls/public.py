from django.urls import path

from scoring.views import public

urlpatterns = [
    path("t/<slug:slug>/matches/<int:match_id>/", public.match, name="match"),
    path("t/<slug:slug>/matches/<int:match_id>/acta.txt", public.match_acta, name="match_acta"),
    path("t/<slug:slug>/statistics/", public.statistics, name="statistics"),
]
