"""Runs the site: the front, the supervisor, the launcher and the `serve` command."""
