"""Runs the `tanteo` command, where no script of that name is installed."""

import sys

from tournament.project.cli import main

if __name__ == "__main__":
    sys.exit(main())
