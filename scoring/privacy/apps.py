from django.apps import AppConfig

from tournament.backups.signals import erasures_pending


class PrivacyConfig(AppConfig):
    name = "scoring.privacy"

    def ready(self) -> None:
        erasures_pending.connect(_erase_again)


def _erase_again(**kwargs: object) -> None:
    from scoring.privacy.services.pending import apply_pending_erasures  # noqa: PLC0415 - few starts need it
    from scoring.transfer.services.accounts import finish_deletions  # noqa: PLC0415

    apply_pending_erasures()
    finish_deletions()
