"""Keeps private links out of the log."""

import logging
import re

_PRIVATE_LINK = re.compile(r"/(j|p|setup|invite|launcher|confirm|reset/[^/\s]+)/[^/\s]+")


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"/\1/…", super().format(record))
