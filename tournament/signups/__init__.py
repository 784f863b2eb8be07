"""Lets pairs sign themselves up."""
