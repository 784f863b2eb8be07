"""Draws, brackets and rankings as pure functions: plain values in and out, the random seed passed in."""
