from typing import Any

from django.apps import AppConfig


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        from tournament.core.services.lock import tournament_changed  # noqa: PLC0415 - it needs the models
        from tournament.core.services.mail import mail_due  # noqa: PLC0415

        tournament_changed.connect(_follow_results)
        mail_due.connect(_forget_registrations)


def _follow_results(**kwargs: Any) -> None:
    from tournament.setup.services.listing import refresh_listing  # noqa: PLC0415
    from tournament.stages.services.drafts import follow_results  # noqa: PLC0415 - few commands need it

    follow_results(kwargs["tournament"], kwargs["scored"])
    refresh_listing(kwargs["tournament"].pk)


def _forget_registrations(**kwargs: Any) -> None:
    from tournament.accounts.services.registration import forget_expired  # noqa: PLC0415

    forget_expired()
