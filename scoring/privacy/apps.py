from typing import Any

from django.apps import AppConfig

from tournament.backups.signals import brought_back, erasures_pending


class PrivacyConfig(AppConfig):
    name = "scoring.privacy"

    def ready(self) -> None:
        erasures_pending.connect(_erase_again)
        brought_back.connect(_erase_again_in)


def _erase_again(**kwargs: object) -> None:
    from scoring.privacy.services.pending import apply_pending_erasures  # noqa: PLC0415 - few starts need it
    from scoring.transfer.services.accounts import finish_deletions  # noqa: PLC0415

    apply_pending_erasures()
    finish_deletions()


def _erase_again_in(**kwargs: Any) -> None:
    from scoring.privacy.services.pending import erase_again_in  # noqa: PLC0415

    erase_again_in(kwargs["tournament"], kwargs["since"])
