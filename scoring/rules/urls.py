from django.urls import path

from scoring.rules import views

urlpatterns = [
    path("rules/<str:game>/", views.rules_page, name="rules"),
]
