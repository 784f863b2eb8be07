from django.urls import path

from tournament.core.views import long_work, receipts, site

urlpatterns = [
    path("progress/", long_work.progress, name="progress"),
    path("healthz", site.healthz, name="healthz"),
    path("sent/<slug:key>/", receipts.outcome, name="form_outcome"),
    path("language/<str:code>/", site.switch_language, name="language"),
]
