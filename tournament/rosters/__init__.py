"""Reads entrant lists. No Django and no wording: problems are codes with parameters."""
