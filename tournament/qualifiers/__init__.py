"""Pairs brought in by their place in other tournaments: qualifiers, promotion and relegation."""
