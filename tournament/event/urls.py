from django.urls import path

from tournament.event import views

urlpatterns = [
    path("t/<slug:slug>/pictures/<slug:digest>/", views.picture, name="picture"),
    path("o/<slug:slug>/settings/event/", views.details, name="event"),
    path("o/<slug:slug>/settings/pictures/", views.pictures, name="event_pictures"),
    path("o/<slug:slug>/settings/pictures/remove/", views.drop_picture, name="remove_picture"),
    path("o/<slug:slug>/settings/pictures/add/<slug:kind>/", views.add_picture, name="add_picture"),
]
