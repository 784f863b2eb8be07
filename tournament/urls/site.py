from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from tournament.views import accounts, guides

urlpatterns = [
    path("", accounts.home, name="home"),
    path("healthz", accounts.healthz, name="healthz"),
    path("setup/<str:secret>/", accounts.setup, name="setup"),
    path("guide/<slug:name>/", guides.guide, name="guide"),
    path("login/", LoginView.as_view(template_name="tournament/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
