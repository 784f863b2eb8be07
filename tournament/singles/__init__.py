"""Keeps the players who come alone in a pool, until they are given partners."""
