"""Reads a match as lists and brackets show it."""
