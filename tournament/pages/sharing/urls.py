from django.urls import path

from tournament.pages.sharing import views

urlpatterns = [
    path("t/<slug:slug>/share/", views.everything, name="share_everything"),
    path("t/<slug:slug>/share/<slug:subject>/", views.share, name="share_subject"),
    path("t/<slug:slug>/share/<slug:subject>.png", views.picture, name="subject_picture"),
]
