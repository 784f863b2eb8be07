from django.contrib.auth.views import LogoutView
from django.urls import path

from tournament.accounts.views import account, first_login, sessions

urlpatterns = [
    path("setup/<str:secret>/", first_login.setup, name="setup"),
    path("login/", sessions.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/do/<slug:action>/", account.account_action, name="account_action"),
    path("invite/<str:secret>/", account.join, name="invitation"),
]
