from typing import Any

from django.apps import AppConfig


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        from tournament.core.services.lock import tournament_changed  # noqa: PLC0415 - it needs the models

        tournament_changed.connect(_follow_results)


def _follow_results(**kwargs: Any) -> None:
    from tournament.stages.services.drafts import follow_results  # noqa: PLC0415 - few commands need it

    follow_results(kwargs["tournament"], kwargs["scored"])
