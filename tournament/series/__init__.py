"""Tournaments gathered by season, with the players, clubs, rankings and ratings that outlast them."""
