"""Writes a tournament's or a series' public pages, as files that need no server."""
