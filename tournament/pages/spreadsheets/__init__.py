"""Offers standings and results as files for a spreadsheet."""
