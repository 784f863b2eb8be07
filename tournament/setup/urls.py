from django.urls import path

from tournament.setup import views

urlpatterns = [
    path("new/", views.new_tournament, name="new_tournament"),
    path("o/<slug:slug>/settings/", views.settings_page, name="settings"),
    path("o/<slug:slug>/settings/copy/", views.copy, name="copy"),
    path("o/<slug:slug>/settings/audit/", views.audit_trail, name="audit"),
    path("o/<slug:slug>/settings/<slug:action>/", views.settings_action, name="settings_action"),
]
