from django.urls import path

from tournament.core.views import long_work, mail, receipts, site

urlpatterns = [
    path("progress/", long_work.progress, name="progress"),
    path("mail/status/", mail.mail_status, name="mail_status"),
    path("healthz", site.healthz, name="healthz"),
    path("sent/<slug:key>/", receipts.outcome, name="form_outcome"),
    path("language/<str:code>/", site.switch_language, name="language"),
]
