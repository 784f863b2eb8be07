from django.urls import include, path

from scoring.tablet.views import agreement, corrections, friendly, judge, tablet

of_a_sheet = [
    path("", tablet.tablet, name="tablet"),
    path("board/", tablet.board, name="board"),
    path("taps/", tablet.take_tap, name="taps"),
    path("preview/", tablet.preview, name="preview"),
    path("take-over/", tablet.take_over, name="take_over"),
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
    path("friendly/", friendly.friendly, name="friendly"),
]
