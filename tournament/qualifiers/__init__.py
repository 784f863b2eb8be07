"""Brings in pairs by their place in other tournaments: qualifiers, promotion and relegation."""
