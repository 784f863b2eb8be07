"""Routes the pages. The API is in `api_urls.py`."""

from django.urls import include, path

FEATURES = (
    *("scoring.tablet", "scoring.desk", "scoring.rules", "scoring.actas", "scoring.transfer"),
    *(
        "scoring.pairs",
        "scoring.scorekeeper",
        "scoring.privacy",
        "scoring.pasting",
        "tournament.pages.series",
    ),  # before routes that take any word
    *(
        "tournament.history",
        "tournament.singles",
        "tournament.event",
        "tournament.qualifiers",
        "tournament.pages.sharing",
        "tournament.pages.publishing",
    ),
    *("tournament.pages.public", "tournament.core", "tournament.accounts", "tournament.entrants", "tournament.signups"),
    *("tournament.fixtures", "tournament.stages"),  # in this order: a stage's last route takes any word for an action
    *(
        "tournament.hall",
        "tournament.setup",
        "tournament.pages.printing",
        "tournament.pages.spreadsheets",
        "tournament.backups",
    ),
    "tournament.laptop",
    "tournament.pages.hosting",
)

urlpatterns = [path("", include(f"{feature}.urls")) for feature in FEATURES]

handler400 = "tournament.core.views.failures.bad_request"
handler404 = "tournament.core.views.failures.not_found"
handler500 = "tournament.project.middleware.server_error"
