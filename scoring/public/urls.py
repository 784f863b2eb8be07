from django.urls import path

from scoring.public import views

urlpatterns = [
    path("t/<slug:slug>/matches/<int:match_id>/", views.match, name="match"),
    path("t/<slug:slug>/matches/<int:match_id>/acta.txt", views.match_acta, name="match_acta"),
    path("t/<slug:slug>/statistics/", views.statistics, name="statistics"),
]
