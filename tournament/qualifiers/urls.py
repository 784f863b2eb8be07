from django.urls import path

from tournament.qualifiers.views import sources

urlpatterns = [
    path("o/<slug:slug>/pairs/qualifiers/", sources.qualifiers_page, name="qualifiers"),
    path("o/<slug:slug>/pairs/qualifiers/<int:source_id>/<slug:action>/", sources.source_action, name="source_action"),
]
