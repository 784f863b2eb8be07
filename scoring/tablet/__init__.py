"""Serves the judge's pages."""
