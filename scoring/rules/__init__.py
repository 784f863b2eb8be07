"""Serves each game's rules page."""
