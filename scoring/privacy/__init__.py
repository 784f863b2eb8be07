"""Erases a person from everything that names them."""
