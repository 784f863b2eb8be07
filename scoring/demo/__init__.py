"""Example championships."""
