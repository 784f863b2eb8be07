"""Keeps what the public is told of an event: when, where, for how much, and its pictures."""
