"""Keeps score sheets and their logs. Every entry is written here."""
