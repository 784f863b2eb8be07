"""Looks after the computer that runs the site: its networks, its sleep, and starting and stopping it."""
