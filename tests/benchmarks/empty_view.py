"""The site's addresses, with one more view that does nothing: the yardstick for a poll and for a tap."""

from django.http import HttpResponse
from django.urls import include, path

urlpatterns = [path("empty", lambda request: HttpResponse()), path("", include("tournament.project.urls"))]
