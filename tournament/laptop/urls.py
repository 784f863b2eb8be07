from django.urls import path

from tournament.laptop.views import connecting, running

urlpatterns = [
    path("connect/", connecting.connect, name="connect"),
    path("connect/wifi/", connecting.wifi_card, name="wifi_card"),
    path("stop/", running.stop, name="stop"),
    path("launcher/<str:secret>/", running.first_step, name="launched"),
    path("launcher/<str:secret>/password/", running.new_password, name="launcher_password"),
]
