"""Runs a league with no judges: each pair's private link, and the secretary's week."""
