#!/usr/bin/env python3
"""Runs django's own commands, and Tanteo's beside them."""

import os
import sys
from contextlib import suppress

from django.conf import settings
from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
    with suppress(OSError):  # Django's `migrate` makes the database but not its folder; ours say why they cannot
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    execute_from_command_line(sys.argv)
