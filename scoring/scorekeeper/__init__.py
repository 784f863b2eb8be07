"""Serves the scorekeeper: the tablet for a game among friends, with no server behind it."""
