"""Keeps a series' past editions, which are known by their final places alone."""
