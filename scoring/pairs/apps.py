from typing import Any

from django.apps import AppConfig


class PairsConfig(AppConfig):
    name = "scoring.pairs"

    def ready(self) -> None:
        from tournament.core.services.mail import mail_due  # noqa: PLC0415 - it needs the models
        from tournament.matches.moves import matches_moved  # noqa: PLC0415

        mail_due.connect(_queue_what_is_due)
        matches_moved.connect(_queue_moves)


def _queue_what_is_due(**kwargs: Any) -> None:
    from scoring.pairs.services.mails import queue_what_is_due  # noqa: PLC0415 - few commands need it

    queue_what_is_due()


def _queue_moves(**kwargs: Any) -> None:
    from scoring.pairs.services.mails import queue_moves  # noqa: PLC0415

    queue_moves(kwargs["tournament"], kwargs["matches"])
