"""Writes and reads a whole tournament as versioned JSON, and checks it."""
