"""Draws pictures of 1200 by 630, from plain values."""
