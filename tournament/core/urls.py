from django.urls import path

from tournament.core.views import health, language, long_work, receipts

urlpatterns = [
    path("progress/", long_work.progress, name="progress"),
    path("healthz", health.healthz, name="healthz"),
    path("sent/<slug:key>/", receipts.outcome, name="form_outcome"),
    path("language/<str:code>/", language.switch_language, name="language"),
]
