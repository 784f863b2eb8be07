"""Pairs that sign themselves up."""
