from django.urls import include, path

from scoring.tablet.views import agreement, corrections, friendly, judge, shell, sync

of_a_sheet = [
    path("", shell.tablet, name="tablet"),
    path("sync/", sync.sync, name="sync"),
    path("ask/", sync.ask, name="ask"),
    path("agree/", agreement.agree, name="agree"),
    path("acta/", corrections.sheet_acta, name="sheet_acta"),
    path("log/", corrections.sheet_log, name="sheet_log"),
    path("log/<int:target>/<slug:action>/", corrections.correct, name="correct"),
]

urlpatterns = [
    path("j/<str:secret>/", judge.open_link, name="judge_link"),
    path("judge/<slug:slug>/", judge.match_list, name="judge_matches"),
    path("judge/<slug:slug>/table/<int:number>/", judge.score_table, name="score_table"),
    path("judge/<slug:slug>/<int:match_id>/", judge.score_match, name="score_match"),
    path("judge/<slug:slug>/<int:match_id>/result/", judge.final_result, name="final_result"),
    path("sheet/<uuid:key>/", include(of_a_sheet)),
    path("friendly/begun/", friendly.begun, name="friendly_begun"),
    path("tablet/", shell.any_sheet, name="any_sheet"),
    path("tablet/manifest.json", shell.manifest, name="tablet_manifest"),
    path("tablet/service-worker.js", shell.service_worker, name="service_worker"),
    path("tablet/files/<slug:version>/<str:name>", shell.asset, name="tablet_asset"),
    path("tablet/at-hand/<slug:slug>/", sync.sheets_at_hand, name="sheets_at_hand"),
]
