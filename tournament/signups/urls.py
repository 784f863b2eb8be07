from django.urls import path

from tournament.signups import views

urlpatterns = [
    path("t/<slug:slug>/signup/", views.signup, name="signup"),
    path("o/<slug:slug>/pairs/signup/", views.signup_settings, name="signup_settings"),
]
