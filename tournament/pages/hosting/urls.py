from django.urls import path

from tournament.pages.hosting.views import owner, visitors

urlpatterns = [
    path("terms/", visitors.terms, name="site_terms"),
    path("privacy/", visitors.privacy, name="site_privacy"),
    path("report/", visitors.report, name="report_abuse"),
    path("site/", owner.overview, name="site"),
    path("site/texts/", owner.texts, name="site_texts"),
    path("site/accounts/<int:number>/<slug:action>/", owner.account_action, name="site_account"),
    path("site/tournaments/<slug:slug>/<slug:action>/", owner.tournament_action, name="site_tournament"),
    path("site/reports/<int:number>/dismiss/", owner.dismiss, name="dismiss_report"),
]
