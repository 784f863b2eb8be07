"""Routes the requests under /api/. Building the API would take a third of a start, so it waits for its first call."""

from django.urls import path

from tournament.project import urls
from tournament.project.api import api

urlpatterns = [path("api/v1/", api.urls), *urls.urlpatterns]

handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
