from django.contrib.auth.views import LogoutView
from django.urls import path

from tournament.views import accounts, guides, long_work, receipts, sessions

urlpatterns = [
    path("", accounts.home, name="home"),
    path("progress/", long_work.progress, name="progress"),
    path("healthz", accounts.healthz, name="healthz"),
    path("setup/<str:secret>/", accounts.setup, name="setup"),
    path("guide/<slug:name>/", guides.guide, name="guide"),
    path("sent/<slug:key>/", receipts.outcome, name="form_outcome"),
    path("login/", sessions.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
