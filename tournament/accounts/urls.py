from django.contrib.auth.views import LogoutView
from django.urls import path

from tournament.accounts.views import account, first_login, registration, sessions

urlpatterns = [
    path("setup/<str:secret>/", first_login.setup, name="setup"),
    path("login/", sessions.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("register/", registration.register, name="register"),
    path("mail/sent/", registration.mail_sent, name="mail_sent"),
    path("confirm/<str:secret>/", registration.confirm_address, name="confirm_address"),
    path("reset/", registration.forgot_password, name="password_reset"),
    path("reset/<str:uidb64>/<str:token>/", registration.NewPassword.as_view(), name="password_reset_confirm"),
    path("account/email/", registration.change_address, name="change_address"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/do/<slug:action>/", account.account_action, name="account_action"),
    path("invite/<str:secret>/", account.join, name="invitation"),
]
