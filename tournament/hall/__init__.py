"""Manages tables, their queue, and judges' links."""
