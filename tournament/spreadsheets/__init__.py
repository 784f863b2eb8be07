"""Standings and results as files for a spreadsheet."""
