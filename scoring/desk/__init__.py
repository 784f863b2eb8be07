"""Serves the organizer's pages on the night."""
