"""Enters, changes and withdraws pairs."""
