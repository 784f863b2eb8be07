"""Formats as they are stored: draws, standings, ties, and who goes on."""
