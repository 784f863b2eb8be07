from django.urls import include, path

from tournament.project.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("tournament.urls.site")),
    path("", include("tournament.urls.public")),
    path("", include("tournament.urls.organizer")),
    path("", include("scoring.urls.public")),
    path("", include("scoring.urls.rules")),
    path("", include("scoring.urls.judge")),
    path("", include("scoring.urls.desk")),
    path("", include("scoring.urls.paper")),
    path("", include("scoring.urls.data")),
]

handler400 = "tournament.views.failures.bad_request"
handler404 = "tournament.views.failures.not_found"
handler500 = "tournament.project.middleware.server_error"
