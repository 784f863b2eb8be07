from django.urls import path

from scoring.views.rules import rules_page

urlpatterns = [path("rules/<str:game>/", rules_page, name="rules")]
