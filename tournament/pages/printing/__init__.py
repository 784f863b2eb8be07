"""Lays out for A4 the brackets, pairings, cards, posters, diplomas, score sheets and actas."""
